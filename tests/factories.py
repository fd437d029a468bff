"""Quick ways to the state that a test starts from. Pictures made here skip the darkroom, but have real renditions."""

import io
from datetime import timedelta
from functools import cache
from itertools import count, cycle
from uuid import uuid4

import numpy as np
from django.db.models import prefetch_related_objects
from django.utils import timezone
from PIL import Image

from curation.actions.rolls import roll_named
from curation.models import Call, Film, Membership, Phase, PictureFilm, Role
from darkroom import likeness
from decks.actions import publish
from decks.models import Deck, Visibility
from films.catalogue import film_key, find
from images import models as images
from members.models import User
from runtime import files

PASSWORD = "a latent image"
PRICES = {"Ilford HP5 Plus": 950, "Kodak Gold 200": 1100, "Kodak Portra 400": 1900, "Fomapan 100": 550}

_numbers = count(1)


@cache
def image_bytes(seed, format="JPEG", size=(96, 64)):
    """A small picture of soft colour patches, different for each seed."""
    patches = np.random.default_rng(seed).integers(0, 256, (4, 6, 3), dtype=np.uint8)
    saved = io.BytesIO()
    Image.fromarray(patches).resize(size, Image.Resampling.BICUBIC).save(saved, format)
    return saved.getvalue()


def make_user(name=None, **fields):
    number = next(_numbers)
    fields.setdefault("email", f"member{number}@example.org")
    return User.objects.create_user(password=PASSWORD, display_name=name or f"Test member {number}", **fields)


def make_call(phase=Phase.SUBMISSIONS, **fields):
    number = next(_numbers)
    is_open = phase == Phase.SUBMISSIONS
    defaults = {
        "slug": f"call-{number}",
        "title": f"Test call {number}",
        "brief": "Pictures that carry a story.",
        "deadline": timezone.now() + timedelta(days=7 if is_open else -1),
        "stage": Phase.VOTING if is_open else phase,
    }
    return Call.objects.create(**defaults | fields)


def make_member(call, role=Role.MEMBER, user=None, name=None, **fields):
    return Membership.objects.create(call=call, user=user or make_user(name), role=role, **fields)


def make_film(call, name="Ilford HP5 Plus"):
    short_name = stock.short_name if (stock := find(name)) else name
    defaults = {"name": name, "short_name": short_name, "price": PRICES.get(name)}
    return Film.objects.get_or_create(call=call, key=film_key(name), defaults=defaults)[0]


def make_image(**fields):
    """Without a scan or files."""
    usual = {"state": "developed", "width": 96, "height": 64, "likeness_version": likeness.VERSION}
    image = images.Image.new(**usual | fields)
    image.frame = fields.get("frame") or images.Frame.objects.create()
    image.save(force_insert=True)
    return image


def make_picture(photographer, film="Ilford HP5 Plus", file_name="scan.jpg", roll="", **fields):
    seed, now, user = next(_numbers) % 200, timezone.now(), photographer.user
    original, rendition, film = image_bytes(seed), image_bytes(seed, "WEBP"), make_film(photographer.call, film)
    scan = images.Scan.new(owner=user, file_name=file_name, size=len(original), sha256=uuid4().hex)
    scan.save(force_insert=True)
    on = roll_named(photographer, roll, now, film) if roll else user.rolls.create(film=film.name, begun_at=now)
    image = make_image(frame=on.frames.create(added_at=now), owner=user, size=3 * len(rendition))
    images.Frame.objects.filter(pk=image.frame_id).update(image=image)
    image.layers.create(scan=scan)
    picture = photographer.pictures.create(call=photographer.call, image=image, **{"submitted_at": now} | fields)
    PictureFilm.objects.create(picture=picture, film=film)
    files.write(scan.original, original)
    for size in images.SIZES:
        files.write(image.file(size), rendition)
    return picture


def layer_of(shown):
    """Of a picture or a card, as it is stored now."""
    return type(shown).objects.get(pk=shown.pk).image.layers.get()


def make_alike(*pictures):
    images.Image.objects.filter(pictures__in=pictures).update(lookalike_group=uuid4())
    for picture in pictures:
        picture.image.refresh_from_db()


def make_pictures(photographer, how_many):
    return [make_picture(photographer, film) for film, _ in zip(cycle(PRICES), range(how_many))]


def make_edition(cards=64, visibility=Visibility.SITE):
    call = make_call(Phase.FINAL)
    pictures = make_pictures(make_member(call, Role.ORGANISER), cards)
    prefetch_related_objects(pictures, "film_lines__film")
    return publish(Deck(title=f"Deck of {call}", visibility=visibility), call, pictures)
