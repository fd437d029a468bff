"""Turn the XMP and EXIF blocks of a scan into plain dictionaries. What is broken is left out.

Nothing says which code page a tool has used in place of Unicode, so such letters become `UNREAD_LETTER`.
"""

import json
import math
import re
import unicodedata
import warnings
from collections import defaultdict
from xml.etree.ElementTree import Element, ParseError

import charset_normalizer
from defusedxml import ElementTree
from PIL import ExifTags, Image

UNREAD_LETTER = "\N{REPLACEMENT CHARACTER}"
UTF_16 = ["utf_16", "utf_16_le", "utf_16_be"]

RDF = "{http://www.w3.org/1999/02/22-rdf-syntax-ns#}"
LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"

# Whatever stands around the root element (packet markers, padding, a DTD) is of no use to us.
ROOT_START = re.compile(r"<(\w+:(?:x[ma]pmeta|RDF))\b")
ILLEGAL_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f]|&#(?:x0*1?[0-9a-f]|0*(?:[12]?\d|3[01]));", re.IGNORECASE)
COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
BARE_AMPERSAND = re.compile(r"&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[0-9a-fA-F]+);)")


def read_xmp(block: bytes) -> dict[str, dict[str, str]]:
    """Properties by namespace (without its last slash) and name, whether written as attributes or as elements."""
    properties: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for description in _parse_xml(block.decode(json.detect_encoding(block), "replace")).iter(f"{RDF}Description"):
        for tag, value in [*description.items(), *((child.tag, _read_value(child)) for child in description)]:
            namespace, _, name = tag.removeprefix("{").rpartition("}")
            if text := tidy(value):
                properties[namespace.rstrip("/")].setdefault(name, text)
    return dict(properties)


def read_exif(block: bytes) -> dict[str, str]:
    """Every tag of the main and Exif directories by name. Line breaks are kept, since comments are read by line."""
    exif = Image.Exif()
    values: dict[int, object] = {}
    with warnings.catch_warnings(action="ignore"):
        try:
            exif.load(block)
            values.update(exif)
            values.update(exif.get_ifd(ExifTags.IFD.Exif))
        except Exception:  # Pillow raises half a dozen kinds of error on damaged directories
            pass
    return {ExifTags.TAGS[tag]: _as_text(value) for tag, value in values.items() if tag in ExifTags.TAGS}


def tidy(text: str, limit: int = 2000) -> str:
    """One line of text that is safe to store and show: no control characters, no runs of spaces."""
    line = " ".join(COLOUR_CODE.sub("", text).split())
    shown = "".join(char for char in line[: limit * 2] if not _is_control(char))
    return unicodedata.normalize("NFC", " ".join(shown.split()))[:limit].rstrip()


def _is_control(char: str) -> bool:
    joiners = "\u200c\u200d"  # invisible, but part of Persian spelling and of emoji
    return unicodedata.category(char) in {"Cc", "Cf", "Cs"} and char not in joiners


def _parse_xml(text: str) -> Element:
    if not (start := ROOT_START.search(text)):
        return Element("empty")
    end = f"</{start[1]}>"
    root = text[start.start() :].partition(end)[0] + end
    try:
        return ElementTree.fromstring(BARE_AMPERSAND.sub("&amp;", ILLEGAL_IN_XML.sub(" ", root)))
    except (ParseError, ValueError):
        return Element("empty")


def _read_value(element: Element) -> str:
    """A property's text; of a list, the default language's or else the first."""
    items = list(element.iter(f"{RDF}li"))
    default = [item for item in items if item.get(LANGUAGE) == "x-default"]
    return [*default, *items, element][0].text or ""


def _as_text(value: object) -> str:
    match value:
        case str():  # Pillow reads text as Latin-1, but most tools write UTF-8
            return _as_text(value.encode("latin-1", "replace"))
        case bytes() if value.startswith(b"UNICODE\0"):  # tools disagree on the byte order
            return str(charset_normalizer.from_bytes(value[8:], cp_isolation=UTF_16, threshold=math.inf).best() or "")
        case bytes():
            return value.removeprefix(b"ASCII\0\0\0").strip(b"\0").decode(errors="replace")
        case (first, *_):
            return _as_text(first)
    return str(value)
