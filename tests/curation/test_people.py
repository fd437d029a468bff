import pytest
from django.urls import reverse

from curation.models import Call, Joining, Membership, Role
from members.models import Policy
from tests.factories import PASSWORD, make_call, make_member, make_picture, make_user

pytestmark = pytest.mark.django_db


@pytest.fixture
def call():
    return make_call()


@pytest.fixture
def organiser(call):
    return make_member(call, Role.ORGANISER)


def invitation(call):
    return reverse("curation:invitation", args=[Call.objects.get(pk=call.pk).invitation])


def about(name, member):
    return reverse(name, args=[member.call.slug, member.pk])


def is_in(call, user):
    return call.memberships.active().filter(user=user).exists()


def test_an_invitation_joins_on_a_click_and_not_on_a_visit(call, client, client_of):
    assert call.title in client.get(invitation(call)).text
    user = make_user()
    client_of(user).get(invitation(call))
    assert not is_in(call, user)
    for _ in range(2):
        client_of(user).post(invitation(call))
    assert Membership.objects.get(user=user).role == Role.MEMBER


def test_a_revoked_or_replaced_invitation_is_dead(call, organiser, client_of):
    old, user = invitation(call), make_user()
    for action in ("revoke-invitation", "renew-invitation"):
        client_of(organiser).post(reverse(f"curation:{action}", args=[call.slug]))
        assert client_of(user).post(old).status_code == 404
    client_of(user).post(invitation(call))
    assert is_in(call, user)


def test_only_organisers_see_the_invitation(call, organiser, client_of):
    for page in (call.get_absolute_url(), reverse("curation:people", args=[call.slug])):
        assert call.invitation in client_of(organiser).get(page).text
        assert call.invitation not in client_of(make_member(call, Role.CURATOR)).get(page).text


@pytest.mark.parametrize(("joining", "joins"), [(Joining.ANYONE, True), (Joining.INVITATION, False)])
def test_only_an_open_call_is_listed_and_joined_without_a_link(client_of, joining, joins):
    call, user = make_call(joining=joining), make_user()
    client = client_of(user)
    assert (call.title in client.get("/").text) is joins
    assert (call.title in client.get(call.get_absolute_url()).text) is joins
    client.post(reverse("curation:join", args=[call.slug]))
    assert is_in(call, user) is joins


def test_an_organiser_appoints_and_a_curator_cannot(call, organiser, client_of):
    member = make_member(call)
    client_of(organiser).post(about("curation:appoint", member), {"role": Role.CURATOR.value})
    assert client_of(member).post(about("curation:appoint", member), {"role": Role.ORGANISER.value}).status_code == 403
    assert client_of(organiser).post(about("curation:appoint", member), {"role": "king"}).status_code == 409
    member.refresh_from_db()
    assert member.role == Role.CURATOR
    assert "the role of curator" in client_of(member).get(reverse("curation:log", args=[call.slug])).text


def test_an_organiser_has_no_say_in_another_call(organiser, client_of):
    outsider = make_member(make_call())
    url = reverse("remove-member", args=[organiser.call.slug, outsider.pk])
    assert client_of(organiser).post(url).status_code == 404


def test_the_last_organiser_hands_over_first(call, organiser, client_of):
    client = client_of(organiser)
    assert "needs an organiser" in client.post(about("curation:appoint", organiser), {"role": Role.MEMBER.value}).text
    assert "needs an organiser" in client.post(about("remove-member", organiser)).text
    make_member(call, Role.ORGANISER)
    client.post(about("remove-member", organiser))
    assert not is_in(call, organiser.user)


def test_a_removed_member_loses_access_and_role_and_may_return(call, organiser, client_of):
    curator = make_member(call, Role.CURATOR)
    picture = make_picture(curator)
    client_of(organiser).post(about("remove-member", curator))
    assert client_of(curator).get(picture.url("small")).status_code == 404
    client_of(curator).post(invitation(call))
    assert call.memberships.active().get(user=curator.user).role == Role.MEMBER


def test_a_ban_holds_until_it_is_lifted(call, organiser, client_of):
    member = make_member(call)
    client_of(organiser).post(about("remove-member", member), {"ban": ""})
    assert "banned" in client_of(member).post(invitation(call)).text
    client_of(organiser).post(about("curation:lift-ban", member))
    client_of(member).post(invitation(call))
    assert is_in(call, member.user)


@pytest.mark.parametrize("is_open", [False, True])
def test_a_strangers_click_holds_while_they_sign_up(client, is_open):
    call = make_call(joining=Joining.ANYONE if is_open else Joining.INVITATION)
    if is_open:
        policy = Policy.current()
        policy.signing_up = Policy.SigningUp.ANYONE
        policy.save()
    url = reverse("curation:join", args=[call.slug]) if is_open else invitation(call)
    form = client.post(url, {"sign_up": ""}, follow=True)
    assert f"Then you join “{call}”" in form.text
    newcomer = {"display_name": "Test newcomer", "email": "new@example.org", "password1": PASSWORD, "next": url}
    assert "Welcome to the call" in client.post(reverse("account_signup"), newcomer, follow=True).text
    assert call.memberships.get().user.email == "new@example.org"


def test_a_click_on_one_invitation_joins_no_other_call(call, client):
    client.post(invitation(make_call()))
    client.force_login(make_user())
    assert "Join this call" in client.get(invitation(call)).text
    assert not Membership.objects.exists()


@pytest.mark.parametrize(("site_url", "warns"), [("", True), ("https://club.example.org", False)])
def test_a_link_that_nobody_else_can_follow_says_so(call, organiser, client_of, settings, site_url, warns):
    settings.SITE_URL = site_url
    page = client_of(organiser).get(call.get_absolute_url(), headers={"Host": "localhost"}).text
    assert f'value="{site_url or "http://localhost"}{invitation(call)}"' in page
    assert ("on this computer only" in page) is warns


def test_a_member_hears_of_a_higher_role(call, organiser, client_of):
    member = make_member(call)
    for role in (Role.CURATOR, Role.CURATOR, Role.MEMBER):
        client_of(organiser).post(about("curation:appoint", member), {"role": role.value})
    assert "You are now a curator" in member.user.notifications.get().text


def test_anybody_but_the_last_organiser_can_leave(call, organiser, client_of):
    member = make_member(call)
    picture = make_picture(member)
    assert "needs an organiser" in client_of(organiser).post(call.get_absolute_url(), {"leave": ""}).text
    client_of(member).post(call.get_absolute_url(), {"leave": ""})
    assert (is_in(call, organiser.user), is_in(call, member.user)) == (True, False)
    assert picture in call.pictures.submitted()


@pytest.mark.parametrize("leaves", [False, True])
def test_a_former_photographer_is_led_once_to_the_pictures_that_stay(call, organiser, client_of, leaves):
    photographer, other = make_member(call), make_member(call)
    make_picture(photographer)
    for member in (photographer, other):
        if leaves:
            client_of(member).post(call.get_absolute_url(), {"leave": ""})
        client_of(organiser).post(about("remove-member", member))
    notice = photographer.user.notifications.get()
    assert "until you withdraw them" in notice.text
    assert "Withdraw" in client_of(photographer).get(notice.path).text
    assert not other.user.notifications.exists()


def test_an_old_page_neither_lifts_a_ban_nor_ends_a_newer_link(call, organiser, client_of):
    member, client = make_member(call), client_of(organiser)
    for fields in ({"ban": ""}, {"ban": ""}, {}):
        client.post(about("remove-member", member), fields)
    assert (Membership.objects.get(pk=member.pk).standing, call.log.count()) == ("banned", 1)
    for action, replaces in {"renew-invitation": "", "revoke-invitation": "an-earlier-one"}.items():
        assert client.post(reverse(f"curation:{action}", args=[call.slug]), {"replaces": replaces}).status_code == 409
    assert Call.objects.get().invitation == call.invitation
