import base64
import io
import re

import numpy as np
import pytest
import pyvips
from django.urls import reverse
from PIL import Image
from playwright.sync_api import expect

from curation.models import Picture
from darkroom.rolls import survey_file
from images.models import Frame
from runtime import files
from tests.curation.editing import make_frame, stored, submit
from tests.darkroom.files import deep, difference, opened, save, write_tiff
from tests.darkroom.simulation import any_setup, scan_negative, scene
from tests.factories import make_call, make_member, make_picture
from tests.programs import wait_until

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}
SLIDE_AND_LOOK = """async (values) => {
    for (const [id, value] of Object.entries(values)) {
        Object.assign(document.getElementById(id), { value }).dispatchEvent(new Event("input", { bubbles: true }));
    }
    await new Promise(requestAnimationFrame);
    return document.querySelector("canvas").toDataURL();
}"""


@pytest.fixture
def member(site):
    return make_member(make_call())


def edit(page, frame):
    page.goto(reverse("images:editor", args=[frame.pk]))
    settled(page)
    return page


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def next_frame_drawn(page, **sliders):
    """Without the canvas's empty margins."""
    canvas = Image.open(io.BytesIO(base64.b64decode(page.evaluate(SLIDE_AND_LOOK, sliders).partition(",")[2])))
    return np.asarray(canvas.crop(canvas.getbbox()).convert("RGB")) / 255


def settled(page):
    expect(page.locator("[aria-busy=true]")).to_have_count(0)
    return next_frame_drawn(page)


def rendition(editable):
    now = wait_until(lambda: type(editable).objects.filter(pk=editable.pk, next_image=None).first())
    return opened(files.read(now.image.file("large")))


def downloaded(page, name):
    with page.expect_download() as download:
        press(page, name)
    return download.value.suggested_filename, pyvips.Image.new_from_file(download.value.path()).numpy()


def test_a_slider_answers_in_the_next_frame_with_what_the_server_will_make(page_of, member, tmp_path):
    scan_negative(path := tmp_path / "négatif.tif", [scene(1)], any_setup(1))
    frame = make_frame(member, path, survey_file(path).recipe)
    page = edit(page_of(member), frame)
    assert page.get_by_role("slider").count() == 5  # the rest are folded away
    assert page.get_by_label("Preview").bounding_box() == page.locator(".glass").bounding_box()
    page.get_by_text("More tones and colour").click()
    press(page, "Pick a neutral point")
    page.get_by_label("Preview").click()
    expect(page.get_by_role("button", name="Pick a neutral point")).to_have_attribute("aria-pressed", "false")
    for name in ("Rotate right", "Mirror"):
        press(page, name)
    next_frame_drawn(page, straighten=2)
    shown, histogram = settled(page), page.get_by_label("Histogram").screenshot()

    asked = []
    page.on("request", lambda request: asked.append(request.url))
    sliders = {"exposure": -0.6, "contrast": 0.4, "warmth": 0.5, "tint": -0.5, "saturation": 0.8, "shadows": 0.7}
    for name, value in (sliders | {"highlights": -0.8, "black_point": 0.1, "white_point": 0.85}).items():
        before, shown = shown, next_frame_drawn(page, **{name: value})
        assert difference(before, shown) > 1, name
    assert not asked
    assert page.get_by_label("Histogram").screenshot() != histogram

    page.get_by_text("History and download").click()
    name, positive = downloaded(page, "Download a 16-bit TIFF")
    assert (name, positive.dtype) == ("négatif-positive.tif", np.uint16)
    assert difference(shown, positive / 65535) < 1.5
    press(page, "Save")
    page.wait_for_url("**/my-pictures/")
    assert difference(shown, rendition(frame)) < 2  # with WebP's own losses


def test_at_100_per_cent_the_scans_own_pixels_are_shown_panned_and_spotted(page_of, member, tmp_path):
    grain = np.random.default_rng(0).integers(150, 170, (1200, 1800, 3)) / 255
    grain[597:603, 897:903] = grain[640:642, 850:950] = 0  # a speck in the middle, and a scratch below it
    frame = make_frame(member, save(tmp_path / "a.png", grain))
    page = edit(page_of(member, viewport={"width": 1000, "height": 500}), frame)
    page.keyboard.press("z")
    height, width = (shown := settled(page)).shape[:2]
    top, left = (1200 - height) // 2, (1800 - width) // 2
    assert np.array_equal(shown, grain[top : top + height, left : left + width])

    box = page.get_by_label("Preview").bounding_box()
    x, y = box["x"] + width / 2, box["y"] + height / 2

    def drag(start, end):
        page.mouse.move(*start)
        page.mouse.down()
        page.mouse.move(*end, steps=4)
        page.mouse.up()
        next_frame_drawn(page)

    drag((x, y), (x + 100, y))
    assert np.array_equal(settled(page), grain[top : top + height, left - 100 : left - 100 + width])

    page.get_by_text("Dust and scratches").click()
    expect(page.get_by_label("infrared channel")).to_be_hidden()
    press(page, "Spot")
    box = page.get_by_label("Preview").bounding_box()
    y = box["y"] + height / 2
    page.mouse.click(x + 100, y)
    assert settled(page)[: height // 2 + 20].min() > 0.5
    drag((x + 48, y + 41), (x + 152, y + 41))
    assert settled(page).min() > 0.5
    page.keyboard.press("b")
    assert settled(page).min() == 0
    press(page, "Save")
    page.wait_for_url("**/my-pictures/")
    assert rendition(frame).min() > 0.5


def test_history_infrared_and_the_way_along_the_roll(page_of, member, tmp_path):
    dusty = np.dstack([np.full((200, 300, 3), 0.6), np.full((200, 300), 0.9)])
    dusty[100:104, 100:104] = 0.02
    first = make_frame(member, write_tiff(tmp_path / "a.tif", deep(dusty), tags={338: [0]}))
    second = make_frame(member, save(tmp_path / "b.png", scene(2)), roll=first.roll)
    page = edit(page_of(member), first)
    assert settled(page).min() > 0.5
    page.get_by_text("Dust and scratches").click()
    page.get_by_label("infrared channel").uncheck()
    assert settled(page).min() < 0.2

    page.get_by_role("slider", name="Exposure").fill("0.5")
    press(page, "Reset")
    expect(page.get_by_role("slider", name="Exposure")).to_have_value("0")
    page.get_by_text("History and download").click()
    steps = page.get_by_role("list", name="History").get_by_role("button")
    expect(steps).to_have_text(["As first developed", "Infrared", "Exposure", "Reset"])
    steps.nth(1).click()
    page.keyboard.press("Control+Shift+Z")
    page.keyboard.press("ArrowRight")
    expect(page.get_by_text("2 / 2")).to_be_visible()
    assert (stored(first).exposure, stored(first).infrared) == (0.5, False)

    settled(page)
    page.keyboard.press("p")
    expect(page.get_by_text("1 / 2")).to_be_visible()
    assert Frame.objects.get(pk=second.pk).latest_image == second.image
    press(page, "Save, and copy the look to the roll")
    expect(page.get_by_text("A look was copied to 1 frame")).to_be_visible()
    assert stored(second).exposure == 0.5
    press(page, "Take the copy back")
    expect(page.get_by_text("1 frame has its own look again")).to_be_visible()
    assert stored(second).exposure == 0
    press(page, "Undo")  # back past what was saved
    expect(page.get_by_role("slider", name="Exposure")).to_have_value("0")


def test_the_editor_on_a_phone(page_of, member, tmp_path):
    picture = submit(member, make_frame(member, save(tmp_path / "a.png", scene(3, (900, 600)))))
    page = page_of(member, **PHONE)
    page.goto(reverse("curation:picture", args=[picture.pk]))
    page.get_by_role("link", name="Crop and develop").click()
    settled(page)
    box, touch = page.get_by_label("Preview").bounding_box(), page.context.new_cdp_session(page)
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    for event, apart in (("touchStart", 30), ("touchMove", 60), ("touchEnd", 0)):
        fingers = [{"id": side + 1, "x": x + side * apart, "y": y} for side in (-1, 1) if apart]
        touch.send("Input.dispatchTouchEvent", {"type": event, "touchPoints": fingers})
    expect(page.locator("[data-zoom-in]")).to_have_text(re.compile(r"6\d%"))

    press(page, "Rotate right")
    press(page, "Crop")
    settled(page)
    box = page.locator(".crop").bounding_box()
    page.get_by_label("Bottom right corner").hover()
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] + 30, box["y"] + box["height"] / 2)
    page.mouse.up()
    page.get_by_label("Top left corner").press("Shift+ArrowRight")
    press(page, "Mirror")
    press(page, "Undo")
    expect(page.get_by_role("button", name="Mirror")).to_have_attribute("aria-pressed", "false")
    for fold in page.locator("#editor summary").all():
        fold.tap()
    press(page, "Spot")
    page.get_by_label("Preview").tap()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    press(page, "Save")
    expect(page.get_by_text("Saved.")).to_be_visible()
    assert stored(picture).crop == pytest.approx((0, 0, 0.5, 0.95), abs=0.01)
    assert stored(picture).spots[0].points[0] == pytest.approx((0.25, 0.475), abs=0.01)


def test_negatives_are_put_in_order_and_combined_as_the_preview_showed(page_of, member, tmp_path):
    make_picture(member, "Fomapan 100", title="Small")
    submit(member, make_frame(member, save(tmp_path / "a.png", scene(3, (240, 320)))))
    page = page_of(member)
    page.goto(reverse("curation:choose-to-combine", args=[member.call.slug]))
    expect(page.get_by_role("button", name="Combine")).to_be_disabled()
    for box in page.get_by_role("checkbox").all():
        box.check()
    press(page, "Combine")
    assert settled(page).shape[:2] == (320, 240)
    page.get_by_label("Sandwich").check()
    press(page, "Move up")
    assert next_frame_drawn(page).shape[:2] == (64, 96)
    press(page, "Save")
    expect(page.locator("#print")).to_contain_text("Fomapan 100 + Gold 200")

    for blend in ("Double exposure", "Sandwich"):
        page.get_by_role("link", name="Adjust the combination").click()
        settled(page)
        page.get_by_label(blend).check()
        if blend == "Double exposure":
            press(page, "Move up")
        sliders = {"id_strength-1": 0.6, "id_x-0": 0.1, "id_scale-0": 0.7, "id_y-1": -0.2}
        shown = next_frame_drawn(page, **sliders)
        press(page, "Save")
        expect(page.locator("#print")).to_contain_text("Gold 200 + Fomapan 100")
        assert difference(shown, rendition(Picture.objects.exclude(image__blend="").get())) < 2
