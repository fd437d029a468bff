"""Quick ways to a table in some state, through the product's own actions."""

from datetime import timedelta
from itertools import cycle
from uuid import uuid4

from django.db.models import F
from django.utils import timezone

from curation.models import Phase
from decks.models import Card, Deck, Edition, Visibility
from games import positions
from games.actions import hosting, playing, seating
from games.actions.changes import changing
from games.identity import Person
from games.models import Status, Table
from runtime import jobs
from tests.factories import PRICES, make_call, make_image


def edition_without_pictures():
    """A private call's deck of 70 cards, made quickly."""
    deck = Deck.objects.create(slug="night-trains", title="Night Trains", visibility=Visibility.CALL)
    edition = Edition.objects.create(
        deck=deck, call=make_call(Phase.FINAL), currency="EUR", number=1, published_at=timezone.now()
    )
    films = [edition.films.create(name=name, short_name=name, price=price) for name, price in PRICES.items()]
    cards = Card.objects.bulk_create(
        Card(edition=edition, number=number, image=make_image(width=3, height=2)) for number in range(1, 71)
    )
    through = Card.films.through
    through.objects.bulk_create(through(card=card, editionfilm=film) for card, film in zip(cards, cycle(films)))
    return edition


def act(table, action, user, *arguments, **options):
    """Do something as a member, and return the table as it is then."""
    with changing(table.pk) as locked:
        action(locked, user if isinstance(user, Person) else Person(user.pk), *arguments, **options)
    return fresh(table)


def fresh(table):
    return Table.objects.get(pk=table.pk)


def waiting_table(edition, users, size=None, game="photocracy", **fields):
    """The first of the users is its host."""
    table = Table(edition=edition, game_slug=game, size=size or len(users), **fields)
    seating.open_table(table, Person(users[0].pk), f"Roll of {users[0]}")
    for user in users[1:]:
        act(table, seating.sit, user, f"Roll of {user}")
    return fresh(table)


def started_table(edition, users, size=None, **fields):
    return act(waiting_table(edition, users, size, **fields), hosting.start, users[0])


def state_of(table):
    return positions.state_of(fresh(table))


def move(table, number, key=None):
    """Make a seat's first legal move."""
    table = fresh(table)
    engine, state = table.game.engine, positions.state_of(table)
    chosen = engine.write_move(engine.legal_moves(state, number)[0])
    return act(table, playing.make_move, table.seating[number].holder, engine.turn(state), chosen, key or uuid4().hex)


def play_until(table, condition):
    """People make their first legal move, and bots their own, until the state meets the condition."""
    while not condition(state_of(table)):
        table = fresh(table)
        assert table.status is Status.PLAYING
        if people := [number for number in table.to_move if not table.seating[number].is_bot]:
            move(table, people[0])
        else:
            playing.move_bots.run(str(table.pk))
    return fresh(table)


def play_to(table, phase):
    return play_until(table, lambda state: state.phase == phase)


def finish(table):
    return play_until(table, table.game.engine.outcome)


def play_again(table, user):
    with changing(table.pk) as locked:
        return hosting.play_again(locked, Person(user.pk))


def keep_seats(table):
    """No bot stands in for those who are offline, however slowly the test runs."""
    table.seats.update(seen_at=timezone.now() + timedelta(hours=1))
    return table


def vanish(table, user):
    """Their page has been closed for a minute, and the others' are open."""
    keep_seats(table).seats.filter(user=user).update(seen_at=timezone.now() - timedelta(minutes=1))
    return fresh(table)


def let_time_pass(table, **length):
    """Move a table's stored times into the past, and those of its jobs."""
    passed = timedelta(**length)
    Table.objects.filter(pk=table.pk).update(deadline=F("deadline") - passed, closes_at=F("closes_at") - passed)
    table.seats.update(seen_at=F("seen_at") - passed)
    jobs.Job.objects.filter(due_at__lte=timezone.now() + passed).update(due_at=timezone.now())
    return fresh(table)
