"""What a photographer does with a whole roll."""

from collections.abc import Collection

from django.db import transaction
from django.utils.translation import gettext as _

from curation import judging, reminders, sheets
from curation.actions import recipes
from curation.actions.bookkeeping import lock
from curation.developing import lock_frames
from curation.models import Membership
from darkroom.recipe import Kind
from images import rolls, surveys
from images.models import Frame, Image, Roll
from members.models import User
from runtime.refusals import Refused


@transaction.atomic
def lay_out(photographer: Membership, roll: Roll) -> None:
    """Put a roll from elsewhere on their contact sheet in this call."""
    call = lock(photographer.call)
    if not call.takes_pictures:
        raise Refused(_("The deadline has passed, so this call takes no new pictures."))
    photographer.rolls.add(roll)
    for frame in roll.frames.filter(image__state=Image.State.LATENT, next_image=None):  # scans that 0.1 had replaced
        assert frame.image is not None
        recipes.give_image(frame, frame.image)
    reminders.schedule(call)


@transaction.atomic
def answer(roll: Roll, kind: Kind) -> None:
    """Settle the frames whose kind the darkroom was unsure of. The first answer stands."""
    if Roll.objects.filter(pk=roll.pk, answer="").update(answer=kind, other_look=None):
        judging.judge_again(roll)


@transaction.atomic
def set_kind(roll: Roll, kind: Kind) -> None:
    """Frames that are still the darkroom's own are judged together again. For the others it is an edit."""
    lock_frames(roll.frames.values_list("pk", flat=True))
    frames = roll.frames.exclude(image=None).exclude(image__state=Image.State.BLANK)
    automatic = judging.replaceable(roll)
    if edited := [frame for frame in frames if frame not in automatic]:
        recipes.set_kind(edited, kind)
    surveys.give_kind(roll, kind)
    Roll.objects.filter(pk=roll.pk).update(other_look=None)
    judging.judge_again(roll)


@transaction.atomic
def delete_frames(photographer: User, frame_ids: Collection[int]) -> int:
    """Those of them that no call has a picture of, and any roll that this empties. Returns how many."""
    frames = Frame.objects.filter(pk__in=frame_ids, roll__in=photographer.rolls.all())
    list(frames.select_for_update(no_key=True).order_by("pk"))  # submitting takes this lock too
    return rolls.take_off(frames.exclude(sheets.is_used()))
