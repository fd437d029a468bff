"""What a photographer does in the browser."""

from playwright.sync_api import expect


def as_files(scans):
    return [{"name": name, "mimeType": "application/octet-stream", "buffer": data} for name, data in scans.items()]


def submit(page, slug, files, film):
    """Straight into the call."""
    drop(page, slug, files, film, submit_all=True)


def drop(page, slug, files, film, submit_all=False):
    page.goto(f"/calls/{slug}/my-pictures/")
    page.get_by_label("Choose scans").set_input_files(files)
    page.get_by_label("Film", exact=True).fill(film)
    page.get_by_label("the licence").check()
    page.get_by_label("Submit every frame").set_checked(submit_all)
    page.get_by_role("button", name="Upload the scans").click()


def wait_for_pictures(page, count):
    heading = f"{count} picture{'s' * (count != 1)} submitted"
    expect(page.get_by_role("heading", name=heading, exact=True)).to_be_visible(timeout=180_000)
