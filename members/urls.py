from django.urls import path

from members import views
from members.notifications.views import notifications

app_name = "members"
urlpatterns = [
    path("accounts/profile/", views.profile, name="profile"),
    path("notifications/", notifications, name="notifications"),
    path("site/setup/<str:token>/", views.setup, name="setup"),
]
