from django.urls import path, re_path

from members import views
from members.identity import views as identity
from members.notifications.views import notifications

app_name = "members"
urlpatterns = [
    path("accounts/profile/", views.profile, name="profile"),
    path("notifications/", notifications, name="notifications"),
    path("site/setup/<str:token>/", views.setup, name="setup"),
    re_path(r"^accent/(?P<colour>[0-9a-f]{6})\.css$", identity.accent, name="accent"),
    path("logo/<slug:version>.png", identity.logo, name="logo"),
    path("imprint/", identity.legal, {"page": "imprint"}, name="imprint"),
    path("privacy/", identity.legal, {"page": "privacy"}, name="privacy"),
]
