from urllib.parse import urlencode, urlsplit

from django import template

from members.addresses import has_address_to_confirm
from members.policy import may_open_calls, may_sign_up
from runtime import links

register = template.Library()
register.filter(has_address_to_confirm)
register.filter(may_open_calls)


@register.simple_tag(takes_context=True)
def sign_up_is_open(context: template.RequestContext) -> bool:
    return may_sign_up(context.request)


@register.simple_tag(takes_context=True)
def way_back(context: template.RequestContext) -> str:
    """The query that brings somebody back to this page once they have signed in. The accounts' pages pass theirs on."""
    request = context.request
    is_passing = request.method != "GET" or request.path.startswith(("/accounts/", "/site/"))
    path = request.GET.get("next") if is_passing else request.get_full_path()
    return f"?{urlencode({'next': path})}" if path and path != "/" else ""


@register.simple_tag(takes_context=True)
def link_to_share(context: template.RequestContext, path: str) -> str:
    return links.link_to_share(context.request, path)


@register.filter
def is_local(link: str) -> bool:
    return urlsplit(link).hostname in {"localhost", "127.0.0.1", "::1"}
