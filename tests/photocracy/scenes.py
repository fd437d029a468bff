"""The states that the site's pages can be in."""

from allauth.account.models import EmailAddress
from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret
from django.test import Client
from django.urls import reverse

from curation.actions.pictures import disqualify, withdraw
from curation.models import Joining, Membership, Phase, Standing
from decks.models import Visibility
from games.actions import hosting, seating
from games.identity import Person
from games.models import Table
from members.models import Policy, User
from members.owner import setup_path
from photocracy.calls import actions
from tests.factories import PASSWORD, make_call, make_edition, make_member, make_picture, make_pictures
from tests.games import tables
from tests.photocracy.world import ROUTES, enrol
from voting import actions as voting

NAME = "Donaudampfschifffahrtsgesellschaft and friends <b>"  # too long for a phone's line


def scenes(world):
    """What the routes' parameters name, in turn: a call in each phase, and tables in each state."""
    users = world.users
    yield {}

    def club_in(phase, **fields):
        club = enrol(make_call(phase, title=NAME, **fields), users)
        pictures = make_pictures(club["photographer"], 4)
        return club, pictures, {"slug": pictures[0].call.slug, "picture_id": pictures[0].pk}

    yield {"slug": enrol(make_call(), users)["member"].call.slug}
    club, pictures, scene = club_in(Phase.SUBMISSIONS, joining=Joining.ANYONE)
    withdraw(pictures[1])
    disqualify(club["curator"], pictures[2], "Not taken on film.")
    yield scene

    club, pictures, scene = club_in(Phase.VOTING)
    yield scene
    round = voting.open_round(club["curator"])
    voting.cast_votes(round, club["member"], {pictures[0].pk: 1})
    yield (scene := scene | {"round_id": round.pk})
    voting.close_round(club["curator"], round)
    yield scene
    voting.publish(club["curator"], round)
    voting.put_in_deck(club["curator"], [*pictures, *make_pictures(club["member"], 96)])
    voting.nominate(club["member"], make_picture(club["member"]))
    voting.comment(club["member"], pictures[0], NAME)
    voting.show(club["curator"], pictures[0])
    yield scene
    actions.begin_printing(club["organiser"], "13 × 18 cm")
    yield scene
    yield {"slug": world.edition.call.slug}

    public = make_edition(100, Visibility.PUBLIC)
    yield {"slug": public.deck.slug}
    players = [users[name] for name in ("member", "curator", "organiser")]
    for game in ("photocracy", "wind-the-film"):
        yield {"slug": game}
        table = Table(edition=public, game_slug=game, size=len(players))
        seating.open_table(table, Person(players[0].pk), "")
        for player in players[1:]:
            tables.act(table, seating.sit, player, "")
        tables.keep_seats(table)
        yield {"table_id": table.pk}
        tables.act(table, hosting.start, players[0])
        yield {"table_id": table.pk}
        tables.play_until(table, table.game.engine.outcome)
        yield {"table_id": table.pk}


def routes_of(scene):
    """Those that a scene can change. The first scene names nothing, and stands for all."""
    return [
        name for name, parameters in ROUTES.items() if name != "health" and (not scene or scene.keys() & parameters)
    ]


def detours(world):
    """The responses with the pages that no plain link leads to."""
    client, user = world.clients["photographer"], world.users["photographer"]
    tables.waiting_table(world.edition, [user], size=3).seats.create(guest="a-guest", given_name=NAME)
    yield Client().get(world.url("games:guest-link", token="a-guest"))
    member = make_member(make_call(), user=user)
    slug, pictures = member.call.slug, [picture.pk for picture in make_pictures(member, 2)]
    yield client.get(world.url("curation:combine", slug=slug), {"picture": pictures})
    Membership.objects.filter(pk=member.pk).update(standing=Standing.REMOVED)
    yield client.get(world.url("curation:my-pictures", slug=slug))
    yield world.clients["owner"].post(world.url("owner:reset-link"))
    yield Client(enforce_csrf_checks=True).post(reverse("account_login"))
    yield Client().get("/", headers={"Host": "no such host"})
    tries = (world.clients["member"].post(reverse("account_change_password")) for _ in range(100))
    yield next(response for response in tries if response.status_code == 429)

    EmailAddress.objects.update_or_create(user=user, email=user.email, defaults={"primary": True, "verified": True})
    client.post(reverse("account_reauthenticate"), {"password": PASSWORD})
    yield client.get(reverse("mfa_activate_totp"))
    TOTP.activate(user, generate_totp_secret())
    RecoveryCodes.activate(user)
    for name in ["index", "view_recovery_codes", "generate_recovery_codes", "deactivate_totp", "reauthenticate"]:
        yield client.get(reverse(f"mfa_{name}"))
    yield Client().post(reverse("account_login"), {"login": user.email, "password": PASSWORD}, follow=True)

    user.authenticator_set.all().delete()
    user.set_unusable_password()
    user.save()
    client.force_login(user)
    yield client.get(reverse("account_set_password"))
    User.objects.update(is_owner=False)
    yield Client().get(setup_path())
    policy = Policy.current()
    policy.signing_up = Policy.SigningUp.INVITED
    policy.save()
    yield Client().get(reverse("account_signup"))
