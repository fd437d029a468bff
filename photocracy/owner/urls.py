from django.urls import path

from photocracy.owner import views

app_name = "owner"
urlpatterns = [
    path("", views.site, name="site"),
    path("jobs/<int:job_id>/retry/", views.retry, name="retry"),
    path("accounts/", views.accounts, name="accounts"),
    path("accounts/<int:user_id>/", views.account, name="account"),
    path("accounts/<int:user_id>/reset-link/", views.reset_link, name="reset-link"),
    path("accounts/<int:user_id>/drop-second-factor/", views.drop_second_factor, name="drop-second-factor"),
    path("calls/", views.calls, name="calls"),
    path("calls/<slug:slug>/appoint/", views.appoint, name="appoint"),
]
