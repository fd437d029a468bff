from django.urls import path

from members import views
from members.notifications.views import notifications

app_name = "members"
urlpatterns = [
    path("accounts/profile/", views.profile, name="profile"),
    path("notifications/", notifications, name="notifications"),
    path("site/setup/<str:token>/", views.setup, name="setup"),
    path("site/accounts/", views.accounts, name="accounts"),
    path("site/accounts/<int:user_id>/reset-link/", views.reset_link, name="reset-link"),
]
