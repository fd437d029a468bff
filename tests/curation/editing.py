"""Frames to edit, made without an upload."""

from django.utils import timezone

from curation.actions import recipes
from curation.models import PictureFilm
from darkroom.recipe import Recipe
from images import developing
from images.models import Frame, Scan
from runtime import files
from tests.factories import make_film


def make_frame(member, path, recipe=Recipe(), roll=None):  # noqa: B008
    """On the member's contact sheet, and not submitted."""
    roll = roll or member.user.rolls.create(film="Kodak Gold 200", begun_at=timezone.now())
    member.rolls.add(roll)
    scan = Scan.new(owner=member.user, file_name=path.name, size=path.stat().st_size)
    files.store(scan.original, path)
    [layer] = developing.develop_new(scan, path, [recipe])
    developing.record([layer])
    Frame.objects.filter(pk=layer.image.frame_id).update(roll=roll, image=layer.image, developed_at=timezone.now())
    return Frame.objects.get(pk=layer.image.frame_id)


def submit(member, frame):
    picture = member.pictures.create(call=member.call, image=frame.image, submitted_at=timezone.now())
    PictureFilm.objects.create(picture=picture, film=make_film(member.call, frame.roll.film))
    return picture


def stored(editable):
    return recipes.recipe_of(type(editable).objects.get(pk=editable.pk))
