from typing import Any, ClassVar

from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.utils.translation import get_language_info
from django.utils.translation import gettext_lazy as _

from members.identity.accent import SAFELIGHT
from runtime.events import Recorded


def languages() -> list[tuple[str, str]]:
    """Each by its own name."""
    return [(code, get_language_info(code[:2])["name_local"].capitalize()) for code, _name in settings.LANGUAGES]


class UserManager(BaseUserManager["User"]):
    def create_user(self, email: str, password: str | None = None, **fields: Any) -> "User":
        user = self.model(email=email.lower(), **fields)
        user.set_password(password)
        user.save()
        return user

    def create_superuser(self, email: str, password: str | None = None, **fields: Any) -> "User":
        return self.create_user(email, password, is_owner=True, **fields)


class User(AbstractBaseUser):
    email = models.EmailField(_("email"), unique=True)
    display_name = models.CharField(_("display name"), max_length=80)
    time_zone = models.CharField(_("time zone"), max_length=64, default="UTC")
    language = models.CharField(_("language"), max_length=10, choices=languages, blank=True)  # blank: the browser's
    browser_language = models.CharField(max_length=10, blank=True)  # at their last sign-in, for mails
    is_owner = models.BooleanField(default=False)
    is_active = models.BooleanField(default=True)
    joined_at = models.DateTimeField(auto_now_add=True)
    deleted_at = models.DateTimeField(null=True)  # the row stays, emptied, for the votes that were counted
    opens_calls = models.BooleanField(_("may open calls"), default=False)  # where the policy does not let everybody
    quota_gb = models.PositiveIntegerField(_("own quota, in GB"), null=True, blank=True)
    notified_on_site = models.BooleanField(_("notify me on this site"), default=True)
    notified_by_mail = models.BooleanField(_("notify me by mail"), default=True)

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = EMAIL_FIELD = "email"
    REQUIRED_FIELDS = ["display_name"]

    def __str__(self) -> str:
        return self.display_name


class Policy(models.Model):
    """The owner's choices for the whole site. There is one row at most."""

    class SigningUp(models.TextChoices):
        INVITED = "invited", _("People with an invitation link to a call or a deck")
        ANYONE = "anyone", _("Anyone who finds the site")
        NOBODY = "nobody", _("Nobody")

    class Opening(models.TextChoices):
        CHOSEN = "chosen", _("Owners, and members whom they choose")
        EVERYBODY = "everybody", _("Every member")

    signing_up = models.CharField(_("who may sign up"), max_length=10, choices=SigningUp, default=SigningUp.INVITED)
    opening_calls = models.CharField(_("who may open a call"), max_length=10, choices=Opening, default=Opening.CHOSEN)
    # About twenty rolls of 16-bit scans. It is the disk's reserve, not this, that keeps the site working.
    quota_gb = models.PositiveIntegerField(_("storage for each member's scans, in GB"), default=100)

    def __str__(self) -> str:
        return "The site's policy"

    @classmethod
    def current(cls) -> "Policy":
        return cls.objects.first() or cls(pk=1)


class Identity(models.Model):
    """What makes the site a club's own. There is one row at most."""

    name = models.CharField(_("the site's name"), max_length=40, default="Photocracy")
    accent = models.CharField(_("accent colour"), max_length=7, default=SAFELIGHT)
    logo = models.BinaryField(default=b"")  # a small PNG
    logo_version = models.CharField(max_length=16, blank=True)  # in its URL, so that browsers may keep it
    imprint = models.TextField(_("imprint"), max_length=50_000, blank=True)
    privacy = models.TextField(_("privacy notice"), max_length=100_000, blank=True)

    def __str__(self) -> str:
        return self.name

    @classmethod
    def current(cls) -> "Identity":
        return cls.objects.defer("logo").first() or cls(pk=1)


class NotificationQuerySet(models.QuerySet["Notification"]):
    def unread(self) -> "NotificationQuerySet":
        return self.filter(is_read=False)


class Notification(Recorded):
    user = models.ForeignKey(User, models.CASCADE, related_name="notifications")
    path = models.CharField(max_length=300)
    at = models.DateTimeField(auto_now_add=True)
    is_read = models.BooleanField(default=False)

    objects = NotificationQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]
        indexes = [models.Index(fields=["user"], condition=models.Q(is_read=False), name="notification_unread")]
