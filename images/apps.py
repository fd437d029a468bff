from django.apps import AppConfig
from django.urls import register_converter
from django.urls.converters import StringConverter


class SizeConverter(StringConverter):
    regex = "small|medium|large"


class ImagesConfig(AppConfig):
    name = "images"

    def ready(self) -> None:
        register_converter(SizeConverter, "size")  # a rendition's
