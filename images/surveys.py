"""The stored surveys of a roll's scans, and what the darkroom makes of them together."""

from dataclasses import dataclass, replace
from uuid import UUID

from darkroom.recipe import Kind
from darkroom.rolls import Judged, Survey, develop_together
from images.models import Frame, Layer, Roll, StoredSurvey
from runtime.isolation import isolated


@dataclass(frozen=True)
class Evidence:
    """All that a judgement rests on, to tell whether it still holds. By scan, in the roll's order."""

    surveys: dict[UUID, bytes]
    kinds: dict[UUID, Kind]  # of the scans that the photographer has worked on
    answer: str


def latest_layers(roll: Roll) -> dict[Frame, Layer]:
    """Of its frames whose scans have a survey, in order."""
    frames = {frame.next_image_id or frame.image_id: frame for frame in Frame.objects.filter(roll=roll)}
    surveyed = Layer.objects.filter(image__in=filter(None, frames), scan__survey__isnull=False)
    layers = {layer.image_id: layer for layer in surveyed.select_related("image")}
    return {frame: layers[image_id] for image_id, frame in frames.items() if image_id in layers}


def gather(roll: Roll) -> Evidence:
    layers = latest_layers(roll).values()
    stored = StoredSurvey.objects.in_bulk({layer.scan_id for layer in layers})
    return Evidence(
        {layer.scan_id: bytes(stored[layer.scan_id].data) for layer in layers},
        {layer.scan_id: layer.read_recipe().kind for layer in layers if not layer.image.is_automatic},
        roll.answer,
    )


def judge(evidence: Evidence) -> dict[UUID, Judged]:
    surveys = [Survey.from_bytes(data) for data in evidence.surveys.values()]
    kinds = [evidence.kinds.get(scan_id) for scan_id in evidence.surveys]
    judged = isolated(develop_together, surveys, kinds) if surveys else []
    if evidence.answer and any(each.is_unsure for each in judged):
        answered = [_as_answered(each, Kind(evidence.answer)) for each in judged]
        judged = isolated(develop_together, surveys, answered)
    return dict(zip(evidence.surveys, judged, strict=True))


def give_kind(roll: Roll, kind: Kind) -> None:
    """As if it had been chosen at the upload."""
    for scan_id, data in gather(roll).surveys.items():
        StoredSurvey.objects.filter(pk=scan_id).update(data=replace(Survey.from_bytes(data), given=kind).to_bytes())


def _as_answered(judged: Judged, answer: Kind) -> Kind:
    """The question was about one frame. Of another's two kinds, the answer itself wins, and then one on its side."""
    kinds = [judged.kind, *(recipe.kind for recipe in judged.otherwise[:1])]
    return max(kinds, key=lambda kind: (kind == answer, (kind == Kind.POSITIVE) == (answer == Kind.POSITIVE)))
