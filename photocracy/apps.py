from importlib import import_module

from django.apps import AppConfig, apps
from django.db.models.signals import pre_migrate


class SiteConfig(AppConfig):
    name = "photocracy"

    def ready(self) -> None:
        from photocracy.backup.before_migrating import keep_way_back  # it needs the models

        import_module("photocracy.celery")  # makes ours the app that tasks are sent through
        pre_migrate.connect(keep_way_back, sender=apps.get_app_config("runtime"))  # sent once for each app
