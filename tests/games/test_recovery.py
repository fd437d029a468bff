"""What goes wrong at real tables, in Chromium."""

import json
import re
from functools import partial

from django.utils import timezone
from playwright.sync_api import expect

from games import queries
from games.actions import playing
from games.clocks import GRACE
from games.models import Move, Status
from tests.games import walk
from tests.games.tables import act, fresh, keep_seats, move, play_to, started_table, state_of
from tests.programs import wait_until

PHASES = ["shapes", "hand_in", "choose", "pick"]
BEHIND = "No connection, so this may be behind"


def open_at(page_of, table, number, **options):
    page = page_of(table.seating[number].user, reduced_motion="reduce", **options)
    page.goto(table.get_absolute_url())
    expect(page.get_by_role("list", name="Players")).to_contain_text("you")
    return page


def make_a_move(page, table):
    before = fresh(table).move_count
    walk.play_until([page], lambda: fresh(table).move_count > before)


def test_killing_the_server_in_each_phase_loses_nothing_and_the_pages_carry_on(site, page_of, edition, members):
    table = keep_seats(started_table(edition, members[:3]))
    pages = [open_at(page_of, table, number) for number in range(3)]
    for phase in PHASES:
        make_a_move(pages[fresh(table).to_move[0]], table)
        acknowledged = list(table.moves.order_by("number").values_list("data", flat=True))
        site.kill()
        for page in pages:
            expect(page.get_by_text(BEHIND)).to_be_visible()
        assert list(table.moves.order_by("number").values_list("data", flat=True)) == acknowledged
        if phase != "pick":
            play_to(table, PHASES[PHASES.index(phase) + 1])  # the pages have something to catch up on
        keep_seats(table)
        site.start()
        for page in pages:
            expect(page.get_by_text(BEHIND)).to_be_hidden()
    walk.play_to_the_end(pages)
    assert fresh(table).status is Status.FINISHED


def test_each_seat_reloads_in_each_phase_with_the_others_offline_and_sees_no_secret(page_of, edition, members):
    table = started_table(edition, members[:3])
    pages = {
        number: page_of(user, reduced_motion="reduce")
        for number, user in [*enumerate(s.user for s in table.seating), (None, members[5])]
    }
    heard = {number: [] for number in pages}
    for number, page in pages.items():
        page.on(
            "websocket", lambda socket, log=heard[number]: socket.on("framereceived", lambda frame: log.append(frame))
        )
        page.on("request", lambda request, log=heard[number]: log.append(request.url))
    pictures = {str(card.pk): name for name, card in queries.cards(table).items()}

    for phase in PHASES:
        asked = play_to(table, phase).to_move
        for number in sorted(pages, key=asked.__contains__):  # the phase ends with the last of these
            page, state = pages[number], state_of(keep_seats(table))
            heard[number] += [page.goto(table.get_absolute_url()).text(), page.reload().text()]
            expect(page.get_by_role("list", name="Players")).to_contain_text("7 cards" if phase == "shapes" else "card")
            if not state.ranking:
                known = {*state.storyline, *state.shown}
                known |= {*state.hands[number], state.played[number]} if number else set()
                everything = " ".join([*heard[number], page.content()])
                assert {
                    *re.findall(r'"(c\d+)"', everything),
                    *(pictures[pk] for pk in pictures if pk in everything),
                } <= known
            if number in asked:
                make_a_move(page, table)
            page.goto("about:blank")
    assert play_to(table, "over").status is Status.FINISHED


def test_a_move_whose_request_and_then_reply_are_dropped_shows_as_pending_and_applies_once(page_of, edition, members):
    table = keep_seats(play_to(started_table(edition, members[:3]), "hand_in"))
    page, sent, network = page_of(table.seating[1].user), [], {"up": False, "down": True}

    def carry(browser):
        server = browser.connect_to_server()
        browser.on_message(lambda message: (sent.append(message), network["up"] and server.send(message)))
        server.on_message(lambda frame: network["down"] and browser.send(frame))

    page.route_web_socket(re.compile("/socket/$"), carry)
    page.goto(table.get_absolute_url())
    page.get_by_role("radio").nth(2).check()
    page.get_by_role("button", name="Hand in").click()
    expect(page.get_by_text("Sending your move")).to_be_visible()
    assert fresh(table).move_count == 1

    network.update(up=True, down=False)
    wait_until(lambda: page.wait_for_timeout(50) or fresh(table).move_count == 2)
    page.wait_for_timeout(200)
    expect(page.get_by_text("Sending your move")).to_be_visible()

    network.update(down=True)
    repeats = len(sent)
    wait_until(lambda: page.wait_for_timeout(50) or len(sent) > repeats)
    expect(page.get_by_role("heading", name="Waiting for")).to_be_visible()
    assert (len(set(sent)), table.moves.filter(key=json.loads(sent[0])["id"]).count(), Move.objects.count()) == (
        1,
        1,
        2,
    )
    expect(page.locator(".toasts")).to_be_empty()


def test_a_suspended_tab_says_that_it_is_behind_and_catches_up(page_of, edition, members):
    table = keep_seats(play_to(started_table(edition, members[:3]), "hand_in"))
    page, dead, routes = page_of(table.seating[0].user), [], []

    def carry(browser):
        routes.append(browser)
        browser.connect_to_server().on_message(lambda frame: browser in dead or browser.send(frame))

    page.clock.install()
    page.route_web_socket(re.compile("/socket/$"), carry)
    page.goto(table.get_absolute_url())
    expect(page.get_by_role("heading", name="Open the story")).to_be_visible()
    dead.append(routes[0])  # as after sleep: the connection is gone, and the browser has not been told
    play_to(table, "choose")

    page.clock.pause_at(page.evaluate("Date.now() + 60000") / 1000)
    expect(page.get_by_text(BEHIND)).to_be_visible()
    page.clock.resume()

    expect(page.get_by_role("heading", name="Pick the strip")).to_be_visible()
    expect(page.get_by_text(BEHIND)).to_be_hidden()


def test_play_goes_on_when_one_player_leaves_and_another_just_vanishes(page_of, edition, members):
    table = started_table(edition, members[:3])
    leaves, stays = open_at(page_of, table, 0), open_at(page_of, table, 1)
    walk.open_panel(leaves, "This table").get_by_role("button", name="Leave the table").click()
    expect(stays.get_by_role("list", name="Players")).to_contain_text("away: a bot stands in")
    table.seats.filter(number=2).update(seen_at=timezone.now() - 2 * GRACE)
    stays.reload()

    walk.play_until([stays], lambda: len(state_of(table).rounds) >= 2)

    assert set(table.moves.filter(by_bot=True).values_list("seat", flat=True)) == {0, 2}
    leaves.goto(table.get_absolute_url())
    expect(stays.get_by_text("away: a bot stands in")).to_have_count(1)


def test_a_round_by_keyboard_with_a_line_while_names_change(page_of, edition, members):
    table = keep_seats(play_to(started_table(edition, members[:3]), "hand_in"))
    page, hand = open_at(page_of, table, 1), state_of(table).hands[1]
    type(members[0]).objects.update(display_name="Sam")
    page.reload()
    expect(page.get_by_role("list", name="Players")).to_contain_text("Sam (3)")
    expect(page.get_by_text("A winning sentence is read out")).to_be_visible()

    page.get_by_role("radio").first.focus()
    for key in ["ArrowRight", "ArrowRight", "Enter"]:
        page.keyboard.press(key)
    expect(page.get_by_role("heading", name="Waiting for Sam")).to_be_focused()
    assert state_of(table).played[1] == hand[2]

    table = move(table, 2)
    vote = partial(act, table, playing.make_move, turn=2, move={"kind": "choose", "card": hand[2]}, key="vote")
    vote(table.seating[0].user), vote(table.seating[2].user)
    page.get_by_role("radio", name="your card").focus()
    for key in ["Space", "Enter"]:
        page.keyboard.press(key)
    expect(page.get_by_text("Your card won, so you draw nothing.")).to_be_visible()
    page.get_by_role("button", name="Add a line").press("Enter")
    page.keyboard.type("<i>Then it rained.</i>\n")
    expect(page.get_by_role("region", name="The storyline")).to_contain_text("<i>Then it rained.</i>")
