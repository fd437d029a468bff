from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules
from django.utils.translation import get_language

import translations


class RuntimeConfig(AppConfig):
    name = "runtime"

    def ready(self) -> None:
        autodiscover_modules("tasks", "actions")  # a job's row holds only its task's name
        autodiscover_modules("events")  # and an event's only its kind
        translations.follow(get_language)
