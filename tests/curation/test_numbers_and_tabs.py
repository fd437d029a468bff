"""What a call shows people: numbers that can be said aloud, and no empty tabs."""

import re
from uuid import UUID

from django.urls import reverse
from django.utils import timezone

from curation import events, numbers
from curation.actions.bookkeeping import log
from curation.models import Call, Phase, Picture, Role
from tests.factories import make_call, make_image, make_member, make_picture


def test_numbers_have_four_digits_and_say_nothing_of_who_or_when(db):
    member, image = make_member(make_call()), make_image()
    fields = {"call": member.call, "photographer": member, "image": image, "submitted_at": timezone.now()}
    one_by_one = [Picture.objects.create(**fields) for _ in range(40)]
    together = Picture.objects.bulk_create(Picture(**fields) for _ in range(400))
    for pictures in (one_by_one, together):
        drawn = [picture.number for picture in pictures]
        assert drawn != sorted(drawn)
        assert min(drawn) < 5500 < max(drawn)
    assert all(re.fullmatch(r"\d{4}", picture.code) for picture in Picture.objects.all())
    number = one_by_one[0].number
    one_by_one[0].save()
    assert member.call.pictures.with_code(str(number)).get() == one_by_one[0]


def test_numbers_grow_longer_only_when_they_have_run_out():
    assert numbers.draw(1, set(range(1000, 10000)) - {4711}) == [4711]
    assert min(numbers.draw(2, range(1000, 10000))) > 9999


def test_a_code_of_the_first_release_still_leads_to_its_picture(client_of):
    curator = make_member(call := make_call(Phase.VOTING), Role.CURATOR)
    lettered, in_digits = (make_picture(curator, id=UUID(code.ljust(32, "7"))) for code in ("A3F09C", "004711"))
    for code, found in [("a3f09c", [lettered]), ("004711", [in_digits]), ("A3F09D", []), ("²", []), ("9" * 30, [])]:
        assert list(call.pictures.with_code(code)) == found
    for words in ("A3F09C", lettered.code):
        page = client_of(curator).get(reverse("curation:pictures", args=[call.slug]), {"q": words})
        assert list(page.context["page"]) == [lettered]
    log(curator, events.PICTURE_DISQUALIFIED(code="A3F09C, DECADE"))
    assert (
        f"{lettered.code} (A3F09C), DECADE." in client_of(curator).get(reverse("curation:log", args=[call.slug])).text
    )


def test_a_tab_appears_once_there_is_something_behind_it(client_of):
    call = make_call()
    newcomer, curator = make_member(call), make_member(call, Role.CURATOR)

    def tabs(member, name="call"):
        page = client_of(member).get(reverse(name, args=[call.slug])).text
        return re.findall(r">([^<]+)</a>", re.search(r'<nav class="tabs".*?</nav>', page, re.DOTALL)[0])

    assert tabs(newcomer) == tabs(curator) == ["Overview", "My pictures", "People"]
    assert "Log" in tabs(newcomer, "curation:log")
    log(curator, events.PICTURE_READMITTED(code=make_picture(curator).code))
    Call.objects.update(deadline=timezone.now())
    assert tabs(newcomer) == ["Overview", "Vote", "Index card", "People", "Log"]
    assert {"My pictures", "Board", "All pictures"} < set(tabs(curator))
    Call.objects.update(stage=Phase.DISCUSSION)
    assert "Board" in tabs(newcomer)
