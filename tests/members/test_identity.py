import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from curation import events
from members.identity import accent
from members.models import Identity
from members.notifications import notify
from runtime import jobs
from tests.factories import image_bytes, make_user

CLUB = {"name": "Grain & <Silver>", "accent": "#0000A0", "imprint": "", "privacy": ""}
SVG = b"""<svg xmlns="http://www.w3.org/2000/svg" width="20" height="10"><script>alert(1)</script>
<rect width="10" height="10" fill="red"/></svg>"""


@pytest.fixture
def save(db, client_of):
    client = client_of(make_user(is_owner=True))

    def save(logo=None, **fields):
        files = {"new_logo": SimpleUploadedFile("logo", logo)} if logo else {}
        return client.post(reverse("owner:identity"), CLUB | fields | files, follow=True)

    return save


def test_the_name_is_on_pages_and_in_mails_as_text(save, client, mailoutbox, settings):
    settings.SENDS_MAIL = True
    save()
    page = client.get(reverse("account_login")).text
    assert "Grain &amp; &lt;Silver&gt;</title>" in page
    assert reverse("members:accent", args=["0000a0"]) in page
    user = make_user()
    notify([user], events.YOUR_PICTURE_DISQUALIFIED(call="Spring"), "/")
    client.post(reverse("account_reset_password"), {"email": user.email})
    jobs.run_all()
    assert [mail.subject.partition("] ")[0] for mail in mailoutbox] == ["[Grain & <Silver>"] * 2
    assert any("your account on Grain & <Silver>," in mail.body for mail in mailoutbox)


def test_legal_pages_are_linked_for_anybody_once_they_are_written(save, client):
    imprint, privacy = reverse("members:imprint"), reverse("members:privacy")
    save(imprint="A test club\n<b>1 Test Street</b>")
    assert (imprint in client.get("/").text, privacy in client.get("/").text) == (True, False)
    assert "A test club<br>&lt;b&gt;1 Test Street" in client.get(imprint).text
    assert client.get(privacy).status_code == 404


@pytest.mark.parametrize(
    ("file", "size"), [(image_bytes(1, size=(900, 600)), (144, 96)), (SVG, (192, 96))], ids=["jpeg", "svg"]
)
def test_a_logo_is_served_as_pixels_alone_and_can_be_removed(save, client, file, size):
    save(file)
    url = reverse("members:logo", args=[Identity.current().logo_version])
    save(name="Another name")
    assert url in client.get("/").text
    served = Image.open(io.BytesIO(client.get(url).content))
    assert (served.format, served.size) == ("PNG", size)
    save(drops_logo="on")
    assert client.get(url).status_code == 404


@pytest.mark.parametrize(
    ("file", "reason"),
    [(b"words", "is not a PNG"), (image_bytes(1)[:900], "damaged"), (bytes(2_000_001), "larger than 2 MB")],
    ids=["text", "half", "huge"],
)
def test_a_bad_logo_is_refused_and_the_words_are_kept_in_the_form(save, file, reason):
    page = save(file, imprint="A test club").text
    assert reason in page
    assert "A test club" in page
    assert not Identity.objects.exists()


@given(st.binary(min_size=3, max_size=3), st.sampled_from([accent.DARK_GROUND, accent.LIGHT_GROUND]))
def test_any_accent_becomes_readable_and_a_readable_one_stays(channels, ground):
    readable = accent.readable(f"#{channels.hex()}", ground)
    assert accent.contrast(readable, ground) >= 4.5
    assert accent.readable(readable, ground) == readable


def test_contrast_is_that_of_wcag():
    assert accent.contrast("#000000", "#ffffff") == pytest.approx(21)
    assert accent.contrast("#767676", "#ffffff") == pytest.approx(4.54, abs=0.005)
