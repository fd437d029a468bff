from functools import partial

import pytest
from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret
from django.urls import reverse

from members.models import User
from members.owner import setup_path
from photocracy.owner import accounts
from runtime.refusals import Refused
from tests.factories import PASSWORD, make_user
from tests.voting.test_races import together

pytestmark = pytest.mark.django_db


def owners():
    return set(User.objects.filter(is_owner=True, is_active=True))


def act(client, action, person):
    return client.post(reverse(f"owner:{action}", args=[person.pk]))


def test_a_site_is_handed_over_and_never_left_without_an_owner(client_of):
    first, second = make_user(is_owner=True), make_user()
    client = client_of(first)
    assert "needs an owner" in act(client, "dismiss-owner", first).text
    act(client, "name-owner", second)
    assert owners() == {first, second}
    assert "cannot be deleted" in client.post(reverse("delete-account"), {"password": PASSWORD}).text

    act(client, "dismiss-owner", first)
    assert client.get(reverse("owner:site")).status_code == 404
    assert "has stepped down" in second.notifications.first().text
    client.post(reverse("delete-account"), {"password": PASSWORD})
    assert User.objects.filter(deleted_at=None).get() == second
    assert "needs an owner" in act(client_of(second), "dismiss-owner", second).text
    assert (owners(), setup_path()) == ({second}, None)


def test_an_owner_is_never_locked_out(client_of):
    first, second, locked_out = make_user(is_owner=True), make_user(is_owner=True), make_user(is_active=False)
    assert "cannot be an owner" in act(client_of(first), "name-owner", locked_out).text
    assert "cannot be locked out" in client_of(first).post(reverse("owner:account", args=[second.pk]), {"x": ""}).text
    assert set(User.objects.filter(is_owner=True)) == owners() == {first, second}


def test_one_owner_gets_into_anothers_account_only_by_removing_them_in_the_open(client_of):
    client, other = client_of(make_user(is_owner=True)), make_user(is_owner=True)
    TOTP.activate(other, generate_totp_secret())
    assert [act(client, action, other).status_code for action in ("reset-link", "drop-second-factor")] == [409, 409]
    assert other.authenticator_set.exists()
    act(client, "dismiss-owner", other)
    assert "has removed" in other.notifications.get().text
    assert act(client, "reset-link", other).status_code == 200


@pytest.mark.services
@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("whom", ["themselves", "each other"])
def test_two_owners_who_go_at_once_leave_one(whom):
    pair = [make_user(is_owner=True), make_user(is_owner=True)]
    leaving = pair if whom == "themselves" else pair[::-1]
    outcomes = together(*(partial(accounts.dismiss_owner, *each) for each in zip(pair, leaving, strict=True)))
    assert len(owners()) == sum(isinstance(outcome, Refused) for outcome in outcomes) == 1
