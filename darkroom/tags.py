"""What a scan's own metadata says of its film: the tags of AnalogExif, LensTagger and SilverFast."""

import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass

from darkroom.tag_blocks import read_exif, read_xmp, tidy

ANALOG_EXIF = "http://analogexif.sourceforge.net/ns"
SILVERFAST = "LSI"
DUBLIN_CORE = "http://purl.org/dc/elements/1.1"

LONGEST_NAME = 100
LONGEST_TITLE = 200

Tags = Mapping[str, str]

# Only a digital camera writes these, so they outlast any tool that tagged the file afterwards.
SENSOR_TAGS = {"MakerNote", "SensingMethod", "CFAPattern", "FocalPlaneXResolution", "WhiteBalance", "SceneCaptureType"}
DIGITISER = re.compile(
    r"scan|epson|noritsu|frontier|plustek|opticfilm|reflecta|pacific image|flextight|imacon|pakon|microtek|\bsp-?\d{3}"
    r"|\bls-\d|digital|sony|ilce|panasonic|lumix|apple|samsung|google|om system|\be-m\d|\bgfx|\bx-(?:t|e|h|s|pro)\d"
    r"|nikon (?:d\d|df|z)|\beos[- ](?:\d+d|r\d*\b|rp|m\d*\b)|pentax k-\d",
    re.IGNORECASE,
)
BOILERPLATE = re.compile(r".*digital camera|sony dsc|default|untitled|(?:created|scanned|processed) (?:with|by) .*")
NO_PROFILE = re.compile(r"<.*>|other|standard|default|none|generic|monochrome?|-*", re.IGNORECASE)
BLACK_AND_WHITE = re.compile(r"\bb\s*[&/+]?\s*w\b|black\W*(?:and\W*)?white|monochrom", re.IGNORECASE)
COLOUR_PROCESS = re.compile(r"\b(?:e-?6|ecn-?2|k-?14)\b", re.IGNORECASE)  # not C-41, which XP2 shares
COMMENT_LINE = re.compile(r"-?(film ?make|film ?type|make|model|iso|lenstaggerver)\s*[:=](.*)", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class FilmTags:
    """What is known of one frame. Empty text and None mean that nothing was said."""

    film: str = ""
    speed: int | None = None
    gauge: str = ""
    roll: str = ""
    frame: str = ""
    camera: str = ""
    title: str = ""
    description: str = ""
    is_negative: bool | None = None
    is_linear: bool = False
    is_black_and_white: bool | None = None

    def __or__(self, other: "FilmTags") -> "FilmTags":
        """These tags, with their gaps filled from the other's."""
        said = {name: value for name, value in asdict(self).items() if value not in ("", None)}
        return FilmTags(**asdict(other) | said | {"is_linear": self.is_linear or other.is_linear})


def parse_film_tags(xmp: bytes | None, exif: bytes | None) -> FilmTags:
    """Read a scan's XMP packet and EXIF block. Broken metadata says nothing, and never raises."""
    properties = read_xmp(xmp or b"")
    exif_tags = read_exif(exif or b"")
    by_hand = _read_analog_exif(properties.get(ANALOG_EXIF, {}), exif_tags) | _read_lens_tagger(exif_tags)
    scanner = properties.get(SILVERFAST, {})
    suggestion = FilmTags() if by_hand.film else _read_silverfast_profile(scanner)
    caption = _read_caption(properties.get(DUBLIN_CORE, {}), exif_tags)
    return caption | by_hand | suggestion | _read_silverfast_mode(scanner)


def join_name(maker: str, model: str) -> str:
    """A film's or camera's full name, whether or not the model already includes its maker."""
    maker, model = tidy(maker), tidy(model)
    if not model:
        return ""
    is_included = maker.casefold().partition(" ")[0] in model.casefold()
    return tidy(model if is_included else f"{maker} {model}", LONGEST_NAME)


def parse_speed(text: str) -> int | None:
    """The arithmetic speed in "400", "ISO 400/27°" or "400.0"."""
    number = re.search(r"(?<![\d-])[1-9]\d{0,4}(?!\d)", text)
    return int(number[0]) if number else None


def parse_gauge(text: str) -> str:
    """The usual name of a film format, such as "35mm" for "135-36", or nothing if the text names none."""
    text = text.casefold().replace("×", "x").replace(",", ".")
    if re.search(r"(?<!\d)(?:135|35(?!\d)|24\s*x\s*36)", text):
        return "35mm"
    if roll := re.search(r"(?<!\d)(?:110|120|126|127|220|620|828)(?!\d)", text):
        return roll[0]
    if re.search(r"(?<![\d.])(?:645|6\s*x\s*(?:4\.5|[6-9]|12|17)|4\.5\s*x\s*6)(?!\d)|medium", text):
        return "120"
    if sheet := re.search(r"(?<![\d.])(\d\d?)\W{0,2}x\s*(\d\d?)(?!\d)", text):
        return "x".join(sorted(sheet.groups(), key=int))
    return "APS" if re.search(r"\baps\b|\b(?:ix)?240\b", text) else ""


def _read_analog_exif(tags: Tags, exif: Tags) -> FilmTags:
    if not tags:
        return FilmTags()
    film = join_name(tags.get("FilmMaker", ""), tags.get("Film") or tags.get("FilmAlias", ""))
    # AnalogExif overwrites EXIF's camera and speed only if its user chose them; otherwise they are the digitiser's.
    camera = join_name(exif.get("Make", ""), exif.get("Model", ""))
    is_film_camera = bool(camera) and not _is_digitiser(camera, exif, scanner=tags.get("Scanner", ""))
    return FilmTags(
        film=film,
        speed=parse_speed(exif.get("ISOSpeedRatings", "")) if is_film_camera else None,
        gauge=parse_gauge(tags.get("FilmType", "")),
        roll=tidy(tags.get("RollId", ""), LONGEST_NAME),
        frame=tidy(tags.get("ExposureNumber", ""), LONGEST_NAME),
        camera=camera if is_film_camera else "",
        is_black_and_white=_is_black_and_white(tags.get("DevelopProcess", "")),
    )


def _is_digitiser(camera: str, exif: Tags, scanner: str) -> bool:
    is_the_scanner = bool(scanner) and scanner.casefold() in camera.casefold()
    return is_the_scanner or bool(DIGITISER.search(camera)) or not SENSOR_TAGS.isdisjoint(exif)


def _is_black_and_white(process: str) -> bool | None:
    if BLACK_AND_WHITE.search(process):
        return True
    return False if COLOUR_PROCESS.search(process) else None


def _read_lens_tagger(exif: Tags) -> FilmTags:
    lines = (COMMENT_LINE.match(tidy(line)) for line in exif.get("UserComment", "").splitlines())
    said = {line[1].casefold().replace(" ", ""): line[2] for line in lines if line}
    return FilmTags(
        film=join_name(said.get("filmmake", ""), said.get("filmtype", "")),
        speed=parse_speed(said.get("iso", "")),
        camera=join_name(said.get("make", ""), said.get("model", "")),
    )


def _read_silverfast_profile(tags: Tags) -> FilmTags:
    """The film whose profile was chosen for the conversion, which is often but not always the film scanned."""
    chosen = [tags.get(name, "") for name in ("FilmVendor", "FilmBrand", "FilmType")]
    vendor, brand, speed = ("" if NO_PROFILE.fullmatch(part) else part for part in chosen)
    is_black_and_white = _is_black_and_white(" ".join(chosen))
    if not brand:
        return FilmTags(is_black_and_white=is_black_and_white)
    film = join_name(vendor, brand if speed in brand else f"{brand} {speed}")
    return FilmTags(film=film, speed=parse_speed(speed), is_black_and_white=is_black_and_white)


def _read_silverfast_mode(tags: Tags) -> FilmTags:
    is_linear = bool(re.fullmatch(r"1(?:[.,]0*)?", tags.get("Gamma", "")))
    match tags.get("Negative", "").casefold():
        case "yes" | "true" | "1" if is_linear:  # at any other gamma, SilverFast may have inverted it already
            return FilmTags(is_negative=True, is_linear=True)
        case "no" | "false" | "0":
            return FilmTags(is_negative=False, is_linear=is_linear)
    return FilmTags(is_linear=is_linear)


def _read_caption(dublin_core: Tags, exif: Tags) -> FilmTags:
    description = dublin_core.get("description") or tidy(exif.get("ImageDescription", ""))
    return FilmTags(
        title=tidy(dublin_core.get("title", ""), LONGEST_TITLE),
        description="" if BOILERPLATE.fullmatch(description.casefold()) else description,
    )
