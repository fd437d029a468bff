import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import ExifTags, Image

from darkroom.tags import FilmTags, join_name, parse_film_tags, parse_gauge
from tests.shared_data import shared

ANALOG_EXIF = "http://analogexif.sourceforge.net/ns/"
COMMENT = "At the pier\n-Make=Nikon\n-Model=FM2\n-ISO=125\nFilm Make: Ilford\nFilm Type: FP4 Plus\nLensTaggerVer:1.9.0"


def make_xmp(namespace=ANALOG_EXIF, elements="", **attributes):
    said = " ".join(f't:{name}="{value}"' for name, value in attributes.items())
    return (
        '<?xpacket begin="\ufeff"?><x:xmpmeta xmlns:x="adobe:ns:meta/">'
        '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">'
        f'<rdf:Description xmlns:t="{namespace}" {said}>{elements}</rdf:Description>'
        '</rdf:RDF></x:xmpmeta><?xpacket end="w"?>\0\0'
    ).encode()


def make_exif(make="", model="", description="", **private):
    exif = Image.Exif()
    exif.update({ExifTags.Base.Make: make, ExifTags.Base.Model: model, ExifTags.Base.ImageDescription: description})
    exif[ExifTags.IFD.Exif] = {ExifTags.Base[name]: value for name, value in private.items()}
    return exif.tobytes()


@pytest.mark.parametrize("namespace", [ANALOG_EXIF, ANALOG_EXIF.rstrip("/")])
@pytest.mark.parametrize("film", ["Portra 400", "Kodak Portra 400"])
@pytest.mark.parametrize("as_elements", [False, True])
def test_analog_exif_in_each_of_its_forms(namespace, film, as_elements):
    said = {"Film": film, "FilmMaker": "Kodak", "FilmType": "135", "RollId": "R-7", "ExposureNumber": "12"}
    elements = "".join(f"<t:{name}>{value}</t:{name}>" for name, value in said.items())
    xmp = make_xmp(namespace, elements) if as_elements else make_xmp(namespace, **said)
    assert parse_film_tags(xmp, make_exif("Nikon", "FM2", ISOSpeedRatings=400)) == FilmTags(
        film="Kodak Portra 400", speed=400, gauge="35mm", roll="R-7", frame="12", camera="Nikon FM2"
    )


@pytest.mark.parametrize(
    "exif",
    [
        make_exif("SONY", "ILCE-7M3", ISOSpeedRatings=100),
        make_exif("EPSON", "Perfection V600", ISOSpeedRatings=100),
        make_exif("Canon", "Canon EOS 5D Mark II", ISOSpeedRatings=100),
        make_exif("Leica", "SL2", ISOSpeedRatings=100, WhiteBalance=0),
        make_exif(ISOSpeedRatings=100),
    ],
)
def test_the_digitiser_is_not_the_film_camera(exif):
    assert parse_film_tags(make_xmp(Film="Tri-X"), exif) == FilmTags(film="Tri-X")


def test_exif_alone_says_nothing_of_the_film():
    assert parse_film_tags(None, make_exif("Nikon", "FM2", "OLYMPUS DIGITAL CAMERA", ISOSpeedRatings=64)) == FilmTags()


@pytest.mark.parametrize(
    "comment",
    [
        b"ASCII\0\0\0" + COMMENT.encode(),
        b"\0" * 8 + COMMENT.replace("\n", "\r\n").encode(),
        b"UNICODE\0" + COMMENT.encode("utf-16-le"),
        b"UNICODE\0" + COMMENT.encode("utf-16-be"),
        COMMENT,
    ],
)
@pytest.mark.parametrize("start", [0, len(b"Exif\0\0")])
def test_lens_tagger(comment, start):
    exif = make_exif("SONY", "ILCE-7", ISOSpeedRatings=100, UserComment=comment)[start:]
    assert parse_film_tags(None, exif) == FilmTags(film="Ilford FP4 Plus", speed=125, camera="Nikon FM2")


def test_silverfast_suggests_a_film_unless_one_was_named():
    xmp = make_xmp("LSI/", FilmVendor="Kodak", FilmBrand="Gold", FilmType="200")
    assert parse_film_tags(xmp, None) == FilmTags(film="Kodak Gold 200", speed=200)
    assert parse_film_tags(xmp, make_exif(UserComment=b"Film Type: HP5")) == FilmTags(film="HP5")


def test_silverfasts_general_profiles_are_no_film():
    xmp = make_xmp("LSI/", FilmVendor="Other", FilmBrand="Other", FilmType="Monochrome")
    assert parse_film_tags(xmp, None) == FilmTags(is_black_and_white=True)


@pytest.mark.parametrize(
    ("negative", "gamma", "is_negative", "is_linear"),
    [("Yes", "1", True, True), ("Yes", "1.00", True, True), ("Yes", "2.2", None, False), ("No", "1", False, True)],
)
def test_silverfast_raw_scans(negative, gamma, is_negative, is_linear):
    tags = parse_film_tags(make_xmp("LSI/", Negative=negative, Gamma=gamma), None)
    assert (tags.is_negative, tags.is_linear) == (is_negative, is_linear)


def test_caption_is_in_the_default_language():
    titles = '<rdf:li xml:lang="de">Hafen</rdf:li><rdf:li xml:lang="x-default">Harbour</rdf:li>'
    xmp = make_xmp("http://purl.org/dc/elements/1.1/", f"<t:title><rdf:Alt>{titles}</rdf:Alt></t:title>")
    tags = parse_film_tags(xmp, make_exif(description="Göteborg".encode()))
    assert (tags.title, tags.description) == ("Harbour", "Göteborg")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-be"])
def test_careless_xmp_is_still_read(encoding):
    xmp = make_xmp(Film="Fantôme\x07 B&W&#x1;\u202e").decode().replace("\ufeff", "").encode(encoding, "ignore")
    assert parse_film_tags(xmp, None).film == "Fantôme B&W"


@pytest.mark.parametrize(("encoding", "name", "read"), [("cp1250", "Dvořák", "Dvo��k"), ("cp1254", "Doğan", "Do�an")])
def test_letters_of_an_old_code_page_are_not_guessed(encoding, name, read):
    xmp = make_xmp(RollId=name).decode().encode(encoding, "ignore")
    tags = parse_film_tags(xmp, make_exif(description=name.encode(encoding)))
    assert (tags.roll, tags.description) == (read, read)


def test_entities_are_not_expanded():
    xmp = b'<!DOCTYPE x [<!ENTITY film "expanded">]>' + make_xmp(Film="&film;")
    assert parse_film_tags(xmp, None).film == "&film;"


@pytest.mark.parametrize(
    ("text", "gauge"),
    [("135-36", "35mm"), ("35 mm", "35mm"), ("120", "120"), ("6×4,5", "120"), ('5" x 4"', "4x5"), ("Colour", "")],
)
def test_gauges(text, gauge):
    assert parse_gauge(text) == gauge


def test_a_maker_is_named_once_and_never_alone():
    assert join_name("NIKON CORPORATION", "Nikon F100") == "Nikon F100"
    assert join_name("Kodak", "") == ""


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.integers(0, 400), st.binary(max_size=8), st.integers(0, 500))
def test_damage_never_raises_or_lets_control_characters_through(at, junk, length):
    blocks = make_xmp(Film="Tri-X", RollId="7"), make_exif("Nikon", "FM2", "Pier", UserComment=COMMENT.encode())
    tags = parse_film_tags(*((block[:at] + junk + block[at + len(junk) :])[:length] for block in blocks))
    assert (tags.film + tags.roll + tags.camera + tags.description).isprintable()


@pytest.mark.parametrize(
    ("name", "film", "speed"), [("analogexif", "Kodak Portra 400", 400), ("lenstagger", "Ilford FP4 Plus", 125)]
)
def test_tagged_photographs(name, film, speed):
    with Image.open(shared(f"data/formats/made-{name}.jpg")) as image:
        tags = parse_film_tags(image.info.get("xmp"), image.info.get("exif"))
    assert (tags.film, tags.speed, tags.camera) == (film, speed, "Nikon FM2")
