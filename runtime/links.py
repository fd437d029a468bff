from django.conf import settings
from django.http import HttpRequest


def link_to_share(request: HttpRequest, path: str) -> str:
    """By the site's public address, if it has one, whichever way this person came in."""
    return settings.SITE_URL + path if settings.SITE_URL else request.build_absolute_uri(path)
