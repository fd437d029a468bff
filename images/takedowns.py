"""After a complaint about its rights, a photograph goes from wherever it is shown."""

from django.db.models import QuerySet

from images import renditions, sweeping
from images.models import Frame, Image, Layer
from runtime import files


def covered_images(frame_id: int) -> QuerySet[Image]:
    """Every version of the frame, its prints among them, and of the combinations that it is part of."""
    frames = {frame_id}
    while more := set(Layer.objects.filter(source__in=frames).values_list("image__frame", flat=True)) - frames:
        frames |= more
    return Image.objects.filter(frame__in=frames)


def blank_out(images: QuerySet[Image]) -> None:
    """A photographer keeps their scan. An imported file was only ever the card's, and goes."""
    files.delete.enqueue([name for image in images for name in renditions.names_in(image.folder)])
    Layer.objects.filter(image__in=images, scan__is_imported=True).delete()
    blank = Image()  # the likeness goes too: it is a small picture
    images.update(
        state=Image.State.BLANK,
        **{name: getattr(blank, name) for name in ("size", "width", "height", "likeness", "lookalike_group")},
    )
    for relation in Image._meta.related_objects:
        if relation.one_to_one:  # what another app has learned from its pixels
            relation.field.model._base_manager.filter(**{f"{relation.field.name}__in": images}).delete()
    sweeping.sweep.enqueue()


def new_blank() -> Image:
    image = Image.new(frame=Frame.objects.create(), state=Image.State.BLANK)
    image.save(force_insert=True)
    return image
