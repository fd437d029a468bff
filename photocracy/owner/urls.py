from django.urls import path

from photocracy.owner.views import accounts, calls, decks, identity, model, site

app_name = "owner"
urlpatterns = [
    path("", site.site, name="site"),
    path("jobs/<int:job_id>/retry/", site.retry, name="retry"),
    path("club/", identity.identity, name="identity"),
    path("model/", model.model, name="model"),
    path("accounts/", accounts.accounts, name="accounts"),
    path("accounts/<int:user_id>/", accounts.account, name="account"),
    path("accounts/<int:user_id>/reset-link/", accounts.reset_link, name="reset-link"),
    path("accounts/<int:user_id>/drop-second-factor/", accounts.drop_second_factor, name="drop-second-factor"),
    path("accounts/<int:user_id>/name-owner/", accounts.name_owner, name="name-owner"),
    path("accounts/<int:user_id>/dismiss-owner/", accounts.dismiss_owner, name="dismiss-owner"),
    path("calls/", calls.calls, name="calls"),
    path("calls/<slug:slug>/appoint/", calls.appoint, name="appoint"),
    path("calls/<slug:slug>/delete/", calls.delete, name="delete-call"),
    path("decks/", decks.decks, name="decks"),
    path("decks/<slug:slug>/hide/", decks.hide, name="hide-deck"),
    path("decks/<slug:slug>/appoint/", decks.appoint, name="appoint-to-deck"),
    path("decks/<slug:slug>/take-down/", decks.take_down, name="take-deck-down"),
]
