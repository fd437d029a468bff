"""Tell a file's format from its first bytes. No decoder is loaded, so this is safe in the web process."""

import re

from darkroom.errors import UnreadableScan
from translations import gettext as _
from translations import gettext_noop

HEAD_BYTES = 4096
MAX_BYTES = 1024**3
MAX_PIXELS = 500_000_000

DAMAGED = gettext_noop("The file is damaged or cut off. Copy or export it again, and upload the new file.")

_SIGNATURES = {
    "jpeg": rb"\xff\xd8\xff",
    "png": rb"\x89PNG\r\n\x1a\n",
    "webp": rb"RIFF....WEBP",
    "bmp": rb"BM.{12}[\x0c\x28\x34\x38\x40\x6c\x7c]\0\0\0",  # by the lengths of its headers
    "jpeg2000": rb"\0\0\0\x0cjP  |\xff\x4f\xff\x51",
    # Canon (three generations), Olympus, Panasonic, Fujifilm, Minolta and Phase One
    "raw": rb"II\*\0....CR\x02|....ftypcrx |II....HEAPCCDR|IIR[OS]|MMOR|IIU\0|FUJIFILMCCD-RAW|\0MRM|II\*\0....IIII",
    "tiff": rb"II[*+]\0|MM\0[*+]",
}
_BRANDS = {
    "avif": {b"avif", b"avis"},
    "heic": {b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"mif1", b"msf1"},
}
_OTHER_PICTURES = {
    gettext_noop("a JPEG XL file"): rb"\xff\x0a|\0\0\0\x0cJXL ",
    gettext_noop("a PDF"): rb"\s*%PDF-",
    gettext_noop("an SVG drawing"): rb"(\xef\xbb\xbf)?\s*(?!<!(?i:doctype html)|<html)(<.*)?<svg",
    gettext_noop("a Photoshop document"): rb"8BPS",
    gettext_noop("a GIF"): rb"GIF8[79]a",
    gettext_noop("a video"): rb"....ftyp|RIFF....AVI |\x1a\x45\xdf\xa3",
}
_ARCHIVES = rb"PK\x03\x04|Rar!|7z\xbc\xaf|\x1f\x8b"


def sniff(head: bytes) -> str:
    """Name the format: jpeg, png, tiff, webp, avif, heic, bmp, jpeg2000 or raw.

    DNG and several makers' raw files begin like any TIFF, and are told apart only when they are opened.
    """
    if not head:
        raise UnreadableScan(_("The file is empty. Copy or export it again, and upload the new file."))
    if name := _match(_SIGNATURES, head) or _match_brand(head):
        return name
    if other := _match(_OTHER_PICTURES, head):
        reason = _(
            "This is %(format)s, which cannot be read here. Export the picture as a TIFF or JPEG and upload that."
        )
        raise UnreadableScan(reason % {"format": _(other)})
    if re.match(_ARCHIVES, head):
        raise UnreadableScan(
            _("This is an archive or a document, not a picture. Upload the pictures in it one by one.")
        )
    raise UnreadableScan(
        _("This is not a picture in a known format. Upload a JPEG, PNG, TIFF, WebP, AVIF, HEIC, BMP, JPEG 2000 or raw.")
    )


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise UnreadableScan(_("The file is larger than 1 GB. Save it with compression or at a lower resolution."))


def check_pixels(width: int, height: int) -> None:
    if width < 1 or height < 1:
        raise UnreadableScan(_(DAMAGED))
    if width * height > MAX_PIXELS:
        reason = _(
            "The picture has %(width)d × %(height)d pixels, and the limit is %(most)d megapixels. "
            "Save it at a lower resolution."
        )
        raise UnreadableScan(reason % {"width": width, "height": height, "most": MAX_PIXELS // 10**6})


def _match(signatures: dict[str, bytes], head: bytes) -> str | None:
    return next((name for name, signature in signatures.items() if re.match(signature, head, re.DOTALL)), None)


def _match_brand(head: bytes) -> str | None:
    """AVIF and HEIC share a container with video; its first box lists the brands that the file conforms to."""
    if head[4:8] != b"ftyp":
        return None
    box = head[8 : int.from_bytes(head[:4])]
    brands = {box[start : start + 4] for start in range(0, len(box), 4)}
    return next((name for name, known in _BRANDS.items() if brands & known), None)
