from typing import Any

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.urls import include, path
from django.views.decorators.cache import cache_control
from django.views.i18n import JavaScriptCatalog

from decks import urls as decks
from games import urls as games
from photocracy.personal import views as personal
from photocracy.views import archive, calls, deleting, finishing, home
from photocracy.views.decks import gallery
from photocracy.views.health import health
from voting import urls as voting

script_catalogue = cache_control(private=True, max_age=settings.WHITENOISE_MAX_AGE)(JavaScriptCatalog.as_view())

galleries = [
    path("decks/<slug:slug>/", gallery, name="deck"),
    path("decks/<slug:slug>/editions/<int:number>/", gallery, name="edition"),
]
urlpatterns = [
    path("", home.home, name="home"),
    path("", include("members.urls")),
    path("", include("curation.urls")),
    path("", include("curation.frame_urls")),
    path("", include(voting)),
    path("", include(([*decks.urlpatterns, *galleries], "decks"))),
    path("", include(games)),
    path("calls/new/", calls.new_call, name="new-call"),
    path("calls/<slug:slug>/", calls.overview, name="call"),
    path("calls/<slug:slug>/settings/", calls.settings, name="call-settings"),
    path("calls/<slug:slug>/close/", calls.close_early, name="close-early"),
    path("calls/<slug:slug>/delete/", deleting.delete_call, name="delete-call"),
    path("calls/<slug:slug>/people/<int:member_id>/remove/", calls.remove_member, name="remove-member"),
    path("calls/<slug:slug>/prints/", finishing.prints, name="prints"),
    path("calls/<slug:slug>/unlock/", finishing.unlock_selection, name="unlock-selection"),
    path("calls/<slug:slug>/design/", finishing.design, name="design"),
    path("calls/<slug:slug>/finalise/", finishing.finalise, name="finalise"),
    path("pictures/<uuid:picture_id>/crop/", finishing.crop, name="crop"),
    path("pictures/<uuid:picture_id>/print/drop/", finishing.drop_print, name="drop-print"),
    path("decks/<slug:slug>/editions/<int:number>/call/", calls.next_call, name="next-call"),
    path("decks/<slug:slug>/delete/", deleting.delete_deck, name="delete-deck"),
    path("archive/", archive.archive, name="archive"),
    path("calls/<slug:slug>/archive/", archive.archive_call, name="archive-call"),
    path("decks/<slug:slug>/archive/", archive.archive_deck, name="archive-deck"),
    path("site/", include("photocracy.owner.urls")),
    path("health/", health, name="health"),
    path("accounts/data/", personal.download, name="download-my-data"),
    path("accounts/delete/", personal.delete, name="delete-account"),
    path("accounts/", include("allauth.urls")),
    path(f"{settings.STATIC_URL[1:]}translations.js", login_not_required(script_catalogue), name="translations"),
]
socketpatterns: list[Any] = [*voting.socketpatterns, *games.socketpatterns]
handler500 = "runtime.refusals.server_error"
