from django.apps import AppConfig


class DecksConfig(AppConfig):
    name = "decks"

    def ready(self) -> None:
        from curation import quota
        from decks import queries

        quota.OTHER_USES.add(queries.imported_bytes)
