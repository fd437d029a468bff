from tests.factories import make_edition, make_user


def test_a_decks_page_names_each_licence_once(db, client_of):
    edition, client = make_edition(3), client_of(make_user())
    edition.cards.update(licence="CC0 1.0")
    assert "<p>CC0 1.0</p>" in client.get(edition.get_absolute_url()).text
    edition.cards.filter(number=2).update(licence="CC BY 4.0")
    page = client.get(edition.get_absolute_url()).text
    assert 'CC0 1.0 <small class="soft">(1, 3)' in page
    assert 'CC BY 4.0 <small class="soft">(2)' in page
