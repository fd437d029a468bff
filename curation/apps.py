from django.apps import AppConfig
from django.urls import register_converter
from django.urls.converters import StringConverter


class SizeConverter(StringConverter):
    regex = "small|medium|large"


class CurationConfig(AppConfig):
    name = "curation"

    def ready(self) -> None:
        register_converter(SizeConverter, "size")  # a rendition's, of a picture or a card
