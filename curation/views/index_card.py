"""The call's films and their prices."""

from django.contrib import messages
from django.core import signing
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from curation import access, queries
from curation.actions import films
from curation.forms.films import AddFilmForm, MergeForm, PriceFileForm, PricesForm, UndoMergeForm
from curation.models import Membership, Role
from curation.views.uploads import valid
from films import catalogue
from films.price_lists import BadPriceList, Price, read_price_list, write_price_list
from members.access import SignedInRequest
from runtime.refusals import Refused, refusals_on


def index_card(request: SignedInRequest, slug: str) -> HttpResponse:
    member = access.membership(request.user, slug, Role.ORGANISER if request.method == "POST" else Role.MEMBER)
    call = member.call
    form = PricesForm(call, queries.counted_films(call), request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            films.set_prices(member, form.prices())
            messages.success(request, _("The prices are saved."))
            return redirect("curation:index-card", slug)
    context = {
        "member": member,
        "call": call,
        "form": form,
        "may_price": member.is_organiser and not call.is_final,
        "unpriced": queries.unpriced_films(call).count(),
        "most_counted": queries.MOST_COUNTED,
        "add_form": AddFilmForm(call),
        "merge_form": MergeForm(call),
        "merged": queries.merged_films(call),
        "file_form": PriceFileForm(),
    }
    return render(request, "curation/index_card.html", context)


@require_POST
def add_film(request: SignedInRequest, slug: str) -> HttpResponse:
    member = access.membership(request.user, slug)
    form = AddFilmForm(member.call, request.POST)
    if not form.is_valid():
        raise Refused(form.errors["film"][0])
    film = films.add_film(member, form.cleaned_data["film"])
    messages.success(request, _("%(film)s is on the index card.") % {"film": film})
    return redirect("curation:index-card", slug)


@require_POST
def merge_films(request: SignedInRequest, slug: str) -> HttpResponse:
    organiser = access.membership(request.user, slug, Role.ORGANISER)
    if "undo" in request.POST:
        double = valid(UndoMergeForm(organiser.call, request.POST)).cleaned_data["undo"]
        count = films.undo_merge(organiser, double)
        text = ngettext(
            "%(film)s is a film again, of %(count)d scan.", "%(film)s is a film again, of %(count)d scans.", count
        )
        messages.success(request, text % {"film": double, "count": count})
    else:
        chosen = valid(MergeForm(organiser.call, request.POST)).cleaned_data
        film = films.respell(organiser, chosen["double"], chosen["name"])
        messages.success(request, _("“%(double)s” is now %(film)s.") % {"double": chosen["double"], "film": film})
    return redirect("curation:index-card", slug)


def export_prices(request: SignedInRequest, slug: str) -> HttpResponse:
    call = access.membership(request.user, slug).call
    content = write_price_list(queries.films(call).values_list("name", "price"), call.currency)
    headers = {"Content-Disposition": content_disposition_header(True, f"{slug}-prices.csv")}
    return HttpResponse(content, content_type="text/csv; charset=utf-8", headers=headers)


def preview_prices(request: SignedInRequest, slug: str) -> HttpResponse:
    organiser = access.membership(request.user, slug, Role.ORGANISER)
    call = organiser.call
    form = PriceFileForm(request.POST or None, request.FILES or None)
    context = {"member": organiser, "call": call, "form": form}
    if form.is_valid():
        file, present = form.cleaned_data["file"], queries.films_by_key(call)
        try:
            price_list = read_price_list(file.read(), call.currency, present, is_previewed=True)
        except BadPriceList as error:
            form.add_error("file", error.problems)
        else:
            found = {price: present.get(catalogue.film_key(price.film)) for price in price_list.prices}
            lines = [(price, film, [] if film else _meant(price)) for price, film in found.items()]
            prices = {price.film: price.amount for price in found}
            seen = {
                price.film: (film.name, film.price) if film else (price.film, None) for price, film in found.items()
            }
            context |= {
                "lines": lines,
                "has_doubts": any(meant for _price, _film, meant in lines),
                "doubtful": [price.typed for price in found if price.is_doubtful],
                "unpriced": price_list.unpriced,
                "previewed": signing.dumps([prices, seen], salt=_salt(organiser), compress=True),
            }
    return render(request, "curation/price_preview.html", context)


@require_POST
def import_prices(request: SignedInRequest, slug: str) -> HttpResponse:
    organiser = access.membership(request.user, slug, Role.ORGANISER)
    try:
        prices, seen = signing.loads(request.POST.get("previewed", ""), salt=_salt(organiser))
    except signing.BadSignature:
        raise Refused(_("That preview is out of date. Choose the file again.")) from None
    films.set_previewed_prices(organiser, prices, seen)
    messages.success(request, _("The prices are saved."))
    return redirect("curation:index-card", slug)


def _meant(price: Price) -> list[catalogue.Stock]:
    """What a name that is new to the call may be a slip for."""
    return [] if price.in_catalogue else catalogue.candidates(price.typed)[:2]


def _salt(organiser: Membership) -> str:
    return f"curation.price-preview.{organiser.call_id}.{organiser.call.currency}"
