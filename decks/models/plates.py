from django.db import models


class Plate(models.Model):
    """A card's picture as an export has printed it. See `decks.plates`."""

    FOLDER = "plates"

    key = models.CharField(primary_key=True, max_length=64)  # a digest of all that decides its pixels
    image = models.UUIDField()  # no foreign key, which would keep the image from being swept
    size = models.PositiveIntegerField()
    used_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.key

    @property
    def file(self) -> str:
        return f"{self.FOLDER}/{self.key}"
