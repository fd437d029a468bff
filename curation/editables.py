"""What the editor works on: a frame of one's own roll, or a picture. Prints and combinations are only pictures."""

from typing import TypeAlias

from django.db.models import Q
from django.urls import reverse

from curation import queries
from curation.models import Membership, Picture
from images.models import Frame, Image
from members.models import User

Editable: TypeAlias = Frame | Picture


def latest_image(editable: Editable) -> Image:
    assert editable.latest_image is not None  # as for any frame that is on a roll
    return editable.latest_image


def photographer_of(editable: Editable) -> User:
    if isinstance(editable, Picture):
        return editable.photographer.user
    assert editable.roll is not None
    return editable.roll.photographer


def url(editable: Editable, name: str) -> str:
    return reverse(f"curation:{name}" if isinstance(editable, Picture) else f"images:{name}", args=[editable.pk])


def home_of(editable: Editable) -> str:
    """Where the editor is left for: a picture's page, or the newest contact sheet that has the frame's roll."""
    if isinstance(editable, Picture):
        return reverse("curation:picture", args=[editable.pk])
    members = Membership.objects.active().filter(user=photographer_of(editable)).select_related("call")
    has_it = Q(rolls=editable.roll_id) | Q(pictures__image__frame__roll=editable.roll_id)
    member = members.filter(has_it).order_by("call__deadline").last()
    return reverse("curation:my-pictures", args=[member.call.slug]) if member else reverse("home")


def roll_of(editable: Editable) -> list[Editable]:
    """What can share a look with it, in order, itself included: all its roll's frames, submitted or not."""
    image = latest_image(editable)
    frames = Frame.objects.filter(roll=image.frame.roll_id, roll__photographer=photographer_of(editable))
    frames = frames.exclude(image=None).exclude(image__state=Image.State.BLANK)
    roll = list(frames.select_related("image", "next_image", "roll__photographer"))
    if any(frame.latest_image == image for frame in roll):
        return [editable if frame.pk == image.frame_id else frame for frame in roll]
    return [*queries.roll_of(editable)] if isinstance(editable, Picture) else [editable]
