"""A small site: a private deck of 64 cards, a finished game of each kind, and a call in its discussion."""

from django.core.management import call_command
from django.urls import reverse

from benchmarks.voting_site import signed_in
from curation.actions.calls import close_early
from curation.models import Role
from decks.models import Visibility
from games.actions import hosting, seating
from games.identity import Person
from games.models import Status, Table
from runtime.database import prepare_database
from tests.factories import image_bytes, make_call, make_edition, make_member
from tests.games.tables import act, move
from tests.uploading import upload
from voting import actions as voting


def keep(folder):
    folder.mkdir()
    prepare_database()
    edition = make_edition(64, Visibility.CALL)
    members = [edition.call.memberships.get(), make_member(edition.call), make_member(edition.call)]
    users = [member.user for member in members]
    discuss(*users)
    for game, players in {"photocracy": 3, "wind-the-film": 2}.items():
        table, record = play(edition, users[:players], game), folder / f"{game}.json"
        record.write_bytes(signed_in(members[0]).get(reverse("games:record", args=[table.pk])).content)
        with record.with_suffix(".expected.json").open("w") as expected:
            call_command("replay_game", record, stdout=expected)
    call_command("export_deck", edition.deck.slug, "--format", "archive", "--out", folder / "archive.zip")
    call_command("backup", folder / "backup.zip")


def discuss(*users):
    call = make_call(slug="discussion")
    organiser = make_member(call, Role.ORGANISER, users[0])
    photographer, voter = (make_member(call, user=user) for user in users[1:])
    scans = {f"{number}.jpg": image_bytes(number) for number in range(3)}
    upload(signed_in(photographer), call, scans, roll="Straße 7", kind="bw-negative")
    close_early(organiser)
    round, pictures = voting.open_round(organiser), list(call.pictures.all())
    voting.cast_votes(round, voter, {picture.pk: int(picture != pictures[0]) for picture in pictures})
    voting.close_round(organiser, round)
    voting.publish(organiser, round)
    voting.comment(voter, pictures[0], "A comment that must survive.")


def play(edition, users, game):
    table = Table(edition=edition, game_slug=game, size=len(users))
    seating.open_table(table, Person(users[0].pk), "A roll")
    for user in users[1:]:
        act(table, seating.sit, user, "A roll")
    table = act(table, hosting.start, users[0])
    while table.status is Status.PLAYING:
        table = move(table, table.to_move[0])
    return table
