"""A table's pages keep up with stand-ins, vanished hosts and rematches."""

from django.urls import reverse
from playwright.sync_api import expect

from games import positions
from games.actions import hosting, playing, seating
from games.identity import Person
from games.models import Pace
from tests.games.tables import (
    act,
    finish,
    fresh,
    keep_seats,
    let_time_pass,
    move,
    play_again,
    play_to,
    started_table,
    state_of,
    vanish,
)
from tests.games.walk import open_panel


def let_a_bot_move(table):
    let_time_pass(table, days=2)
    playing.move_bots.run(str(table.pk))
    return fresh(table)


def test_a_player_is_told_that_a_bot_picked_for_them(page_of, edition, members):
    table = play_to(started_table(edition, members[:3], pace=Pace.DAILY), "choose")
    state = state_of(table)
    for number in [0, 1]:  # with the storyteller's strip to break a tie, seat 1's card wins
        choice = {"kind": "choose", "card": state.played[1]}
        act(table, playing.make_move, table.seating[number].user, 2, choice, "key")
    table = let_a_bot_move(table)
    playing.move_bots.run(str(table.pk))  # and hands in for the next round
    absent, present = (page_of(table.seating[number].user) for number in [2, 1])
    for page in [absent, present]:
        page.goto(table.get_absolute_url())
    open_panel(absent, "This table").get_by_role("button", name="See the last round again").click()
    expect(absent.locator("#actions")).to_contain_text("bot picked")
    expect(absent.get_by_text("You picked")).to_be_hidden()
    expect(absent.get_by_text("A bot made your last move")).to_be_visible()
    expect(present.locator("#actions")).to_contain_text("Your card won")
    expect(present.get_by_text("A bot made your last move")).to_be_hidden()


def test_a_bots_moves_are_told_to_their_seat_alone_and_in_the_replay(socket_of, client_of, edition, members, game):
    table = started_table(edition, members[:3], game=game, pace=Pace.DAILY)
    if game == "photocracy":
        table = move(move(table, 0), 1)  # choosing shapes is no step of the replay
    [number], turn = table.to_move, table.game.engine.turn(state_of(table))
    absent, other = table.seating[number].user, table.seating[number - 1].user
    table = let_a_bot_move(table)
    told = [socket_of(table, user).until(bool) for user in [absent, other]]
    assert [(each["bot_turns"][:1], each["bot_moved_last"]) for each in told] == [([turn], True), ([], False)]

    finish(table)
    positions._recent.clear()

    steps = [client_of(other).get(reverse("games:replay", args=[table.pk]), {"step": step}).text for step in [1, 2]]
    assert [f"A bot stood in for {absent}." in step for step in steps] == [True, False]


def test_the_tv_follows_a_rematch_whose_offer_ends_with_it_and_a_player_takes_charge(page_of, edition, members, game):
    ada, bo = members[:2]
    table = finish(started_table(edition, [ada, bo], size=3, game=game))
    tv, page = page_of(ada), page_of(bo)
    tv.goto(reverse("games:screen", args=[table.pk]))
    page.goto(table.get_absolute_url())
    expect(page.get_by_role("button", name="Play again")).to_be_visible()

    called_off = play_again(table, ada)
    expect(page.get_by_role("button", name="Join the rematch")).to_be_visible()
    expect(tv).to_have_url(reverse("games:screen", args=[called_off.pk]))
    act(called_off, seating.leave, ada)
    expect(page.get_by_role("button", name="Play again")).to_be_visible()

    rematch = play_again(table, ada)
    page.get_by_role("button", name="Join the rematch").click()
    expect(page).to_have_url(rematch.get_absolute_url())
    expect(tv).to_have_url(reverse("games:screen", args=[rematch.pk]))

    vanish(rematch, ada)
    page.reload()
    expect(page.get_by_text("The host is away, so you are in charge")).to_be_visible()
    open_panel(page, "This table").get_by_role("button", name="End the table").click()
    expect(page.get_by_role("button", name="End the table")).to_be_hidden()
    page.goto(table.get_absolute_url())
    expect(page.get_by_role("button", name="Play again")).to_be_visible()


def test_a_newcomer_to_a_running_game_is_asked_for_no_roll(page_of, edition, members):
    table = keep_seats(started_table(edition, members[:3]))
    act(table, hosting.replace_player, members[0], table.seat_of(Person(members[1].pk)).pk, offer=True)
    page = page_of(members[3])
    page.goto(table.get_absolute_url())
    expect(page.get_by_text("the roll that it has invested")).to_be_visible()
    expect(page.get_by_label("The roll of film that you invest")).to_be_hidden()
    page.get_by_role("button", name="Take a seat").click()
    expect(page.get_by_role("list", name="Players")).to_contain_text("you")
    assert fresh(table).seat_of(Person(members[3].pk)).roll == "Roll of Bo"
