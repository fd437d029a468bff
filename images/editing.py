"""An edit is a new, latent image. Whoever asks for one points at it in the same transaction, and has it developed."""

from collections.abc import Sequence

from darkroom.recipe import Blend, Placement, Recipe
from images.models import Frame, Image, Layer
from members.models import User
from runtime.refusals import Refused
from translations import gettext as _


def only_layer(image: Image) -> Layer:
    if image.is_blank:
        raise Refused(_("This picture has been taken down."))
    if image.blend:
        raise Refused(_("This picture is combined from several negatives. Work on one of those instead."))
    return image.layers.select_related("scan").get()


def versions(image: Image) -> list[Recipe]:
    """Its recipe and those that it was edited from, newest first: as far as they are of its scan, and measured."""
    layers = Layer.objects.filter(image__frame=image.frame_id, scan=only_layer(image).scan_id).select_related("image")
    by_image, found = {layer.image_id: layer for layer in layers}, []
    layer = by_image.get(image.pk)
    while layer:
        found.append(layer)
        layer = by_image.get(layer.image.previous_id) if layer.image.previous_id else None
    return [layer.read_recipe() for layer in found if not layer.needs_framing]


def with_recipe(image: Image, editor: User, recipe: Recipe, *, is_measured: bool = True) -> Image:
    """The recipe is one that `measuring.balanced` gave. If not, say so, and `measuring.settle` will see to it."""
    layer = Layer(scan=only_layer(image).scan, recipe=recipe.to_json(), needs_framing=not is_measured)
    return _edit(image, editor, [layer])


def with_placements(
    combined: Image, editor: User, blend: Blend, placements: Sequence[Placement], order: Sequence[int]
) -> Image:
    """The placements are for its layers as they are, and `order` lists their present positions in the new order."""
    layers = list(combined.layers.all())
    for layer, placement in zip(layers, placements, strict=True):
        layer.placement = placement.to_json()
    return _edit(combined, editor, [layers[position] for position in order], blend)


def with_mended_source(combined: Image, editor: User, mended: Image) -> Image | None:
    """None if it has that frame as it is already."""
    layers, now = list(combined.layers.all()), only_layer(mended)
    behind = [
        layer
        for layer in layers
        if layer.source_id == mended.frame_id and (layer.scan_id, layer.recipe) != (now.scan_id, now.recipe)
    ]
    for layer in behind:
        layer.scan, layer.recipe = now.scan, now.recipe
    return _edit(combined, editor, layers, combined.blend) if behind else None


def another_frame(image: Image, editor: User, recipe: Recipe) -> Image:
    """From the same scan, as of a strip. It follows this one on their roll."""
    layer, beside = Layer(scan=only_layer(image).scan, recipe=recipe.to_json()), image.frame
    shared = ("roll_id", "added_at", "place", "developed_at", "index")
    frame = Frame.objects.create(**{name: getattr(beside, name) for name in shared})
    added = _create(Image.new(frame=frame), editor, [layer])
    Frame.objects.filter(pk=frame.pk).exclude(roll=None).update(image=added, next_image=added)
    return added


def combination(images: Sequence[Image], editor: User, blend: Blend, placements: Sequence[Placement]) -> Image:
    layers = [only_layer(image) for image in images]
    for layer, image, placement in zip(layers, images, placements, strict=True):
        layer.source_id, layer.placement = image.frame_id, placement.to_json()
    return _create(Image.new(frame=Frame.objects.create(), blend=blend), editor, layers)


def _edit(before: Image, editor: User, layers: list[Layer], blend: str = "") -> Image:
    return _create(Image.new(frame_id=before.frame_id, previous=before, blend=blend), editor, layers)


def _create(image: Image, editor: User, layers: list[Layer]) -> Image:
    image.owner = editor
    image.save(force_insert=True)
    for position, layer in enumerate(layers):
        layer.pk, layer.image, layer.position = None, image, position
    Layer.objects.bulk_create(layers)
    return image
