from playwright.sync_api import expect

from tests.curation.walk import as_files, drop, wait_for_pictures
from tests.factories import image_bytes, make_call, make_member, make_picture


def submitted(member):
    return sorted(picture.file_name for picture in member.pictures.submitted())


def test_ticking_by_keyboard_while_the_roll_arrives(site, page_of):
    member = make_member(make_call())
    page, held = page_of(member), []
    last = image_bytes(4)
    page.route("**/?offset=0", lambda r: held.append(r) if r.request.post_data_buffer == last else r.continue_())
    scans = {"1.jpg": image_bytes(1), "2.jpg": image_bytes(2), "3.jpg": image_bytes(3), "4.jpg": last}
    drop(page, member.call.slug, as_files(scans), "HP5")
    expect(page.get_by_text("3 frames are not submitted")).to_be_visible(timeout=180_000)
    page.get_by_label("Keep 1.jpg").focus()
    for key in ["Space", "ArrowRight", "ArrowRight", "Space"]:
        page.keyboard.press(key)

    held[0].continue_()
    expect(page.get_by_text("4 frames are not submitted")).to_be_visible(timeout=180_000)
    expect(page.get_by_label("Keep 3.jpg")).to_be_focused()
    expect(page.get_by_text("Not submitted yet").locator("visible=true")).to_have_count(2)
    page.get_by_role("link", name="2.jpg").click()  # to the editor and back
    page.wait_for_url("**/develop/")
    page.goto(f"/calls/{member.call.slug}/my-pictures/")
    page.get_by_role("button", name="Submit 2 frames").press("Enter")
    wait_for_pictures(page, 2)
    assert submitted(member) == ["1.jpg", "3.jpg"]


def test_swapping_by_touch_within_a_limit(site, page_of):
    member = make_member(make_call(picture_limit=1))
    for name, status in {"a.jpg": "submitted", "b.jpg": "withdrawn"}.items():
        make_picture(member, file_name=name, roll="Spring", status=status)
    page = page_of(member, viewport={"width": 360, "height": 740}, has_touch=True)
    page.goto(f"/calls/{member.call.slug}/my-pictures/")
    page.get_by_label("Tick all").tap()
    page.get_by_role("button", name="Submit 1 frame").tap()
    expect(page.get_by_text("over this call's limit of 1")).to_be_visible()
    page.get_by_role("img", name="a.jpg").tap()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.get_by_role("button", name="Submit 1 and withdraw 1").tap()
    expect(page.get_by_text("You now have 1 picture in the call")).to_be_visible()
    assert submitted(member) == ["b.jpg"]
