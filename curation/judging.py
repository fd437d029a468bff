"""Frames are first shown as judged alone. Once their drop has arrived, they get the kind and colours of their roll."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from math import isclose
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from curation import sheets
from curation.actions import recipes
from curation.developing import lock_frames
from curation.models import GRACE, Phase, Picture
from darkroom.recipe import Kind, Recipe
from darkroom.recognising import nearest_frame
from darkroom.rolls import Judged
from images import developing, rolls, surveys, sweeping, uploads
from images.models import Frame, Image, Layer, Roll, Upload
from runtime.jobs import durable
from runtime.models import Lane

LOOK_AGAIN = timedelta(seconds=10)
STALLED = timedelta(minutes=5)  # without a new frame, a drop is judged as far as it has come
UNSEEN = 0.002  # a difference in a recipe's numbers: surveys are stored with about that precision


def judge_again(roll: Roll) -> None:
    """Call it in the transaction that changes what is known of the roll."""
    Roll.objects.filter(pk=roll.pk).update(is_judged=False)
    if _is_arriving(roll):
        judge_rolls.debounce(LOOK_AGAIN, roll.photographer_id)
    else:
        judge_rolls.enqueue(roll.photographer_id)


def replaceable(roll: Roll) -> dict[Frame, Layer]:
    """The frames that nobody has worked on, and that no closed call has a picture of."""
    is_closed = Q(call__deadline__lt=timezone.now() - GRACE) | Q(call__stage__in=[Phase.PRINTING, Phase.FINAL])
    settled = set(Picture.objects.filter(is_closed, image__frame__roll=roll).values_list("image__frame", flat=True))
    return {
        frame: layer
        for frame, layer in surveys.latest_layers(roll).items()
        if layer.image.is_automatic and not layer.image.is_blank and frame.pk not in settled
    }


def _leave_as_they_are(photographer_id: int) -> None:
    Roll.objects.filter(photographer=photographer_id).update(is_judged=True)


@durable("curation.judge_rolls", lane=Lane.HEAVY, attempts=3, give_up=_leave_as_they_are)
def judge_rolls(photographer_id: int) -> None:
    """All of theirs that wait, since the files' tags may have sorted one drop into several."""
    for roll in Roll.objects.filter(photographer=photographer_id, is_judged=False):
        if _is_arriving(roll):
            judge_rolls.debounce(LOOK_AGAIN, photographer_id)
        else:
            evidence = surveys.gather(roll)
            _carry_out(roll.pk, evidence, surveys.judge(evidence))


def _ask_nothing(roll_id: int) -> None:
    Roll.objects.filter(pk=roll_id).update(other_look=None)


@durable("curation.develop_other_look", lane=Lane.HEAVY, attempts=3, give_up=_ask_nothing)
def _develop_other_look(roll_id: int) -> None:
    if (roll := Roll.objects.filter(pk=roll_id).first()) and roll.other_look:
        developing.develop(roll.other_look)


@durable("curation.sweep_first_looks", lane=Lane.HEAVY)
def _sweep_first_looks(roll_id: int) -> None:
    """They are shown until those that take their place are developed."""
    if Frame.objects.filter(roll=roll_id, next_image__isnull=False, developing_error="").exists():
        _sweep_first_looks.debounce(LOOK_AGAIN, roll_id)
    else:
        sweeping.sweep.enqueue()


def _is_arriving(roll: Roll) -> bool:
    to_come = Upload.objects.filter(owner=roll.photographer_id, state__in=uploads.UNFINISHED)
    lately = roll.frames.filter(developed_at__gt=timezone.now() - STALLED)
    return to_come.filter(begun_at__in=lately.values("added_at")).exists()


@transaction.atomic
def _carry_out(roll_id: int, evidence: surveys.Evidence, judged: dict[UUID, Judged]) -> None:
    lock_frames(Frame.objects.filter(roll=roll_id).values_list("pk", flat=True))
    if not (roll := Roll.objects.select_for_update(no_key=True).filter(pk=roll_id, is_judged=False).first()):
        return
    if surveys.gather(roll) != evidence:
        judge_again(roll)
        return
    by_scan, may_change = defaultdict[UUID, list[Frame]](list), replaceable(roll)
    for frame, layer in surveys.latest_layers(roll).items():
        by_scan[layer.scan_id].append(frame)
    for scan_id, frames in by_scan.items():
        layers = {frame: may_change[frame] for frame in frames if frame in may_change}
        _redevelop(roll, layers, judged[scan_id].frames, is_whole=len(layers) == len(frames))
    Roll.objects.filter(pk=roll.pk).update(is_judged=True, other_look=_other_look(roll, judged))
    _sweep_first_looks.enqueue(roll.pk)


def _redevelop(roll: Roll, layers: dict[Frame, Layer], proposed: Sequence[Recipe], *, is_whole: bool) -> None:
    """The frames of one scan. Only a negative is cut into frames, so another kind can change how many there are."""
    if not layers:
        return
    (first, layer), *others = layers.items()
    was_positive, is_positive = layer.read_recipe().kind == Kind.POSITIVE, proposed[0].kind == Kind.POSITIVE
    if is_whole and was_positive and not is_positive and not layer.read_recipe().crop:
        _give(roll, first, layer, proposed[0])
        for recipe in proposed[1:]:
            _add_frame(roll, first, layer, recipe)
    elif is_whole and is_positive and not was_positive and not (others and _any_is_used(list(layers))):
        _give(roll, first, layer, proposed[0])
        rolls.take_off(Frame.objects.filter(pk__in=[frame.pk for frame, _layer in others]))
    else:
        for frame, layer in layers.items():
            present = layer.read_recipe()
            recipe = nearest_frame(proposed, present)
            in_place = replace(recipe, crop=present.crop, straighten=present.straighten)
            _give(roll, frame, layer, in_place if is_positive else recipe)


def _give(roll: Roll, frame: Frame, layer: Layer, recipe: Recipe) -> None:
    if not _is_close(recipe.to_json(), layer.recipe):
        pictures = list(Picture.objects.filter(image__frame=frame))
        recipes.give_image(frame, _new_image(roll, frame, layer, recipe))
        Picture.objects.bulk_update(pictures, ["changed_at"])  # curators are shown only what the photographer changed


def _add_frame(roll: Roll, beside: Frame, layer: Layer, recipe: Recipe) -> None:
    shared = {name: getattr(beside, name) for name in ("added_at", "place", "developed_at", "index")}
    frame = roll.frames.create(**shared)
    frame.image = image = _new_image(roll, frame, layer, recipe)
    frame.save(update_fields=["image"])
    recipes.give_image(frame, image)


def _other_look(roll: Roll, judged: dict[UUID, Judged]) -> Image | None:
    """Of the first frame that is in doubt. A roll is asked about once."""
    for frame, layer in ({} if roll.answer else replaceable(roll)).items():
        if otherwise := judged[layer.scan_id].otherwise:
            _develop_other_look.enqueue(roll.pk)
            return _new_image(roll, frame, layer, nearest_frame(otherwise, layer.read_recipe()))
    return None


def _new_image(roll: Roll, frame: Frame, layer: Layer, recipe: Recipe) -> Image:
    """It has no `previous`, so there is nothing to undo, and the image that it replaces can be swept."""
    image = Image.new(frame=frame, owner_id=roll.photographer_id, is_automatic=True)
    image.save(force_insert=True)
    image.layers.create(scan_id=layer.scan_id, recipe=recipe.to_json())
    return image


def _any_is_used(frames: list[Frame]) -> bool:
    return Frame.objects.filter(sheets.is_used(), pk__in=[frame.pk for frame in frames]).exists()


def _is_close(one: Any, other: Any) -> bool:
    match one, other:
        case dict(), dict():
            return one.keys() == other.keys() and all(_is_close(one[key], other[key]) for key in one)
        case list(), list():
            return len(one) == len(other) and all(map(_is_close, one, other))
        case float(), float():
            return isclose(one, other, abs_tol=UNSEEN)
    return bool(one == other)
