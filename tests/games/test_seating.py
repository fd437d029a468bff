import pytest
from django.db import connection
from django.template.loader import render_to_string
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from curation.models import Standing
from decks.access import audience, visible_decks
from decks.exporting import RULES
from decks.models import Visibility
from games import queries
from games.actions import hosting, seating
from games.identity import Person
from games.models import Status, Table
from runtime.refusals import Refused
from tests.factories import make_member, make_user
from tests.games.tables import act, finish, fresh, let_time_pass, move, play_to, started_table, state_of, waiting_table

CHOICES = {"size": 5, "pace": 0, "roll": "hp5"}
PAGES = ["table", "screen", "qr-code", "story", "replay", "record", "picture"]


def new_table(client, edition, **choices):
    return client.post(reverse("games:new-table", args=[edition.deck.slug]), CHOICES | choices)


def test_a_game_against_bots_is_one_click_from_the_hosts_choices(client_of, edition, members):
    client = client_of(members[0])
    assert client.get(reverse("games:new-table", args=[edition.deck.slug])).context["form"]["size"].value() == 5
    response = new_table(client, edition, against_bots="", storyteller_votes="on", is_listed="on")
    table = Table.objects.get()
    assert response.url == table.get_absolute_url()
    assert (table.status, table.is_listed, state_of(table).storyteller_votes) == (Status.PLAYING, False, True)
    assert [seat.roll for seat in table.seating if not seat.is_bot] == ["Ilford HP5 Plus"]
    assert len({seat.name for seat in table.seating}) == 5


@pytest.mark.parametrize(
    "wrong", [{"size": 2}, {"size": 8}, {"size": "x"}, {"pace": 7}, {"roll": "x" * 81}, {"roll": "\0"}]
)
def test_a_wrong_choice_opens_no_table(client_of, edition, members, wrong):
    assert list(new_table(client_of(members[0]), edition, **wrong).context["form"].errors) == list(wrong)
    assert not Table.objects.exists()


def test_a_small_deck_says_why_it_cannot_be_played(client_of, edition, members):
    edition.cards.filter(number__gt=63).delete()
    assert "too few cards" in new_table(client_of(members[0]), edition).text
    assert not Table.objects.exists()


def test_seats_are_drawn_at_random(edition, members):
    assert len({started_table(edition, members[:3]).seating[0].name for _ in range(16)}) > 1


def test_a_private_decks_table_is_hidden_from_outsiders_and_former_members(client_of, edition, members):
    table = finish(started_table(edition, members[:3]))
    edition.call.memberships.filter(user=members[1]).update(standing=Standing.REMOVED)
    for name in PAGES:
        url = reverse(f"games:{name}", args=[table.pk])
        assert [client_of(user).get(url).status_code for user in [make_user(), members[1]]] == [404, 404]
        assert Client().get(url).status_code == (404 if name == "qr-code" else 302)
    for name in ["table", "leave", "rematch"]:
        assert client_of(members[1]).post(reverse(f"games:{name}", args=[table.pk])).status_code == 404
    assert new_table(client_of(members[1]), edition).status_code == 404
    assert (queries.finished_tables(members[1]), len(queries.finished_tables(members[0]))) == ([], 1)


@pytest.mark.parametrize("visibility", Visibility)
def test_sockets_and_pages_agree_on_who_may_see_a_deck(edition, members, visibility):
    edition.deck.visibility = visibility
    edition.deck.save()
    edition.deck.organisers.add(organiser := make_user())
    people = [members[0], organiser, make_user(), make_member(edition.call, standing=Standing.REMOVED).user]
    assert [user for user in people if user in audience(edition.deck_id)] == [u for u in people if visible_decks(u)]


def test_a_deck_for_members_says_why_it_takes_no_guests_and_what_to_do(client, client_of, edition, members):
    edition.deck.organisers.add(members[1])
    table, edit = waiting_table(edition, members[:2], size=3), reverse("decks:edit", args=[edition.deck.slug])
    for url in [reverse("games:new-table", args=[edition.deck.slug]), table.get_absolute_url()]:
        members_page, organisers_page = (client_of(member).get(url).text for member in members[:2])
        assert "no link for guests" in members_page
        assert "organisers have invited them" in members_page
        assert edit not in members_page
        assert edit in organisers_page
    assert "not open to guests" in client.get(table.get_absolute_url(), follow=True).text


def test_guests_need_the_hosts_leave_even_at_a_public_deck(client_of, edition, members):
    new_table(client_of(members[0]), edition, allows_guests="on")
    table = Table.objects.get()
    assert not table.allows_guests
    edition.deck.visibility = Visibility.PUBLIC
    edition.deck.save()
    assert "This table is for members" in Client().post(table.get_absolute_url(), {"name": "Sam"}).text
    assert table.seats.count() == 1


def test_a_name_is_no_identity(public_edition, members):
    table = waiting_table(public_edition, members[:1], size=3, allows_guests=True)
    guests = [Client(), Client()]
    for guest in [*guests, guests[0]]:
        guest.post(table.get_absolute_url(), {"name": "Sam"})
    table = act(table, hosting.start, members[0])
    people = [Person(members[0].pk), *(Person(guest=guest.session["guest"]) for guest in guests)]
    seats = [table.seat_of(person).number for person in people]
    assert sorted(seats) == [0, 1, 2]

    members[0].display_name = "Sam"
    members[0].save()

    table = fresh(table)
    assert [table.seat_of(person).number for person in people] == seats
    assert [queries.players(table)[seat] for seat in seats] == ["Sam", "Sam (2)", "Sam (3)"]


def test_a_full_or_running_table_seats_nobody(edition, members):
    table = waiting_table(edition, members[:3])
    with pytest.raises(Refused, match="Every seat is taken"):
        act(table, seating.sit, members[3], "roll")
    with pytest.raises(Refused, match="has begun"):
        act(act(table, hosting.start, members[0]), seating.sit, members[3], "roll")


def test_only_the_host_starts_resizes_replaces_and_ends(edition, members):
    table = waiting_table(edition, members[:3])
    for user in [members[1], members[4]]:
        for action, *arguments in [
            [hosting.start],
            [hosting.end],
            [seating.resize, 5],
            [hosting.replace_player, 1, True],
        ]:
            with pytest.raises(Refused, match=r"host|no seat"):
                act(table, action, user, *arguments)
    assert fresh(table).version == table.version


def test_a_host_who_leaves_hands_over_and_the_last_to_leave_closes_the_table(edition, members):
    table = act(waiting_table(edition, members[:2], size=3), seating.leave, members[0])
    assert [(seat.name, seat.hosts) for seat in table.seating] == [("Bo", True)]
    assert act(table, seating.leave, members[1]).status is Status.CLOSED


def test_anybody_starts_once_the_host_has_gone(edition, members):
    table = let_time_pass(waiting_table(edition, members[:3]), minutes=1)
    assert act(table, hosting.start, members[1]).status is Status.PLAYING


def test_a_replaced_player_is_out_and_a_newcomer_takes_the_hand_and_the_roll_over(edition, members):
    table = play_to(started_table(edition, members[:3]), "choose")
    seat, hands = table.seat_of(Person(members[1].pk)), state_of(table).hands
    table = act(table, hosting.replace_player, members[0], seat.pk, offer=True)
    assert (table.seating[seat.number].is_bot, table.seating[seat.number].roll) == (True, "Roll of Bo")
    with pytest.raises(Refused, match="given your seat away"):
        act(table, seating.sit, members[1], "roll")

    table = act(table, seating.sit, members[3], "Adox CHS 100")

    assert (table.seating[seat.number].name, table.seating[seat.number].roll) == ("Di", "Roll of Bo")
    assert state_of(table).hands == hands
    assert finish(table).status is Status.FINISHED


def test_an_ended_table_takes_no_more_moves(edition, members):
    table = act(started_table(edition, members[:3]), hosting.end, members[0])
    with pytest.raises(Refused, match="closed"):
        move(table, 0)


def test_a_rematch_keeps_the_neighbours_and_moves_the_first_storyteller_on(client_of, edition, members):
    table = finish(started_table(edition, members[:2], size=4))
    url = reverse("games:rematch", args=[table.pk])
    assert client_of(members[5]).post(url).status_code == 409
    targets = {client_of(user).post(url).url for user in [members[1], members[1], members[0], members[0]]}
    rematch, players = fresh(table).rematch, queries.players(table)
    assert (targets, rematch.status) == ({rematch.get_absolute_url()}, Status.PLAYING)
    assert queries.players(rematch) == [*players[1:], players[0]]


def test_the_lobby_puts_your_move_first_and_lists_only_listed_tables(
    client_of, edition, members, django_assert_max_num_queries
):
    mine = started_table(edition, members[:3])
    me = mine.seating[0].user
    waiting = waiting_table(edition, [me], size=3)
    listed = [waiting_table(edition, members[4:6], size=3, is_listed=True)]
    client = client_of(me)
    with CaptureQueriesContext(connection) as of_one:
        client.get(reverse("games:lobby"))
    listed += [waiting_table(edition, members[4:6], size=3, is_listed=True) for _ in range(5)]
    waiting_table(edition, members[4:6], size=3)
    with django_assert_max_num_queries(len(of_one)):
        page = client.get(reverse("games:lobby"))
    assert [(each.table, each.is_your_move) for each in page.context["tables"]] == [(mine, True), (waiting, False)]
    assert {each.table for each in page.context["open_tables"]} == set(listed)
    assert queries.open_tables(make_user()) == []


def test_the_rules_are_public_with_their_rulings_marked(client, db):
    assert client.get(reverse("games:rules", args=["photocracy"])).text.count("<strong>Ruling:</strong>") == 7
    assert client.get(reverse("games:rules", args=["chess"])).status_code == 404


def test_the_printed_rules_have_the_rulings_without_their_marks():
    printed = render_to_string(RULES)
    assert "Ruling" not in printed
    assert "seven secret cards. The first storyteller’s seven" in printed


def test_a_guest_need_not_type_their_name_at_the_next_table(client, public_edition, members):
    first, second = (waiting_table(public_edition, members[:1], size=3, allows_guests=True) for _ in range(2))
    client.post(first.get_absolute_url(), {"name": "Test guest"})
    assert 'value="Test guest"' in client.get(second.get_absolute_url()).text
    assert "Test guest" not in Client().get(second.get_absolute_url()).text
