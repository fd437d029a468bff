"""How the cards will look. That is settled in a draft, or in a call before it is final."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from uuid import uuid4

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from curation.actions.bookkeeping import lock
from curation.models import Picture
from darkroom import operations
from darkroom.errors import UnreadableScan
from darkroom.recipe import Kind
from decks import cleanup, queries
from decks.actions.drafts import lock_draft
from decks.deck_files.anonymous import anonymous_jpeg
from decks.models import Card, Edition, Plan
from decks.printing.deck import Framing, Negative
from images.models import Upload
from runtime import files
from runtime.isolation import Overrun, isolated
from runtime.refusals import Refused


def set_design(target: Edition | Plan, new_artwork: bytes | None = None, **design: Any) -> None:
    if new_artwork:
        with TemporaryDirectory(prefix="photocracy-") as folder:
            Path(folder, "artwork").write_bytes(new_artwork)
            design["artwork"] = store_artwork(Path(folder, "artwork"))
    _store_design(target, design)


def store_artwork(path: Path) -> str:
    """Returns its name in storage, where it stays only if a design has taken it up soon."""
    try:
        isolated(operations.examine, path, Kind.POSITIVE)  # a JPEG is not decoded to be made anonymous
        jpeg = isolated(anonymous_jpeg, [Negative(path)])
    except (UnreadableScan, Overrun) as error:
        raise Refused(_("The artwork for the backs cannot be used: %(cause)s") % {"cause": error}) from None
    name = f"artwork/{uuid4()}/back.jpg"
    cleanup.forget_artwork.schedule(timezone.now() + Upload.KEPT_UNFINISHED, name)
    files.write(name, jpeg)
    return name


@transaction.atomic
def set_framing(subject: Card | Picture, framing: Framing) -> None:
    if isinstance(subject, Card):
        lock_draft(subject.edition)
    else:
        lock(subject.call, while_printing=True)
    type(subject).objects.filter(pk=subject.pk).update(framing=framing.to_json())


@transaction.atomic
def _store_design(target: Edition | Plan, design: dict[str, Any]) -> None:
    now = lock_draft(target) if isinstance(target, Edition) else queries.plan_of(lock(target.call, while_printing=True))
    if now.artwork and "artwork" in design:
        cleanup.forget_artwork.enqueue(now.artwork)
    for name, value in design.items():
        setattr(now, name, value)
    now.save()
