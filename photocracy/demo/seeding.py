"""Fills a demo with a call in each phase, through the actions that people's clicks would call."""

import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from random import Random
from typing import Any

from django.db import connection
from django.utils import timezone

from curation.actions import calls, films, people, submissions
from curation.forms.calls import DEFAULT_BRIEF
from curation.models import Joining, Membership, Role
from decks.models import Deck, Edition, Visibility
from images.models import Upload
from images.uploads import Offer
from members.models import User
from photocracy.calls import actions
from photocracy.demo.photographs import BLACK_AND_WHITE, COLOUR, WORKERS, Photograph
from runtime import jobs
from voting import actions as voting
from voting.models import Round
from voting.queries import pictures_in

ROLES = {"photographer": Role.MEMBER, "curator": Role.CURATOR, "organiser": Role.ORGANISER, "member": Role.MEMBER}
EXTRAS = ["photographer 2", "photographer 3", "photographer 4"]
PHOTOGRAPHERS = ["photographer", *EXTRAS]
OTHER_PRICE = 1200
REMARKS = [
    "Anything could come after this one. I would keep it for the middle of a story.",
    "Lovely light, but does it ask a question?",
    "Next to the night pictures it becomes an ending.",
    "I see a departure here. Does anybody see an arrival?",
]

Club = dict[str, Membership]


def seed(photographs: Sequence[Photograph]) -> dict[str, User]:
    """Returns the accounts to sign in with, by role."""
    users = {name: _account(name) for name in [*ROLES, *EXTRAS]}
    final = _open_call(users, "Dreams on film", photographs[:108])
    discussing = _open_call(users, "Small wonders", photographs[-108:])
    judging = _open_call(users, "Elsewhere", photographs[10:114])
    _open_call(users, "After dark", photographs[:16])
    _develop_everything()

    print("Voting and discussing…", file=sys.stderr)
    _vote(judging, EXTRAS)
    _decide(discussing, seats=88)
    _discuss(discussing)
    _decide(final, seats=100)
    _begin_printing(users["organiser"], _finalise(final), photographs[-12:])
    return {name: users[name] for name in ROLES}


def _account(name: str) -> User:
    email = f"{name.replace(' ', '')}@demo.example"
    return User.objects.create_user(email, display_name=f"Demo {name}", is_owner=name == "organiser")


def _settings(title: str) -> dict[str, Any]:
    deadline = (timezone.now() + timedelta(days=14)).replace(hour=23, minute=59, second=0, microsecond=0)
    return {"title": title, "brief": str(DEFAULT_BRIEF), "deadline": deadline, "joining": Joining.ANYONE}


def _open_call(users: dict[str, User], title: str, photographs: Sequence[Photograph]) -> Club:
    organiser = actions.open_call(users["organiser"], **_settings(title))
    club = {name: people.join(organiser.call, user) for name, user in users.items()}
    people.appoint(organiser, club["curator"], Role.CURATOR)
    _submit_between([club[name] for name in PHOTOGRAPHERS], photographs)
    return club


def _submit_between(photographers: Sequence[Membership], photographs: Sequence[Photograph]) -> None:
    for number, photographer in enumerate(photographers):
        _submit(photographer, photographs[number :: len(photographers)])


def _submit(photographer: Membership, photographs: Sequence[Photograph]) -> None:
    offers = [
        Offer(photograph.name, len(photograph.jpeg), index=photograph.index | {"frame": str(frame)})
        for frame, photograph in enumerate(photographs, 1)
    ]
    begun = submissions.begin(photographer, offers, kind="positive", submit_all=True)
    for upload, photograph in zip(begun, photographs, strict=True):
        while upload.state == Upload.State.RECEIVING:
            submissions.receive(upload, photograph.jpeg[upload.received :][: Upload.CHUNK_BYTES])


def _develop_everything() -> None:
    def work(_worker: int) -> None:
        jobs.run_all()
        connection.close()

    print(f"Developing {Upload.objects.count()} scans…", file=sys.stderr)
    with ThreadPoolExecutor(WORKERS + 1) as pool:
        list(pool.map(work, range(WORKERS + 1)))


def _vote(club: Club, voters: Sequence[str]) -> Round:
    calls.close_early(club["organiser"])
    round = voting.open_round(club["curator"])
    pictures = list(round.call.pictures.order_by("pk"))
    for name in voters:
        voter, taste = club[name], Random(name)
        liked = {p: taste.random() < 0.3 + number / len(pictures) for number, p in enumerate(pictures)}
        verdicts = {p.pk: int(is_liked) for p, is_liked in liked.items() if p.photographer_id != voter.pk}
        voting.cast_votes(round, voter, verdicts)
    return round


def _decide(club: Club, seats: int) -> None:
    round = _vote(club, list(club))
    voting.close_round(club["curator"], round)
    voting.publish(club["curator"], round, seats=seats)


def _discuss(club: Club) -> None:
    call = club["organiser"].call
    for number, picture in enumerate(call.pictures.exclude(pk__in=pictures_in(call)).order_by("pk")[:8]):
        voting.nominate(club[EXTRAS[number % 3]], picture)
        voting.comment(club[EXTRAS[(number + 1) % 3]], picture, REMARKS[number % len(REMARKS)])


def _finalise(club: Club) -> Edition:
    organiser = club["organiser"]
    call = organiser.call
    voting.put_in_deck(club["curator"], call.pictures.exclude(pk__in=pictures_in(call)))
    prices = BLACK_AND_WHITE | COLOUR
    films.set_prices(organiser, {film.name: prices.get(film.name, OTHER_PRICE) for film in call.films.all()})
    description = "The demo's finished deck. Its accounts and its prices are made up."
    return actions.finalise(organiser, Deck(title=call.title, description=description, visibility=Visibility.PUBLIC))


def _begin_printing(user: User, edition: Edition, photographs: Sequence[Photograph]) -> None:
    """The finished deck grows by a few cards, which wait for their darkroom prints."""
    organiser = actions.open_next_call(user, edition, **_settings("Dreams in print"))
    members = organiser.call.memberships.filter(user__display_name__startswith="Demo photographer").order_by("pk")
    _submit_between(list(members), photographs)
    jobs.run_all()
    calls.close_early(organiser)
    voting.open_board(organiser)
    voting.put_in_deck(organiser, organiser.call.pictures.all())
    actions.begin_printing(organiser, "13 × 18 cm")
