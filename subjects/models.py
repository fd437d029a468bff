from django.db import models

from images.models import Image
from vision import vocabulary


class Depiction(models.Model):
    """What an image shows, to a model's eye. It goes with its image, and with a takedown."""

    image = models.OneToOneField(Image, models.CASCADE, primary_key=True, related_name="depiction")
    model = models.CharField(max_length=100)  # two models' vectors cannot be compared
    words = models.JSONField(default=list)  # its subjects, the plainest first
    vector = models.BinaryField()  # `vision.vectors` reads it; all zero if the rendition could not be read

    def __str__(self) -> str:
        return ", ".join(term.label for term in self.subjects)

    @property
    def subjects(self) -> list[vocabulary.Term]:
        return vocabulary.named(self.words)
