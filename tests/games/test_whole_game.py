"""An evening in one room: five people on phones, one of them a guest, and a television."""

import io
import json
import re
from itertools import count

import qrcode
from PIL import Image
from playwright.sync_api import expect

from decks.models import Visibility
from games import queries
from games.engines.records import replay
from games.models import Table
from tests.factories import make_edition, make_user
from tests.games import walk
from tests.games.checks import assert_accessible
from tests.games.tables import fresh, keep_seats, state_of

PHONE = {"viewport": {"width": 360, "height": 640}, "reduced_motion": "reduce"}
GUEST = "<b>Ed</b>"


def overheard(page):
    """Every frame that the page's sockets get from now on."""
    frames = []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(json.loads(frame))))
    return frames


def assert_no_secret(frames, state, seat, sentences):
    """`sentences` has, for each, its round and its writer's seat. Faces and lines come just before their snapshot."""
    since, checked = [], 0
    for frame in frames:
        since.append(frame)
        if frame["type"] != "table" or not (view := frame["view"]) or view["standings"]:
            continue
        *decided, round = state.rounds[: view["rounds"] + 1]
        cards = {state.storyline[0], *(card for each in decided for card in each.shown)}
        cards.update(round.shown if view["phase"] == "choose" else ())
        if seat is not None and (seat or decided):
            cards.update(card for each in [*decided, round] for card in [*each.hands[seat], each.played[seat]])
        won = {(number, each.owner) for number, each in enumerate(decided)}
        sent, since = json.dumps(since), []
        assert set(re.findall(r'"(c\d+)"', sent)) <= cards
        assert all(sentences[text] in won or sentences[text][1] == seat for text in re.findall(r"Line \d+\.", sent))
        assert view["played"] in {None, None if seat is None else round.played[seat]}
        assert view["vote"] in {None, None if seat is None else round.votes[seat]}
        checked += 1
    assert checked > 4 * len(state.rounds)


def test_five_phones_and_a_tv_tell_a_story_across_a_restart_and_no_secret_leaks(page_of, site):
    deck = make_edition(visibility=Visibility.PUBLIC).deck
    phones = {name: page_of(make_user(name), **PHONE) for name in ["Ada", "Bo", "Cy", "Di"]} | {GUEST: page_of(**PHONE)}
    host, guest, tv = (
        phones["Ada"],
        phones[GUEST],
        page_of(viewport={"width": 1280, "height": 720}, reduced_motion="reduce"),
    )
    frames = {page: overheard(page) for page in [*phones.values(), tv]}

    url = walk.open_table(host, deck.slug, 3)
    host.get_by_role("button", name="Add seats for bots").click()
    expect(host.get_by_role("heading", name="4 seats are free")).to_be_visible()
    tv.goto(f"{url}screen/")
    for name in ["Bo", "Cy", "Di"]:
        walk.take_seat(phones[name], url, "HP5")
    code = tv.request.get(tv.get_by_alt_text("A QR code").get_attribute("src")).body()
    assert Image.open(io.BytesIO(code)).tobytes() == qrcode.make(f"{url}#hand", box_size=12).tobytes()
    walk.take_seat(guest, f"{url}#hand", "portra 400", name=GUEST)
    walk.say(guest, "<i>Good light</i> to all")
    expect(host.get_by_role("button", name="Chat")).to_contain_text("1")
    expect(walk.open_panel(host, "Chat").get_by_role("log")).to_have_text(f"{GUEST} <i>Good light</i> to all")
    host.keyboard.press("Escape")
    assert_accessible(host)
    walk.start(host)
    table = keep_seats(Table.objects.get())
    pages = [phones[seat.name] for seat in table.seating]

    sentences, numbers = {}, count()
    unchecked = {"Which of your cards", "Pick the strip", "card continues"}

    def write_and_look(page, heading):
        if "Which of your cards" in heading:
            sentences[text := f"Line {next(numbers)}."] = len(state_of(table).rounds), pages.index(page)
            page.get_by_label("A sentence to go with your card").fill(text)
        if page is host and (steps := {words for words in unchecked if words in heading}):
            assert_accessible(host)
            unchecked.difference_update(steps)

    pages[0].get_by_role("button", name="Use these shapes").click()
    pages[0].get_by_label("The opening line").fill("It began on a Tuesday.")
    pages[0].get_by_role("button", name="Tell").click()
    expect(tv.get_by_role("blockquote")).to_have_text("It began on a Tuesday.")
    expect(guest.get_by_role("region", name="The storyline")).to_be_hidden()

    walk.play_until(pages, lambda: state_of(table).rounds, write_and_look)
    [first] = state_of(table).rounds
    expect(tv.get_by_role("blockquote")).to_have_text(queries.story_words(fresh(table)).lines[first.winner])
    expect(tv.get_by_text(f"Photograph by {queries.cards(table)[first.winner].photographer}")).to_be_visible()
    assert_accessible(tv)

    walk.play_until(pages, lambda: sum(map(bool, state_of(table).played)) == 2, write_and_look)
    site.kill()
    expect(host.get_by_text("Reconnecting")).to_be_visible()
    site.start()
    for page in frames:
        expect(page.get_by_text("Reconnecting")).to_be_hidden()
    keep_seats(table)
    walk.play_to_the_end(pages, write_and_look)
    assert not unchecked

    state = state_of(table)
    winner = pages[state.ranking[0]]
    winner.get_by_label("The story’s title").fill("<u>The Last Train</u>")
    winner.get_by_role("button", name="Save the title").click()
    expect(tv.get_by_role("heading", name="<u>The Last Train</u>")).to_be_visible()
    assert_accessible(winner)

    record = guest.request.get(f"{url}record.json")
    by_writer = {place: text for text, place in sentences.items()}
    told = [by_writer[number, round.owner] for number, round in enumerate(state.rounds) if round.winner]
    assert list(record.json()["lines"].values()) == ["It began on a Tuesday.", *told]
    expect(tv.get_by_text(told[-1])).to_be_visible()
    name = record.json()["players"][replay(record.body())["ranking"][0]]
    expect(tv.get_by_role("heading", name=f"{name} wins!")).to_be_visible()
    assert not table.moves.filter(by_bot=True).exists()
    assert {seat.roll for seat in table.seating if seat.guest} == {"Kodak Portra 400"}
    for seat, page in [*enumerate(pages), (None, tv)]:
        assert_no_secret(frames[page], state, seat, sentences)

    host.get_by_role("button", name="Play again").click()
    guest.get_by_role("button", name="Join the rematch").click()
    expect(guest.get_by_role("checkbox", name="show only my hand")).to_be_checked()
