"""Gaps, sequels and dead ends, on vectors made of the vocabulary's own words."""

import numpy as np
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from curation.models import Phase
from darkroom import likeness
from images.models import Image
from tests.factories import make_alike
from tests.subjects.seeing import depict
from tests.voting.club import make_club, words
from vision import gaps, sequels, vocabulary
from vision.traits import Traits
from voting import actions
from voting.queries import survey
from voting.queries.gaps import overview
from voting.queries.stories import fit
from voting.queries.survey import Lens


def traits(*pictures):
    """Each picture's first word is its main trait, and the others are faint."""
    strength = np.zeros((len(pictures), len(vocabulary.SUBJECTS)), np.float32)
    for row, picture in zip(strength, pictures, strict=True):
        for order, term in enumerate(vocabulary.named(picture.split())):
            row[vocabulary.SUBJECTS.index(term)] = 0.4 if order else 1
    return Traits(vocabulary.SUBJECTS, strength)


def club_showing(*subjects, **fields):
    club = make_club(pictures=len(subjects), **fields)
    for picture, subject in zip(club.pictures, subjects, strict=True):
        depict(picture, subject)
    return club


def test_a_picture_leads_to_what_is_in_it_and_not_always_back():
    seen = traits("harbour boat dog", "boat", "boat", "dog", "cat", "")
    assert [link.thread.word for link in sequels.leads_to(seen, 0, range(6))] == ["boat", "dog", "boat"]
    assert sequels.follows(seen, 0, range(6)) == sequels.leads_to(seen, 5, range(6)) == []
    assert [link.picture for link in sequels.follows(seen, 3, range(6))] == [0]
    assert sequels.dead_ends(seen, range(6)) == [3, 4]


def test_a_thin_theme_is_one_gap_and_comes_first():
    seen = traits(*["beach"] * 20, "woman", "beach", "desert", "man", "desert", "crowd", "forest")
    assert gaps.gaps(seen, range(21), range(21, 27)) == [
        ("people", False, [23, 25]),
        ("desert", True, [22, 24]),
        ("forest", True, [26]),
    ]


def test_gaps_offer_the_best_liked_first_and_nothing_that_nobody_wanted_or_the_deck_has(db, client_of):
    club = club_showing("beach", "beach", "dog", "dog", "dog", "cat", "bird", "beach", voters=4)
    make_alike(club.pictures[0], club.pictures[6])
    club.decide([4, 4, 1, 2, 0, 0, 1, 1], seats=2)
    before = club.places()

    found = overview(club.curator, Lens.SUBJECT)

    assert [(label, set(cards)) for label, cards in found.groups] == [("beach", set(club.pictures[:2]))]
    assert found.gaps == [("animals", True, [club.pictures[3], club.pictures[2]])]
    assert "night" in found.not_on_offer
    page = words(client_of(club.voters[0]).get(club.url("deck")))
    assert "Animals: none" in page
    assert "Take in" not in page
    by_mood = client_of(club.voters[0]).get(club.url("deck"), {"by": "mood"}).context["overview"]
    assert by_mood.groups[0].label in {mood.label for mood in vocabulary.MOODS}
    assert club.places() == before


def test_the_board_and_a_pictures_page_say_what_is_new_and_what_is_a_dead_end(db, client_of):
    club = club_showing("train", "train", "cat", "train", "flowers", phase=Phase.DISCUSSION)
    actions.put_in_deck(club.curator, club.pictures[:3])
    voter = client_of(club.voters[0])

    assert words(voter.get(club.url("board"), {"show": "in"})).count("Dead end") == 1
    out = words(voter.get(club.url("board"), {"show": "out"}))
    assert (out.count("New: "), out.count("New: flowers")) == (1, 1)
    assert overview(club.curator, Lens.SUBJECT).dead_ends == {club.pictures[2].pk}
    train = fit(club.pictures[3])
    assert {step.picture for step in train.follows} == {step.picture for step in train.leads_to} == {*club.pictures[:2]}
    pages = [words(voter.get(club.url("picture", picture))) for picture in club.pictures[2:]]
    assert "A dead end" in pages[0]
    assert "2 other cards like it: train" in pages[1]
    assert "adds something new to the deck: flowers" in pages[2]


def test_a_shared_look_links_nothing(db):
    """Film, grain and scanner are what no word of the vocabulary names."""
    club = make_club(pictures=3, phase=Phase.DISCUSSION)
    named = vocabulary.vectors_of(vocabulary.SUBJECTS)
    look = np.linalg.svd(named)[2][-1]
    train, cat = vocabulary.vectors_of(vocabulary.named(["train", "cat"]))
    for picture, vector in zip(club.pictures, [train + 3 * look, cat + 3 * look, train - 3 * look], strict=True):
        depict(picture, vector=vector / np.linalg.norm(vector))
    actions.put_in_deck(club.curator, club.pictures[1:])
    assert [step.picture for step in fit(club.pictures[0]).leads_to] == [club.pictures[2]]


def test_without_the_model_advice_goes_by_colour_and_says_so(db, client_of):
    club = make_club(pictures=4, phase=Phase.DISCUSSION)
    for picture, lab in zip(club.pictures, [(40, 40, 20), (42, 38, 20), (45, 0, -40)], strict=False):
        colour = likeness.describe(np.full((likeness.GRID, likeness.GRID, 3), lab, float))
        Image.objects.filter(pk=picture.image_id).update(likeness=colour)
    actions.put_in_deck(club.curator, club.pictures[:1])
    voter = client_of(club.voters[0])

    assert overview(club.curator, Lens.SUBJECT).gaps == [("blue", True, [club.pictures[2]])]
    for url in club.url("deck"), club.url("storyboard"), club.url("picture", club.pictures[1]):
        assert "fetches the model" in words(voter.get(url))


@pytest.mark.parametrize("most", [1, 3])
def test_the_shortlist_is_bounded_and_begins_with_the_proposed(db, monkeypatch, most):
    club = make_club(phase=Phase.DISCUSSION)
    actions.nominate(club.voters[0], club.pictures[3])
    monkeypatch.setattr(survey, "SHORTLIST", most)
    found = survey.shortlist(club.call)
    assert (found[0], len(set(found))) == (club.pictures[3].pk, most)


def test_described_pictures_and_shared_storyboards_add_no_queries(db, client_of):
    def costs(times):
        club = club_showing(*["train", "cat"] * times, "train", phase=Phase.DISCUSSION)
        actions.put_in_deck(club.curator, club.pictures[::2])
        for other in club.pictures[1:]:
            actions.share_storyboard(club.voters[0], [club.pictures[0].pk, other.pk], "Once")
        client, story, counts = client_of(club.curator), ",".join(str(each.pk) for each in club.pictures[:times]), []
        for url in club.url("board"), club.url("deck"), club.url("storyboard"), club.url("picture", club.pictures[0]):
            client.get(url)
            with CaptureQueriesContext(connection) as queries:
                client.get(url, {"story": story})
            counts.append(len(queries))
        return counts

    assert costs(1) == costs(4)
