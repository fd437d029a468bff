from importlib import import_module

from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "photocracy"

    def ready(self) -> None:
        import_module("photocracy.celery")  # makes ours the app that tasks are sent through
