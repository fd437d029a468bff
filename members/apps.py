from django.apps import AppConfig


class MembersConfig(AppConfig):
    name = "members"

    def ready(self) -> None:
        from allauth.account.signals import email_added
        from django.contrib.auth.signals import user_logged_in

        from members.addresses import replace_unconfirmed
        from members.readers import remember_browser_language

        user_logged_in.connect(remember_browser_language)
        email_added.connect(replace_unconfirmed)  # the one hook that allauth's page for addresses offers
