import pytest
from playwright.sync_api import expect

from curation.models import Picture, Role, Submission
from images.models import Upload
from runtime import files
from tests.curation.walk import as_files, submit, wait_for_pictures
from tests.factories import image_bytes, make_call, make_member, make_picture

LARGE = image_bytes(2, "TIFF", (2000, 1400))  # five chunks
BEGINNING = "**/calls/*/uploads/"
AFTER_THE_FIRST_CHUNK = "**/uploads/*/?offset=2097152"


@pytest.fixture
def member(site):
    return make_member(make_call())


@pytest.fixture
def page(page_of, member):
    return page_of(member)


def stored_original():
    return files.read(Picture.objects.get().image.layers.get().scan.original)


def test_each_file_of_a_roll_appears_or_says_why_not(page, member):
    scans = {
        "a.jpg": image_bytes(1),
        "notes.jpg": b"Dear diary",
        ".DS_Store": b"clutter",
        "b.png": image_bytes(2, "PNG"),
    }
    submit(page, member.call.slug, as_files(scans), "Portra")
    expect(page.get_by_role("alert")).to_contain_text("Which one?")
    page.get_by_label("Film", exact=True).fill("Portra 400")
    page.get_by_role("button", name="Upload the scans").click()
    wait_for_pictures(page, 2)
    expect(page.locator(".notice.error:visible")).to_have_count(1)
    expect(page.get_by_text("notes.jpg: This is not a picture")).to_be_visible()
    page.get_by_role("button", name="Dismiss").click()
    expect(page.get_by_text("notes.jpg")).to_have_count(0)


def test_a_roll_takes_nothing_from_stray_json_or_from_the_roll_before(page, member):
    page.goto(f"/calls/{member.call.slug}/my-pictures/")
    stray = {"scanner.json": b'{"dpi": 3200, "frames": 36}', "broken.json": b"{", "rest.zip": b"PK\3\4"}
    page.get_by_label("Choose scans").set_input_files(as_files({"a.jpg": image_bytes(1)} | stray))
    expect(page.get_by_text("Left out")).to_contain_text("scanner.json, broken.json")
    page.get_by_label("Film", exact=True).fill("HP5")
    page.get_by_label("the licence").check()
    page.get_by_label("Submit every frame").check()
    page.get_by_text("More of the film index").click()
    page.get_by_label("Speed").fill("1600")
    page.get_by_label("Camera").fill("Holga")
    page.get_by_label("Kind").select_option("B&W negative")
    page.get_by_text("More of the film index").click()
    page.get_by_role("button", name="Upload the scans").click()
    wait_for_pictures(page, 1)
    expect(page.get_by_text("rest.zip: This is a ZIP")).to_be_visible()

    log = b'[{"DocumentName": "Kodak Gold 200", "ImageNumber": 7}]'
    second = {"other.json": b"{}", "log.json": log, "b.jpg": image_bytes(2)}
    page.get_by_label("Choose scans").set_input_files(as_files(second))
    expect(page.get_by_text("log.json, b.jpg")).to_be_visible()
    page.get_by_label("Film", exact=True).fill("")
    page.get_by_role("button", name="Upload the scans").click()
    wait_for_pictures(page, 2)
    pictures = Picture.objects.order_by("submitted_at").values_list("speed", "camera", "frame")
    assert list(pictures) == [(1600, "Holga", ""), (200, "", "7")]
    assert Submission.objects.get(file_name="b.jpg").kind == ""


def tab_to(page, target):
    for _ in range(60):
        page.keyboard.press("Tab")
        if target.evaluate("element => element === document.activeElement"):
            return
    pytest.fail(f"The Tab key never reaches {target}")


def test_uploading_by_keyboard_alone(page, member):
    page.goto(f"/calls/{member.call.slug}/my-pictures/")
    with page.expect_file_chooser() as opening:
        tab_to(page, page.get_by_label("Choose scans"))
        page.keyboard.press("Space")
    opening.value.set_files(as_files({"a.jpg": image_bytes(1), "notes.txt": b"Dear diary"}))
    expect(page.get_by_text("2 scans chosen")).to_be_visible()
    tab_to(page, page.get_by_label("Film", exact=True))
    page.keyboard.type("HP5")
    tab_to(page, page.get_by_label("the licence"))
    page.keyboard.press("Space")
    tab_to(page, page.get_by_label("Submit every frame"))
    page.keyboard.press("Space")
    tab_to(page, page.get_by_role("button", name="Upload the scans"))
    page.keyboard.press("Enter")
    wait_for_pictures(page, 1)
    expect(page.locator("#outcome")).to_be_focused()
    expect(page.get_by_text("notes.txt: This is not a picture")).to_be_visible()
    tab_to(page, page.get_by_role("button", name="Dismiss"))
    page.keyboard.press("Enter")
    expect(page.get_by_text("notes.txt")).to_have_count(0)
    expect(page.locator("#outcome")).to_be_focused()
    tab_to(page, page.get_by_role("link", name="a.jpg"))
    page.keyboard.press("Enter")
    expect(page.get_by_label("Film", exact=True)).to_have_value("Ilford HP5 Plus")


def test_scans_submitted_without_a_connection_go_when_it_is_back(page, member):
    page.route(BEGINNING, lambda route: route.abort())
    submit(page, member.call.slug, as_files({"a.jpg": image_bytes(1)}), "HP5")
    expect(page.get_by_role("alert")).to_contain_text("nothing is submitted yet")
    page.unroute(BEGINNING)
    wait_for_pictures(page, 1)


def test_a_lasting_failure_gives_way_to_clear_and_a_lost_roll_log_is_refused(page, member, tmp_path):
    page.route(BEGINNING, lambda route: route.fulfill(status=500))
    submit(page, member.call.slug, as_files({"a.jpg": image_bytes(1)}), "HP5")
    expect(page.get_by_role("alert")).to_contain_text("nothing is submitted yet")
    page.get_by_role("button", name="Clear").click()
    expect(page.locator("#upload")).to_have_attribute("aria-busy", "false")

    scan, log = tmp_path / "b.jpg", tmp_path / "roll.json"
    scan.write_bytes(image_bytes(2))
    log.write_text('[{"ImageNumber": 1}]')
    page.get_by_label("Choose scans").set_input_files([scan, log])
    expect(page.get_by_text("roll.json, b.jpg")).to_be_visible()
    page.get_by_role("button", name="Upload the scans").click()
    expect(page.get_by_role("alert")).to_contain_text("nothing is submitted yet")
    log.unlink()
    page.get_by_role("button", name="Upload the scans").click()
    expect(page.get_by_role("alert")).to_contain_text("The roll log has been moved")
    expect(page.locator("#upload")).to_have_attribute("aria-busy", "false")


def test_an_upload_outlives_the_server(page, member, site):
    page.route(AFTER_THE_FIRST_CHUNK, lambda route: route.abort())
    submit(page, member.call.slug, as_files({"large.tif": LARGE}), "HP5")
    expect(page.get_by_text("carries on by itself")).to_be_visible()
    site.kill()
    page.unroute(AFTER_THE_FIRST_CHUNK)
    site.start()
    wait_for_pictures(page, 1)
    assert stored_original() == LARGE


def test_an_upload_resumes_after_a_reload(page, member, tmp_path):
    scan = tmp_path / "large.tif"
    scan.write_bytes(LARGE)
    page.route(AFTER_THE_FIRST_CHUNK, lambda route: route.abort())
    submit(page, member.call.slug, [scan], "HP5")
    expect(page.get_by_text("carries on by itself")).to_be_visible()
    page.reload()
    page.unroute(AFTER_THE_FIRST_CHUNK)
    offsets = []
    page.on("request", lambda request: "offset=" in request.url and offsets.append(int(request.url.split("=")[1])))
    page.get_by_label("Choose these files again").set_input_files(scan)
    wait_for_pictures(page, 1)
    assert (min(offsets), stored_original()) == (Upload.CHUNK_BYTES, LARGE)


def test_the_table_fills_in_the_ticked_rows(page, member):
    for _ in range(3):
        make_picture(member)
    page.goto(f"/calls/{member.call.slug}/my-pictures/film-index/")
    page.get_by_label("Tick all").check()
    page.get_by_label("Tick picture").last.uncheck()
    page.get_by_label("Film", exact=True).first.fill("gold 200")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("2 pictures changed")).to_be_visible()
    assert Picture.objects.filter(film_lines__film__name="Kodak Gold 200").count() == 2


def test_a_film_is_merged_and_the_merge_undone(page_of, member):
    make_picture(member, "Fomma one hundred")
    page = page_of(make_member(member.call, Role.ORGANISER))
    page.goto(f"/calls/{member.call.slug}/index-card/")
    page.get_by_label("Wrong spelling").select_option("Fomma one hundred")
    page.get_by_label("Right spelling").fill("fomapan 100")
    page.get_by_role("button", name="Use this spelling").click()
    expect(page.get_by_role("rowheader")).to_have_text(["Fomapan 100"])
    page.get_by_role("button", name="Undo the merge of Fomma one hundred").click()
    expect(page.get_by_text("is a film again, of 1 scan")).to_be_visible()
