from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class RuntimeConfig(AppConfig):
    name = "runtime"

    def ready(self) -> None:
        autodiscover_modules("tasks")  # a job's row holds only its task's name
