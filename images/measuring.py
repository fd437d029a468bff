"""What an edit needs measured anew. It asks the darkroom, so it belongs outside transactions."""

from dataclasses import replace

from darkroom import operations, strips
from darkroom.balance import Balance
from darkroom.recipe import Kind, Recipe
from darkroom.rolls import rebalance_file
from images import editing
from images.developing import automatic_recipe, darkroom_refusals, proof_of
from images.models import Image, Layer, Scan
from runtime.isolation import isolated


@darkroom_refusals()
def balanced(image: Image, recipe: Recipe) -> Recipe:
    """An edit of this image, with the balance of any version that was measured alike, or else with a new one."""
    layer, versions = editing.only_layer(image), editing.versions(image)
    recipe = replace(recipe, balance=None, old_reading=layer.read_recipe().old_reading)
    if recipe.kind == Kind.POSITIVE:
        return recipe
    if alike := next(filter(recipe.is_measured_like, versions), None):
        return replace(recipe, balance=alike.balance)
    earlier = next((each.balance for each in reversed(versions) if each.kind == recipe.kind and each.balance), None)
    with proof_of(layer.scan) as proof:
        return isolated(rebalance_file, proof, recipe, earlier or _balance_of_roll(image, recipe.kind))


@darkroom_refusals()
def as_kind(image: Image, present: Recipe, kind: Kind) -> Recipe:
    """Every edit is kept. Only a cut that was the darkroom's own is found again, and not that of a strip's frame."""
    scan, switched = editing.only_layer(image).scan, replace(present, kind=kind)
    if kind == present.kind:
        return present
    frames = frames_on(scan, present.kind)
    if len(frames) > 1 or not strips.is_cut_alike(frames[0], present):
        return switched
    return _cut_as(switched, unaided(image, switched))


@darkroom_refusals()
def unaided(image: Image, present: Recipe) -> Recipe:
    """What the darkroom makes of this kind. Where it made that before, the very cut, which brings its balance back."""
    found = automatic_recipe(editing.only_layer(image).scan, present)
    same = (each for each in editing.versions(image) if each.kind == found.kind and strips.is_cut_alike(each, found))
    return _cut_as(found, next(same, found))


def settle(image: Image) -> Image:
    """Measure what an edit of many frames at once has left to be measured later."""
    for layer in image.layers.filter(needs_framing=True):
        wanted = layer.read_recipe()
        if versions := editing.versions(image):
            wanted = as_kind(image, replace(wanted, kind=versions[0].kind), wanted.kind)
        else:  # release 0.1 kept no history
            wanted = _cut_as(wanted, unaided(image, wanted))
        recipe = balanced(image, wanted).to_json()
        Layer.objects.filter(pk=layer.pk, needs_framing=True).update(recipe=recipe, needs_framing=False)
    return image


@darkroom_refusals()
def frames_on(scan: Scan, kind: Kind | None) -> tuple[Recipe, ...]:
    with proof_of(scan) as proof:
        return isolated(operations.examine, proof, kind).frames


def _cut_as(recipe: Recipe, other: Recipe) -> Recipe:
    return replace(recipe, crop=other.crop, straighten=other.straighten)


def _balance_of_roll(image: Image, kind: Kind) -> Balance | None:
    """For a frame that was taken for another kind than the rest."""
    layers = Layer.objects.filter(image__frame__roll=image.frame.roll_id, image__frame__roll__isnull=False)
    shared = layers.filter(recipe__kind=str(kind), recipe__balance__is_from_roll=True).order_by("pk").first()
    return shared.read_recipe().balance if shared else None
