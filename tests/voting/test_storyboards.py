from uuid import uuid4

import pytest
from playwright.sync_api import expect

from curation.models import Phase, Picture
from tests.subjects.seeing import depict
from tests.voting.club import aside, ask, make_club, set_status, words
from voting import actions
from voting.models import Comment, Panel


def storytellers():
    club = make_club(phase=Phase.DISCUSSION)
    for picture, subject in zip(club.pictures, ["train", "cat", "flowers", "train", "food"], strict=True):
        depict(picture, subject)
    return club


def story(*pictures):
    return ",".join(str(picture.pk) for picture in pictures)


def middle(locator):
    box = locator.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def test_what_comes_next_takes_up_the_last_picture(db, client_of):
    club = storytellers()
    page = client_of(club.voters[0]).get(club.url("storyboard"), {"story": story(club.pictures[1], club.pictures[0])})
    first, *others = page.context["storyboard"].next
    assert first == (club.pictures[3], "train")
    assert set(others) == {(club.pictures[2], ""), (club.pictures[4], "")}


def test_a_storyboard_is_shared_once_and_discussed_at_each_of_its_pictures(db, client_of):
    club = storytellers()
    first, second, third = club.pictures[:3]
    voter, told = client_of(club.voters[0]), {"story": story(first, second, third), "text": "<i>Once</i> upon"}
    assert [ask(voter, club.url("share-storyboard"), **told).status_code for _ in range(2)] == [200, 200]
    written = Comment.objects.get()
    actions.comment(club.voters[1], first, "And so on", reply_to=written)

    def pages():
        return [voter.get(url).text for url in (club.url("picture", third), club.url("storyboard"))]

    assert all("&lt;i&gt;Once" in page and told["story"] in page for page in pages())
    assert "And so on" in pages()[0]
    assert "upon" not in words(voter.get(club.url("picture", club.pictures[3])))
    set_status(second, Picture.Status.WITHDRAWN)
    assert all(story(first, third) in page and str(second.pk) not in page for page in pages())
    actions.moderate(club.curator, written, keep=False)
    assert not any(story(first, third) in page for page in pages())
    actions.delete_comment(written)
    assert not Panel.objects.exists()


def test_a_bad_storyboard_is_refused_with_its_cause(db, client_of):
    club, elsewhere = storytellers(), make_club(pictures=1).pictures[0]
    voter, two = client_of(club.voters[0]), story(*club.pictures[:2])
    for told, text, cause in [
        (two[:-3], "Once", "cut short"),
        (story(club.pictures[0], club.pictures[0]), "Once", "at least two"),
        (story(club.pictures[0], elsewhere), "Once", "no longer in the call"),
        (",".join(str(uuid4()) for _ in range(13)), "Once", "12 pictures at most"),
        (two, " ", "Write something"),
    ]:
        assert cause in ask(voter, club.url("share-storyboard"), story=told, text=text).json()["error"]
    assert not Comment.objects.exists()
    assert not voter.get(club.url("storyboard"), {"story": story(elsewhere)}).context["storyboard"].steps


@pytest.mark.parametrize("by_touch", [False, True])
def test_a_story_is_dragged_together_put_right_by_keyboard_and_shared(page_of, by_touch):
    club = storytellers()
    train, cat, flowers = club.pictures[:3]
    aside(actions.nominate, club.voters[1], flowers)
    page = page_of(club.voters[0], has_touch=by_touch, viewport={"width": 360 if by_touch else 1280, "height": 1600})
    page.goto(club.url("picture", train))
    page.get_by_role("link", name="Begin a storyboard with it").click()
    page.wait_for_load_state()

    def expect_story(*pictures):
        expect(page.locator("#sequence")).to_have_attribute("data-story", story(*pictures))

    def drag(item, onto):
        start, end = middle(page.locator(f"{item} .grip")), middle(page.locator(onto))
        if by_touch:
            finger = page.context.new_cdp_session(page)
            for kind, points in ("touchStart", [start]), ("touchMove", [end]), ("touchEnd", []):
                finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        else:
            page.drag_and_drop(f"{item} .frame", onto)

    expect_story(train)
    drag(f"#offer-{cat.pk}", f"#step-{train.pk}")
    expect_story(cat, train)
    drag(f"#step-{cat.pk}", "#vacant")
    expect_story(train, cat)
    page.get_by_label("Tell your story").fill("The cat missed its train.")
    page.get_by_role("searchbox").fill(flowers.code)
    page.keyboard.press("Enter")
    expect(page.locator("#next li")).to_have_count(1)
    page.get_by_role("button", name=f"Add Picture {flowers.code}").press("Enter")
    expect_story(train, cat, flowers)
    page.get_by_role("button", name=f"Move {flowers.code} with the arrow keys").press("ArrowLeft")
    expect_story(train, flowers, cat)
    page.keyboard.press("ArrowLeft")
    expect_story(flowers, train, cat)
    page.get_by_role("button", name=f"Take {train.code} off").press("Enter")
    expect_story(flowers, cat)
    page.go_back()
    expect_story(flowers, train, cat)

    page.locator(f"#step-{cat.pk}").get_by_role("button", name="Nominate").click()
    expect(page.locator(f"#step-{cat.pk}").get_by_role("button", name="Support 1")).to_be_visible()
    page.locator(f"#step-{flowers.pk}").get_by_role("button", name="Support 1").click()
    expect(page.locator(f"#step-{flowers.pk}").get_by_role("button", name="Support 2")).to_be_visible()
    page.get_by_role("button", name="Share it in the discussion").click()
    expect(page.locator("#shared")).to_contain_text("The cat missed its train.")
    assert [panel.picture for panel in Panel.objects.all()] == [flowers, train, cat]


def test_a_curator_fills_a_gap_where_it_is_shown(page_of):
    club = storytellers()
    aside(actions.put_in_deck, club.curator, club.pictures[:1])
    page = page_of(club.curator)
    page.goto(club.url("deck"))
    gap = page.get_by_role("listitem").filter(has_text="Animals: none")
    gap.get_by_role("button", name="Take in").click()
    expect(page.locator("#contact-sheet").get_by_role("heading", name="cat")).to_be_visible()
    expect(gap).to_have_count(0)
