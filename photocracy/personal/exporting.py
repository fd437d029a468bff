import json
from collections.abc import Iterator
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import F
from django.utils.text import get_valid_filename

from curation.film_index import STORED
from curation.models import Picture, PictureFilm
from decks.models import Card
from images.models import Frame, Layer, Scan
from members.models import User
from runtime.events import fetch_names
from runtime.sending import zipped
from voting.models import Comment, Panel, Placement, Stance, Vote


def everything(user: User) -> Iterator[bytes]:
    """A ZIP of `data.json` and the member's scans, made while it is sent."""
    scans = {scan: _name(scan) for scan in user.scans.filter(is_imported=False)}
    data = _data(user) | {"scans": [{"id": scan.pk, "file": name} for scan, name in scans.items()]}
    text = json.dumps(data, cls=DjangoJSONEncoder, ensure_ascii=False, indent=1)
    return zipped({"data.json": text.encode()}, {name: scan.original for scan, name in scans.items()})


def _name(scan: Scan) -> str:
    return f"scans/{scan.pk}/{get_valid_filename(f'_{scan.file_name}').lstrip('_.') or 'scan'}"


def _data(user: User) -> dict[str, Any]:
    pictures = Picture.objects.filter(photographer__user=user)
    notifications = list(user.notifications.all())
    fetch_names(notifications)
    tables = {
        "calls": user.memberships.values("call__title", "role", "standing", "joined_at", "licence_accepted_at"),
        "decks": user.joined_decks.values("title"),
        "pictures": pictures.values(
            "id",
            "call__title",
            "status",
            "submitted_at",
            *STORED,
            blend=F("image__blend"),
            roll=F("image__frame__roll__name"),
        ),
        "layers": Layer.objects.filter(image__pictures__in=pictures).values(
            "scan", "position", "recipe", "placement", picture=F("image__pictures")
        ),
        "films": PictureFilm.objects.filter(picture__in=pictures).values("picture", "position", name=F("film__name")),
        "frames": Frame.objects.filter(roll__photographer=user).values(
            "roll__name", "roll__film", "index", scan=F("image__layers__scan"), recipe=F("image__layers__recipe")
        ),
        "votes": Vote.objects.filter(voter__user=user).values(
            "value", "cast_at", picture=F("entry__picture"), round=F("entry__round__number")
        ),
        "nominations": Placement.objects.filter(nominator__user=user).values("picture"),
        "stances": Stance.objects.filter(member__user=user).values("picture", "is_for"),
        "comments": Comment.objects.filter(author__user=user).values("id", "picture", "text", "state", "written_at"),
        "storyboards": Panel.objects.filter(comment__author__user=user).values("comment", "position", "picture"),
        "cards": Card.objects.filter(account=user).values("edition__title", "edition__number", "number", "licence"),
        "seats": user.seats.values("table", "table__game_slug", "table__opened_at", "number", "roll"),
        "remarks": user.remarks.values("table", "card", "text", "said_at"),
        "notifications": ({"text": each.text, "at": each.at} for each in notifications),
    }
    profile = {name: getattr(user, name) for name in ("email", "display_name", "language", "time_zone", "joined_at")}
    return {"profile": profile} | {name: list(rows) for name, rows in tables.items()}
