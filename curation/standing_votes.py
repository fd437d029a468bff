"""After its call's deadline a picture's votes stand, so no edit may turn it into another photograph."""

from itertools import pairwise, takewhile

from curation.developing import followers
from curation.models import Picture
from darkroom import likeness, strips
from darkroom.recipe import Kind, Recipe
from images import editing, measuring
from images.models import Image, Layer
from members.models import User
from runtime.refusals import Refused
from translations import gettext as _


def require_same_frame(photographer: User, image: Image, recipe: Recipe) -> None:
    """For a new cut of this image's scan."""
    if (pictures := _voted_on(photographer, image)) and not _is_same_frame(image, recipe, pictures):
        raise Refused(_("The deadline has passed and this picture's votes stand, so it must stay on the same frame."))


def require_same_photograph(photographer: User, image: Image, earlier: Image) -> None:
    """For going back to an earlier version, which may be of another scan."""
    if image.blend or not _voted_on(photographer, image):
        return
    layer = editing.only_layer(earlier)
    if layer.scan == editing.only_layer(image).scan:
        require_same_frame(photographer, image, editing.only_layer(measuring.settle(earlier)).read_recipe())
    elif likeness.turn_to_match(bytes(earlier.likeness), bytes(image.likeness))[0] < likeness.SAME_DETAIL:
        raise Refused(_("This seems to be another photograph. After the deadline, a scan must show the same frame."))


def _voted_on(photographer: User, image: Image) -> list[Picture]:
    return [picture for picture in followers(photographer, image) if not picture.call.takes_pictures]


def _is_same_frame(image: Image, recipe: Recipe, pictures: list[Picture]) -> bool:
    present, *earlier = versions = editing.versions(measuring.settle(image))
    if recipe.crop == present.crop:
        return True
    seen = [present]
    if any(picture.changed_at for picture in pictures):
        # Small steps must not add up. The version that was voted on is among those that led here by such steps.
        seen += [older for _newer, older in takewhile(lambda step: strips.overlap(*step), pairwise(versions))]
    frames = _frames_beside(image, {each.kind for each in (present, *earlier)})
    return all(strips.overlap(recipe, each) and not strips.strays(recipe, each, frames) for each in seen)


def _frames_beside(image: Image, kinds: set[Kind]) -> list[Recipe]:
    """Those that the darkroom finds on its scan, or else those that were cut from it by hand."""
    scan = editing.only_layer(image).scan
    found = max((measuring.frames_on(scan, kind) for kind in kinds), key=len)
    if len(found) > 1:
        return list(found)
    cut = Layer.objects.filter(scan=scan, image__blend="", image__previous=None).exclude(image__frame=image.frame_id)
    return [layer.read_recipe() for layer in cut]
