"""From a full board to a final deck: the print stage, the cards' design and crops, and the check."""

from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from curation import access
from curation.actions.prints import go_back_to_the_negative
from curation.models import Call, Membership, Picture, Role
from decks.access import audience
from decks.contents import contents_of_call
from decks.forms.decks import DeckForm
from decks.merging import merge
from decks.queries import in_card_order, plan_of
from decks.views.designs import Place, Setting, crop_page, design_page
from members.access import SignedInRequest
from photocracy.calls import actions, checks
from photocracy.calls.prints import outstanding, print_lists, to_print
from photocracy.views.calls import strip_of
from runtime.edit_forms import EditForm
from runtime.refusals import refusals_on
from voting.queries import pictures_in


class PrintStageForm(EditForm, forms.Form):
    print_size = forms.CharField(
        label=gettext_lazy("Size of the prints"),
        help_text=gettext_lazy("One size for everybody, larger than a card."),
        initial=gettext_lazy("13 × 18 cm"),
        max_length=40,
    )


def prints(request: SignedInRequest, slug: str) -> HttpResponse:
    member = access.membership(request.user, slug, Role.ORGANISER if request.method == "POST" else Role.MEMBER)
    call = member.call
    if call.is_final:
        return redirect(call)
    if call.is_printing and request.method == "POST":
        messages.info(request, _("The print stage has begun already, with prints of %s.") % call.print_size)
        return redirect("prints", slug)
    if call.is_printing:
        lists, total = print_lists(member), to_print(call).count()
        context = {"member": member, "call": call, "lists": lists, "total": total}
        context["done"] = total - outstanding(call).count()
        context["is_busy"] = any(order.is_busy for each in lists for order in each.orders)
        return render(request, "photocracy/prints.html", context)
    form = PrintStageForm(request.POST or None, initial={"print_size": call.print_size} if call.print_size else {})
    if form.is_valid():
        with refusals_on(form):
            actions.begin_printing(member, form.cleaned_data["print_size"])
            messages.success(request, _("The print stage has begun, and the photographers have been told."))
            return redirect("prints", slug)
    obstacles = checks.unsettled(call, pictures_in(call).count()) if member.is_organiser else []
    context = {"member": member, "call": call, "form": form, "obstacles": obstacles, "strip": strip_of(member)}
    return render(request, "photocracy/before_prints.html", context)


@require_POST
def unlock_selection(request: SignedInRequest, slug: str) -> HttpResponse:
    actions.unlock_selection(access.membership(request.user, slug, Role.ORGANISER))
    messages.success(request, _("The selection is unlocked, and the call is back in its discussion."))
    return redirect("voting:board", slug)


@require_POST
def drop_print(request: SignedInRequest, picture_id: UUID) -> HttpResponse:
    member, picture = access.picture_to_finish(request.user, picture_id)
    go_back_to_the_negative(picture, request.POST.get("image"))
    return redirect(reverse("prints", args=[member.call.slug], fragment=f"card-{picture.pk}"))


def design(request: SignedInRequest, slug: str) -> HttpResponse:
    organiser = access.membership(request.user, slug, Role.ORGANISER)
    if organiser.call.is_final:
        return redirect(organiser.call.edition.deck)
    return design_page(request, _in_call(organiser, "finalise"), next(iter(_cards_to_be(organiser.call)), None))


def crop(request: SignedInRequest, picture_id: UUID) -> HttpResponse:
    member, picture = access.picture_to_finish(request.user, picture_id)
    cards = _cards_to_be(member.call)
    if picture not in cards:
        cards.append(picture)
    number = cards.index(picture) + 1
    page, query = ("prints", "?prints") if "prints" in request.GET or not member.is_organiser else ("finalise", "")
    following = next(
        (each for each in cards[number:] if member.is_organiser or each.photographer_id == member.pk), None
    )
    onward = reverse("crop", args=[following.pk]) + query if following else ""
    place = Place(number, len(cards), onward)
    return crop_page(request, _in_call(member, page, f"card-{picture.pk}"), picture, place)


def finalise(request: SignedInRequest, slug: str) -> HttpResponse:
    organiser = access.membership(request.user, slug, Role.ORGANISER)
    call, plan = organiser.call, plan_of(organiser.call)
    if call.is_final:
        return redirect(call.edition.deck)
    form = DeckForm(request.POST if request.method == "POST" else None, initial={"title": call.title})
    if plan.follows:
        form.fields.clear()  # the deck has its details, and its own organisers to change them
    pictures = in_card_order(call, checks.selection(call))
    obstacles = checks.obstacles(call, pictures)
    if form.is_valid():
        with refusals_on(form):
            edition = actions.finalise(organiser, form.save(commit=False), request.POST)
            done = _("The deck is final. Play with it here, or choose “Print and download” to get it on paper.")
            messages.success(request, done)
            return redirect(edition.deck)
        if (now := Call.objects.get(pk=call.pk)).is_final:  # another click was quicker
            return redirect(now.edition.deck)
    context = {"member": organiser, "call": call, "form": form, "pictures": pictures, "plan": plan}
    if plan.follows:
        context["merge"] = merge(plan.follows, contents_of_call(call, pictures))
        context["newcomers"] = call.memberships.active().exclude(user__in=audience(plan.follows.deck_id)).count()
    findings = {"obstacles": obstacles, "warnings": checks.warnings(call, pictures)}
    return render(request, "photocracy/finalise.html", context | findings)


def _cards_to_be(call: Call) -> list[Picture]:
    return in_card_order(call, pictures_in(call).order_by("pk"))


def _in_call(member: Membership, page: str, fragment: str | None = None) -> Setting:
    call, plan = member.call, plan_of(member.call)
    back = reverse(page, args=[call.slug], fragment=fragment)
    context = {"base": "curation/call_base.html", "member": member, "call": call}
    return Setting(plan, plan.follows.deck.title if plan.follows else call.title, back, context)
