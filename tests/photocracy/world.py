"""Every route of the site, and one of everything that a route can name, with a client for each role."""

from types import SimpleNamespace

from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from curation.models import Phase, Role, Submission
from decks.actions import drafts, publish
from decks.models import Deck, Export, Import, State, Visibility
from games.actions import sharing
from games.identity import GUEST
from members.models import Identity
from runtime import files
from tests.factories import image_bytes, layer_of, make_call, make_member, make_picture, make_pictures, make_user
from tests.games.tables import finish, started_table, state_of
from voting import actions as voting

ROLES = {"member": Role.MEMBER, "photographer": Role.MEMBER, "curator": Role.CURATOR, "organiser": Role.ORGANISER}


def routes(patterns, namespace="", parameters=()):
    for pattern in patterns:
        own = (*parameters, *pattern.pattern.regex.groupindex)
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, f"{pattern.namespace}:" if pattern.namespace else namespace, own)
        else:
            yield f"{namespace}{pattern.name}", own


ROUTES = dict(routes(get_resolver().url_patterns))


def enrol(call, users):
    return {name: make_member(call, role, users[name]) for name, role in ROLES.items()}


def make_world():
    users = {name: make_user() for name in [*ROLES, "outsider"]} | {"owner": make_user(is_owner=True)}
    make_member(make_call(), Role.ORGANISER, users["outsider"])
    call, finished = make_call(Phase.VOTING), make_call(Phase.FINAL)
    club, founders = enrol(call, users), enrol(finished, users)

    photographer = club["photographer"]
    picture = make_picture(photographer)
    round = voting.open_round(club["curator"], is_open_to_audit=True)
    voting.close_round(club["curator"], round)
    voting.publish(club["curator"], round)
    file = {"file_name": "scan.jpg", "size": 9, "sender": photographer.user, "owner": photographer.user}
    upload = Submission.objects.create(photographer=photographer, uploader=photographer, **file)
    order = Import.objects.create(user=users["photographer"], state=State.RECEIVING)

    deck = Deck(title="Private deck", visibility=Visibility.CALL, invitation="to-the-deck")
    edition = publish(deck, finished, make_pictures(founders["photographer"], 64))
    export = Export.objects.create(edition=edition, format="archive", state=State.DONE, is_shared=True)
    files.write(export.file, b"an archive")
    identity = Identity.objects.create(
        imprint="A club", privacy="A notice", logo=image_bytes(1, "PNG"), logo_version="a"
    )
    table = finish(started_table(edition, [users[name] for name in ("member", "curator", "organiser")]))
    table.remarks.create(card=table.game.engine.story(state_of(table))[0], text="Once upon a time")
    sharing.share(table, users["member"], table.seats.get(user=users["member"]))
    values = {
        "member_id": club["member"].pk,
        "user_id": users["organiser"].pk,
        "picture_id": picture.pk,
        "image_id": picture.image_id,
        "frame_id": picture.image.frame_id,
        "scan_id": layer_of(picture).scan_id,
        "roll_id": picture.image.frame.roll_id,
        "upload_id": upload.pk,
        "round_id": round.pk,
        "comment_id": voting.comment(photographer, picture, "A comment").pk,
        "card_id": drafts.begin_corrections(deck).cards.first().pk,
        "export_id": export.pk,
        "import_id": order.pk,
        "file_id": order.uploads.create(**file).pk,
        "table_id": table.pk,
        "token": call.invitation,
        "slug": call.slug,
        "size": "small",
        "colour": identity.accent[1:],
        "version": identity.logo_version,
        "format": "archive",
        **dict.fromkeys(["number", "card_number", "move_id", "job_id", "uidb36", "key"], 1),
    }

    def url(name, **instead):
        names_a_deck = name.startswith("decks:") or name in {
            "next-call",
            "delete-deck",
            "archive-deck",
            "games:new-table",
        }
        names_a_deck |= name in {"owner:hide-deck", "owner:appoint-to-deck", "owner:take-deck-down"}
        particular = {"slug": deck.slug} if names_a_deck else {}
        particular |= {
            "games:rules": {"slug": "photocracy"},
            "decks:invitation": {"token": deck.invitation},
            "games:card": {"card_id": edition.cards.first().pk},
            "games:photographer": {"card_id": edition.cards.first().pk},
            "games:stories": {"slug": deck.slug},
            "decks:rendition": {"card_id": edition.cards.first().pk},
        }.get(name, {})
        return reverse(name, kwargs={key: (values | particular | instead)[key] for key in ROUTES[name]})

    clients = {name: Client() for name in [*users, "stranger", "guest"]}
    for name, user in users.items():
        clients[name].force_login(user)
    session = clients["guest"].session
    session[GUEST] = "a-guest-at-another-table"
    session.save()
    return SimpleNamespace(url=url, clients=clients, values=values, users=users, edition=edition)
