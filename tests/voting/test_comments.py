import pytest

from curation.models import Phase
from runtime.refusals import Refused
from tests.factories import make_member
from tests.voting.club import ask, make_club, words
from voting import actions
from voting.models import Comment
from voting.queries.board import threads


@pytest.fixture
def club(db):
    return make_club(pictures=1, phase=Phase.DISCUSSION)


def news(member):
    return [notification.text for notification in member.user.notifications.all()]


def test_replies_join_one_thread_and_tell_the_others_in_it(club):
    (ann, bob, cy), picture = club.voters, club.pictures[0]
    first = actions.comment(ann, picture, "One")
    other = actions.comment(cy, picture, "Another matter")
    second = actions.comment(bob, picture, "Two", reply_to=first)
    third = actions.comment(club.curator, picture, f"Three, @{bob}", reply_to=second)

    assert threads(picture) == [[first, second, third], [other]]
    assert [len(news(member)) for member in (ann, bob, cy, club.curator, club.photographers[0])] == [2, 1, 0, 0, 0]
    assert ann.user.notifications.first().path == third.get_absolute_url()


def test_a_mention_finds_the_whole_name_once(club, client_of):
    ann, ann_lee, zoe = (make_member(club.call, name=name) for name in ["Ann", "Ann Lee", "Zoë (<i>)"])
    outsider = make_member(make_club().call, name="Out")
    written = actions.comment(club.voters[0], club.pictures[0], "@ann lee, @Annie, me@Ann, @Out")
    actions.edit_comment(written, "@Ann Lee and @ZOË (<i>) <script>")

    assert [len(news(member)) for member in (ann, ann_lee, zoe, outsider)] == [0, 1, 1, 0]
    page = client_of(ann).get(club.url("picture", club.pictures[0])).text
    assert "<b>@Ann Lee</b> and <b>@ZOË (&lt;i&gt;)</b> &lt;script&gt;" in page
    assert "edited" in page
    assert client_of(zoe).get(club.url("names"), {"q": "an"}).json() == {"names": ["Ann", "Ann Lee"]}


@pytest.mark.parametrize(("text", "cause"), [(" \n\0", "Write something"), ("x" * 4001, "this has 4001")])
def test_an_empty_or_endless_comment_is_refused(club, client_of, text, cause):
    assert cause in ask(client_of(club.voters[0]), club.url("comment", club.pictures[0]), text=text).json()["error"]
    assert not Comment.objects.exists()


def test_only_its_author_edits_or_deletes_a_comment(club, client_of):
    written = actions.comment(club.voters[0], club.pictures[0], "Mine")
    for name in ["edit-comment", "delete-comment"]:
        assert ask(client_of(club.curator), club.url(name, written), text="Theirs").status_code == 403
    assert Comment.objects.get().text == "Mine"


def test_a_deleted_comment_is_gone_and_its_replies_stay(club):
    first = actions.comment(club.voters[0], club.pictures[0], "Regretted")
    reply = actions.comment(club.voters[1], club.pictures[0], "Kept", reply_to=first)
    actions.delete_comment(first)
    assert [comment.text for comment in threads(club.pictures[0])[0]] == ["", "Kept"]
    with pytest.raises(Refused, match="deleted"):
        actions.edit_comment(first, "Back again")
    actions.delete_comment(reply)
    assert threads(club.pictures[0]) == []


def test_a_reported_comment_reaches_the_curators_who_can_remove_it_and_put_it_back(club, client_of):
    written = actions.comment(club.voters[0], club.pictures[0], "Rudeness")
    reader, curator, url = client_of(club.voters[1]), client_of(club.curator), club.url("picture", club.pictures[0])
    for _ in range(2):
        ask(reader, club.url("report-comment", written))
    assert len(news(club.curator)) == 1
    assert "Reported comments" in words(curator.get(club.url("board")))
    assert "Reported" not in words(reader.get(club.url("board"))) + words(reader.get(url))

    ask(curator, club.url("remove-comment", written))

    assert "Rudeness" not in reader.get(url).text
    assert "Reported comments" not in words(curator.get(club.url("board")))
    assert club.log() == [f"removed a comment on {club.pictures[0].code}."]
    assert ask(client_of(club.voters[0]), club.url("edit-comment", written), text="Worse").status_code == 409
    ask(curator, club.url("keep-comment", written))
    assert "Rudeness" in reader.get(url).text


def test_only_a_second_try_is_taken_for_the_same_comment(db):
    club = make_club(phase="discussion")
    author, picture = club.voters[0], club.pictures[0]
    first = actions.comment(author, picture, "Yes", after=0)
    reply = actions.comment(author, picture, "Yes", first, after=0)
    assert [actions.comment(author, picture, "Yes", to, after=0) for to in (None, first)] == [first, reply]
    actions.comment(author, picture, "Yes", after=reply.pk)
    actions.comment(club.voters[1], picture, "Yes", after=0)
    assert picture.comments.count() == 4


def test_a_stale_page_does_not_put_a_removed_comment_back(db, client_of):
    club = make_club(phase="discussion")
    written, curator = actions.comment(club.voters[0], club.pictures[0], "Rude"), client_of(club.curator)
    actions.moderate(club.curator, written, keep=False)
    assert "just removed" in ask(curator, club.url("keep-comment", written), seen_as="shown").json()["error"]
    assert ask(curator, club.url("keep-comment", written), seen_as="removed").status_code == 200
