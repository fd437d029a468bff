"""The links that stand in for mail: the one that creates the owner, and those that the owner makes for members."""

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from members.models import User


def setup_path() -> str | None:
    """It works until the site has an owner, and a site never loses its last one."""
    return None if has_owner() else reverse("members:setup", args=[_setup_token()])


def is_setup_token(token: str) -> bool:
    return constant_time_compare(token, _setup_token()) and not has_owner()


def reset_path(user: User) -> str:
    """The link that allauth would have mailed."""
    key = default_token_generator.make_token(user)
    return reverse("account_reset_password_from_key", kwargs={"uidb36": user_pk_to_url_str(user), "key": key})


def has_owner() -> bool:
    return User.objects.filter(is_owner=True).exists()


def _setup_token() -> str:
    return salted_hmac("members.setup", "owner", algorithm="sha256").hexdigest()[:32]
