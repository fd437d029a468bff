from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.urls import include, path
from django.views.decorators.cache import cache_control
from django.views.i18n import JavaScriptCatalog

from games import urls as games
from photocracy.views import calls, home
from photocracy.views.health import health
from voting import urls as voting

script_catalogue = login_not_required(cache_control(max_age=3600)(JavaScriptCatalog.as_view()))

urlpatterns = [
    path("", home.home, name="home"),
    path("", include("members.urls")),
    path("", include("curation.urls")),
    path("", include(voting)),
    path("", include("decks.urls")),
    path("", include(games)),
    path("calls/new/", calls.new_call, name="new-call"),
    path("calls/<slug:slug>/", calls.overview, name="call"),
    path("calls/<slug:slug>/settings/", calls.settings, name="call-settings"),
    path("calls/<slug:slug>/close/", calls.close_early, name="close-early"),
    path("calls/<slug:slug>/people/<int:member_id>/remove/", calls.remove_member, name="remove-member"),
    path("calls/<slug:slug>/finalise/", calls.finalise, name="finalise"),
    path("site/", include("photocracy.owner.urls")),
    path("health/", health, name="health"),
    path("accounts/", include("allauth.urls")),
    path("translations.js", script_catalogue, name="translations"),
]
socketpatterns: list[Any] = [*voting.socketpatterns, *games.socketpatterns]
handler500 = "runtime.refusals.server_error"
