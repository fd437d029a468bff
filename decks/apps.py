from django.apps import AppConfig
from django.db.models import F


class DecksConfig(AppConfig):
    name = "decks"

    def ready(self) -> None:
        from images import quota

        quota.USES.append(self.get_model("Export")._base_manager.annotate(payer=F("ordered_by"), bytes=F("size")))
