from django.apps import AppConfig


class MembersConfig(AppConfig):
    name = "members"

    def ready(self) -> None:
        from allauth.account.signals import email_added

        from members.addresses import replace_unconfirmed

        email_added.connect(replace_unconfirmed)  # the one hook that allauth's page for addresses offers
