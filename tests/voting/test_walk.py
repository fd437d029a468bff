from curation.models import Phase
from tests.voting import walk
from tests.voting.club import make_club
from voting.models import Comment
from voting.queries import pictures_in


def test_a_club_gets_from_the_deadline_to_a_full_deck(page_of):
    club = make_club(pictures=110, voters=1)
    curator, voter, slug = page_of(club.curator), page_of(club.voters[0]), club.call.slug

    walk.open_the_vote(curator, slug)
    assert walk.vote_on_everything(voter, slug, lambda number: number % 2) == 110
    assert walk.vote_on_everything(page_of(club.photographers[0]), slug, bool) == 0
    walk.close_and_publish(curator, slug)
    assert pictures_in(club.call).count() == 55

    walk.nominate_and_comment(voter, slug, "The ladder leads <somewhere>.")
    walk.fill_the_deck(curator, slug)

    club.call.refresh_from_db()
    assert club.call.phase == Phase.DISCUSSION
    assert pictures_in(club.call).count() == 100
    assert Comment.objects.get().picture in pictures_in(club.call)
