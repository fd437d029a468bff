"""No page makes more queries because there is more to show."""

from django.core.cache import cache
from django.db import connection, reset_queries
from django.test.utils import CaptureQueriesContext

from curation.models import Call, Joining, Phase
from decks.models import Visibility
from members.notifications import notify
from photocracy import events
from tests.factories import make_call, make_edition, make_member, make_picture, make_user
from tests.games.tables import waiting_table
from tests.photocracy.scenes import routes_of, scenes
from tests.photocracy.world import make_world
from voting import actions as voting
from voting.queries.board import has_board
from voting.queries.rounds import open_round


def grow_the_site(world):
    """With other people's calls: the home page does work out a next step for each of the reader's own."""
    users = list(world.users.values())
    for phase in (Phase.SUBMISSIONS, Phase.VOTING, Phase.DISCUSSION):
        make_picture(make_member(make_call(phase, joining=Joining.ANYONE)))
    make_edition(2, Visibility.PUBLIC)
    waiting_table(world.edition, [world.users["organiser"]], size=3)
    notify(users, events.OWNER_STEPPED_DOWN(owner=make_user()), "/")


def grow_a_call(world, scene):
    call = Call.objects.filter(slug=scene.get("slug")).first()
    if call is None or call.phase in {Phase.PRINTING, Phase.FINAL}:
        return
    own, curator = (call.memberships.get(user=world.users[role]) for role in ("photographer", "curator"))
    newcomer = make_member(call)
    pictures = [make_picture(who, f"Film {newcomer.pk}") for who in (newcomer, newcomer, own)]
    if round := open_round(call):
        voting.cast_votes(round, own, {picture.pk: 1 for picture in pictures[:2]})
    elif has_board(call):
        voting.put_in_deck(curator, pictures[:1])
        voting.nominate(own, pictures[1])
        voting.comment(newcomer, call.pictures.filter(pk=scene.get("picture_id")).first() or pictures[1], "A remark")


def count_queries(world, scene):
    counts = {}
    for name in routes_of(scene):
        for role in ("photographer", "organiser", "owner"):
            client, url = world.clients[role], world.url(name, **scene)
            if client.get(url).status_code == 200:  # which also does what only a first visit does
                cache.clear()
                reset_queries()
                with CaptureQueriesContext(connection) as queries:
                    client.get(url)
                counts[name, role] = len(queries)
    return counts


def test_no_page_makes_more_queries_on_a_fuller_site(db):
    world, grown, counted = make_world(), [], set()
    for scene in scenes(world):
        if scene and "picture_id" not in scene:
            continue
        counts = []
        for _ in range(2):
            grow_a_call(world, scene) if scene else grow_the_site(world)
            counts.append(count_queries(world, scene))
        fewer, more = counts
        grown += [f"{page}: {fewer[page]}, then {more[page]}" for page in fewer if more.get(page, 0) > fewer[page]]
        counted |= {name for name, _role in fewer}
    assert not grown, "\n".join(grown)
    assert {"home", "voting:board", "voting:preview", "curation:pictures", "owner:accounts", "decks:decks"} <= counted
