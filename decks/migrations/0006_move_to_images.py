"""Gives every picture, print and card an image. No file is read, moved or deleted: the new rows name the old folders.

Recipes get no balance, which makes the darkroom measure them as it did when they were stored.
"""

import json
import posixpath
import re
from collections import defaultdict
from collections.abc import Hashable, Iterable
from math import dist
from typing import Any
from uuid import uuid4, uuid5

from django.db import migrations
from django.utils import timezone

LIKENESS_BYTES = 649  # of version 1
BLANK = {"state": "blank", "size": 0, "width": 1000, "height": 1500, "likeness": b"", "likeness_version": 0}
UPLOAD_TASKS = {
    "pictures": "curation.develop_upload",
    "better-scan": "curation.take_better_scan",
    "print": "curation.take_print",
}

Source = tuple[str, Any, Any]  # of a layer: its file, recipe and placement


class Groups:
    """Things that are joined, directly or through others, have one leader."""

    def __init__(self) -> None:
        self.leaders: dict[Hashable, Hashable] = {}

    def leader(self, one: Hashable) -> Hashable:
        while one in self.leaders:
            one = self.leaders[one]
        return one

    def join(self, one: Hashable, other: Hashable) -> None:
        if (one := self.leader(one)) != (other := self.leader(other)):
            self.leaders[one] = other


def file_of(scan: Any) -> str:
    return str(scan.borrowed or f"scans/{scan.pk}/original")


def natural(name: str) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), name.casefold())


def centre(recipe: Any) -> tuple[float, float]:
    left, top, width, height = recipe.get("crop") or (0, 0, 1, 1)
    return left + width / 2, top + height / 2


class Move:
    def __init__(self, apps: Any, database: str) -> None:
        self.apps, self.database = apps, database
        self.new: dict[str, list[Any]] = defaultdict(list)
        self.users = dict(self.rows("curation.Membership").values_list("pk", "user"))
        self.deleted = set(self.rows("members.User").exclude(deleted_at=None).values_list("pk", flat=True))
        self.pictures, self.cards = (
            list(self.rows("curation.Picture")),
            list(self.rows("decks.Card").select_related("edition")),
        )
        self.prints = self.rows("curation.Print").select_related("negative").in_bulk()
        self.carried = dict(self.rows("decks.Carried").values_list("picture", "card"))
        self.layers: dict[Any, list[Any]] = defaultdict(list)
        for layer in self.rows("curation.Layer").select_related("scan__film").order_by("position"):
            self.layers[layer.picture_id].append(layer)
        self.photographs = Groups()  # of pictures' and cards' ids
        self.frames: dict[Hashable, Any] = {}
        self.scans: dict[str, Any] = {}  # by file
        self.sources: dict[tuple[Any, int], Any] = {}  # the frame of a combination's layer

    def rows(self, model: str) -> Any:
        return self.apps.get_model(model)._base_manager.using(self.database).all()

    def add(self, model: str, **fields: Any) -> Any:
        self.new[model].append(row := self.apps.get_model(model)(**fields))
        return row

    def save(self, *models: str) -> None:
        for model in models:
            self.rows(model).bulk_create(self.new.pop(model, []), batch_size=500)

    def point(self, model: str, rows: Iterable[Any], *fields: str) -> None:
        for row in rows:  # `bulk_update` slows down with the square of a batch
            self.rows(model).filter(pk=row.pk).update(**{name: getattr(row, name) for name in fields})

    def run(self) -> None:
        self.move_scans()
        self.match_cards_with_pictures()
        self.make_frames()
        self.find_sources()
        self.make_images()
        self.keep_replaced_scans()
        self.group_lookalikes()
        self.save("images.Scan", "images.Image", "images.Layer")
        self.point("images.Frame", [frame for frame in self.frames.values() if frame.image_id], "image_id")
        self.point("curation.Picture", self.pictures, "image_id", "next_image_id")
        self.point("curation.Print", self.prints.values(), "negative_image_id")
        self.point("decks.Card", self.cards, "image_id")
        self.rows("curation.Picture").filter(status="taken-down").update(title="", description="", frame="", camera="")
        self.move_films()
        self.move_uploads()
        self.move_jobs()
        for export in self.rows("decks.Export").select_related("edition__deck"):
            export.ordered_by = export.edition.deck.organisers.order_by("pk").first()
            export.save(update_fields=["ordered_by"])

    def move_scans(self) -> None:
        for old in self.rows("curation.Scan").filter(borrowed=""):
            details = {name: getattr(old, name) for name in ("id", "file_name", "size", "sha256")}
            self.scans[file_of(old)] = self.add(
                "images.Scan", owner_id=self.users[old.photographer_id], folder=f"scans/{old.pk}", **details
            )
        self.imported = {f"cards/{original.pk}/original": original for original in self.rows("decks.Original")}

    def scan(self, file: str) -> Any:
        if file not in self.scans:
            original = self.imported.get(file)
            details = {"owner_id": original.importer_id, "size": original.size} if original else {"size": 0}
            self.scans[file] = self.add(
                "images.Scan", folder=posixpath.dirname(file), file_name="card", is_imported=True, **details
            )
        return self.scans[file]

    def shown(self, picture: Any) -> list[Source]:
        layers = self.layers[picture.pk][: None if picture.blend else 1]
        return [(file_of(layer.scan), layer.recipe, layer.placement) for layer in layers]

    def negative(self, picture: Any) -> list[Source]:
        if not (before := self.prints.get(picture.pk)):
            return self.shown(picture)
        first, *others = self.layers[picture.pk][: None if before.blend else 1]
        return [
            (file_of(before.negative), before.recipe, first.placement),
            *((file_of(each.scan), each.recipe, each.placement) for each in others),
        ]

    def match_cards_with_pictures(self) -> None:
        by_files, by_source = {}, defaultdict(list)
        for picture in self.pictures:
            by_files[picture.call_id, uuid5(picture.pk, str(picture.developed_revision))] = picture
            by_source[picture.call_id, json.dumps(self.shown(picture), sort_keys=True)].append(picture)
        for picture_id, card_id in self.carried.items():
            self.photographs.join(picture_id, card_id)
        for card in self.cards:
            if card.follows_id:
                self.photographs.join(card.pk, card.follows_id)
            alike = by_source[card.edition.call_id, json.dumps(self.sources_of(card), sort_keys=True)]
            if picture := by_files.get((card.edition.call_id, card.files_id)) or (
                alike[0] if len(alike) == 1 else None
            ):
                self.photographs.join(card.pk, picture.pk)

    def sources_of(self, card: Any) -> list[Source]:
        return [(layer["file"], layer["recipe"], layer["placement"]) for layer in card.source.get("layers", [])]

    def frame(self, row: Any) -> Any:
        return self.frames[self.photographs.leader(row.pk)]

    def make_frames(self) -> None:
        """A roll was the pictures of one name or, without one, those that were dropped in together."""
        rolls: dict[Any, Any] = {}
        places: dict[Any, dict[Any, int]] = defaultdict(dict)
        scans = {picture: self.first_scan(picture) for picture in self.pictures if self.layers[picture.pk]}

        def on_the_film(picture: Any) -> Any:
            across, down = centre(self.negative(picture)[0][1])
            return (
                picture.pk in self.carried,
                picture.submitted_at,
                natural(scans[picture].file_name),
                round(down, 1),
                across,
            )

        on_rolls = []
        for picture in sorted(scans, key=on_the_film):
            scan, leader, user = (
                scans[picture],
                self.photographs.leader(picture.pk),
                self.users[picture.photographer_id],
            )
            is_on_no_roll = picture.blend or scan.borrowed or getattr(self.prints.get(picture.pk), "blend", "")
            if leader in self.frames or user in self.deleted or (is_on_no_roll and not picture.roll):
                continue
            key = picture.photographer_id, picture.roll or scan.uploaded_at
            if key not in rolls:
                film = self.layers[picture.pk][0].scan.film.name
                rolls[key] = self.add(
                    "images.Roll", photographer_id=user, name=picture.roll, film=film, begun_at=scan.uploaded_at
                )
            dropped = places[picture.photographer_id, scan.uploaded_at]
            self.frames[leader] = self.add(
                "images.Frame", added_at=scan.uploaded_at, place=dropped.setdefault(scan.pk, len(dropped))
            )
            on_rolls.append((self.frames[leader], rolls[key], picture))
        self.save("images.Roll")
        for frame, roll, _picture in on_rolls:
            frame.roll_id = roll.pk
        self.first_on_its_frame = {picture.pk for _frame, _roll, picture in on_rolls}
        for row in [*self.pictures, *self.cards]:
            if (leader := self.photographs.leader(row.pk)) not in self.frames:
                self.frames[leader] = self.add("images.Frame")
        self.save("images.Frame")

    def first_scan(self, picture: Any) -> Any:
        return self.prints[picture.pk].negative if picture.pk in self.prints else self.layers[picture.pk][0].scan

    def find_sources(self) -> None:
        """A combination's layer is of the frame that lies nearest to it on the same scan."""
        frames_on = defaultdict(list)
        for picture in self.pictures:
            if len(layers := self.negative(picture)) == 1:
                frames_on[layers[0][0]].append((centre(layers[0][1]), self.frame(picture).pk))
        for picture in self.pictures:
            layers = self.negative(picture)
            for position, (file, recipe, placement) in enumerate(layers if len(layers) > 1 else []):
                if frames_on[file] and placement.get("strength", 1):
                    nearest = min((dist(there, centre(recipe)), frame) for there, frame in frames_on[file])
                    self.sources.setdefault((self.frame(picture).pk, position), nearest[1])

    def image(self, frame: Any, layers: list[Source], blend: str, **fields: Any) -> Any:
        pk = uuid4()
        image = self.add("images.Image", id=pk, frame_id=frame.pk, blend=blend, **{"folder": f"images/{pk}"} | fields)
        image.new_layers = []
        for position, (file, recipe, placement) in enumerate(layers):
            if image.state != "blank" or file.startswith("scans/"):  # a takedown has deleted an imported file
                source = self.sources.get((frame.pk, position)) if blend else None
                details = {"position": position, "recipe": recipe, "placement": placement, "source_id": source}
                image.new_layers.append(self.add("images.Layer", image_id=pk, scan_id=self.scan(file).pk, **details))
        return image

    def developed(self, row: Any) -> dict[str, Any]:
        likeness = bytes(row.likeness)
        measures = {"width": row.width, "height": row.height, "likeness": likeness}
        return {
            "state": "developed",
            "size": None,
            "likeness_version": int(len(likeness) == LIKENESS_BYTES),
            **measures,
        }

    def make_images(self) -> None:
        on_cards = {self.photographs.leader(card.pk) for card in self.cards}
        for picture in self.pictures:
            frame, user, layers = self.frame(picture), self.users[picture.photographer_id], self.shown(picture)
            is_erased = (
                user in self.deleted
                and picture.status == "withdrawn"
                and self.photographs.leader(picture.pk) not in on_cards
            )
            is_blank = is_erased or picture.status == "taken-down"
            found = BLANK if is_blank else self.developed(picture)
            folder = f"pictures/{picture.pk}/{picture.developed_revision}"
            picture.image_id = latest = self.image(
                frame, [] if is_erased else layers, picture.blend, owner_id=user, folder=folder, **found
            ).pk
            if picture.revision > picture.developed_revision and not is_blank:
                waiting = self.image(frame, layers, picture.blend, owner_id=user)
                picture.next_image_id = waiting.pk
                for new, old in zip(waiting.new_layers, self.layers[picture.pk], strict=False):
                    new.needs_framing = old.needs_examining
            if before := self.prints.get(picture.pk):  # its renditions are gone, and are made again if it comes back
                negative = [] if is_erased else self.negative(picture)
                before.negative_image_id = latest = self.image(
                    frame, negative, before.blend, owner_id=user, **(BLANK if is_blank else {})
                ).pk
            if picture.pk in self.first_on_its_frame:
                frame.image_id = latest
        images: dict[Any, Any] = {}
        for card in self.cards:
            if (key := (card.files_id, self.frame(card).pk)) not in images:
                layers = [] if card.is_taken_down else self.sources_of(card)
                owner = self.scan(layers[0][0]).owner_id if layers else None
                found = BLANK if card.is_taken_down else self.developed(card)
                images[key] = self.image(
                    self.frame(card),
                    layers,
                    card.source.get("blend", ""),
                    owner_id=owner,
                    folder=f"cards/{card.files_id}",
                    **found,
                )
            card.image_id = images[key].pk

    def keep_replaced_scans(self) -> None:
        """Which picture a replaced scan was of is not known. On a roll of its own it stays its photographer's."""
        used, rolls = {layer.scan_id for layer in self.new["images.Layer"]}, {}
        for file, scan in list(self.scans.items()):
            if scan.pk not in used and scan.owner_id not in self.deleted:
                if scan.owner_id not in rolls:
                    rolls[scan.owner_id] = self.rows("images.Roll").create(
                        photographer_id=scan.owner_id, name="Replaced scans", begun_at=timezone.now()
                    )
                frame = self.frames[scan.pk] = self.rows("images.Frame").create(roll_id=rolls[scan.owner_id].pk)
                frame.image_id = self.image(frame, [(file, {}, {})], "", owner_id=scan.owner_id).pk

    def group_lookalikes(self) -> None:
        pictures, cards = (
            {picture.pk: picture for picture in self.pictures},
            {card.files_id: card for card in self.cards},
        )
        pairs = [(pictures[pair.picture_id], pictures[pair.other_id]) for pair in self.rows("curation.Lookalike")]
        pairs += [(card, cards[card.looks_like]) for card in self.cards if card.looks_like in cards]
        alike, names = Groups(), defaultdict[Hashable, Any](uuid4)
        for one, other in pairs:
            alike.join(self.frame(one).pk, self.frame(other).pk)
        paired = {self.frame(each).pk for pair in pairs for each in pair}
        for image in self.new["images.Image"]:
            if image.frame_id in paired and image.state == "developed":
                image.lookalike_group = names[alike.leader(image.frame_id)]

    def move_films(self) -> None:
        layers = [layer for layers in self.layers.values() for layer in layers]
        lines = [
            self.add(
                "curation.PictureFilm", picture_id=layer.picture_id, position=layer.position, film_id=layer.scan.film_id
            )
            for layer in layers
        ]
        self.save("curation.PictureFilm")
        former = defaultdict(list)
        for scan, film in self.rows("curation.Scan").exclude(former_films=None).values_list("pk", "former_films"):
            former[scan].append(film)
        for layer, line in zip(layers, lines, strict=True):
            if former[layer.scan_id]:
                line.former_films.set(former[layer.scan_id])

    def move_uploads(self) -> None:
        chunked, self.purposes = ("id", "file_name", "size", "fingerprint", "received"), {}
        uploads = sorted(self.rows("curation.Upload"), key=lambda old: natural(old.file_name))
        places = defaultdict[Any, int](int)
        for old in uploads:
            kept = (
                *chunked,
                "state",
                "reason",
                "is_retriable",
                "begun_at",
                "photographer_id",
                "uploader_id",
                "replaces_id",
                "index",
                "kind",
            )
            purpose = self.purposes[str(old.pk)] = (
                "print" if old.is_print else "better-scan" if old.replaces_id else "pictures"
            )
            people = {"sender_id": self.users[old.uploader_id], "owner_id": self.users[old.photographer_id]}
            self.rows("curation.Submission").create(
                purpose=purpose, place=places[old.begun_at], **people, **{name: getattr(old, name) for name in kept}
            )
            places[old.begun_at] += 1
        for old in self.rows("decks.ImportFile").select_related("order"):
            state, user = "receiving" if old.received < old.size else "developing", old.order.user_id
            old.order.uploads.add(
                self.rows("images.Upload").create(
                    sender_id=user, owner_id=user, state=state, **{name: getattr(old, name) for name in chunked}
                )
            )

    def move_jobs(self) -> None:
        jobs = self.rows("runtime.Job")
        jobs.filter(task="curation.forget_upload").update(task="images.forget_upload")
        jobs.filter(task="curation.tell_of_full_disk").update(task="images.tell_of_full_disk")
        for job in jobs.filter(task="curation.develop_upload"):
            jobs.filter(pk=job.pk).update(task=UPLOAD_TASKS[self.purposes.get(job.arguments[0], "pictures")])
        used = {
            *self.rows("images.Image").values_list("folder", flat=True),
            *self.rows("images.Scan").values_list("folder", flat=True),
        }
        used |= {f"pictures/{picture.pk}" for picture in self.pictures}
        parents = {"decks.forget_cards": "cards", "decks.forget_copies": "cards", "decks.forget_uncarried": "pictures"}
        for job in jobs.filter(task__in=parents):
            unused = sorted({f"{parents[job.task]}/{pk}" for pk in job.arguments[-1]} - used)
            jobs.filter(pk=job.pk).update(task="runtime.delete_folders", arguments=[unused])


def move(apps: Any, schema_editor: Any) -> None:
    Move(apps, schema_editor.connection.alias).run()


class Migration(migrations.Migration):
    dependencies = [
        ("decks", "0005_point_at_images"),
        ("runtime", "0002_mail_lane"),
        ("members", "0003_organisers_carry_on"),
    ]

    operations = [migrations.RunPython(move)]
