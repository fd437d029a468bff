"""Writes a PDF's pictures to its file as they come.

ReportLab and pikepdf both hold in memory whatever they are handed, and a thousand cards are a gigabyte. So ReportLab
draws an empty form for each picture, and in the end all of its other objects are written after the pictures.
"""

import os
from io import BytesIO
from itertools import pairwise
from typing import IO

import pikepdf

from decks.printing.pictures import Picture

HEADER = b"%PDF-1.4\n%\xbf\xf7\xa2\xfe\n"
CMYK = b"/DeviceCMYK /Decode [1 0 1 0 1 0 1 0]"  # a JPEG stores its inks inverted
ROOM_FOR_NUMBER = b" " * 10  # an object's, which is known only in the end
SYNC_BYTES = 2**25  # more than any one card has, so only a PDF on disk comes to it


class Spool:
    def __init__(self, file: IO[bytes]) -> None:
        self.file = file
        self.places: dict[str, int] = {}  # where each picture's number is to end, by the name of its form
        self.unsynced = 0
        file.write(HEADER)

    def add(self, picture: Picture) -> str:
        """Write a picture, and name the form that stands in for it."""
        name = f"picture{len(self.places)}"
        self.file.write(ROOM_FOR_NUMBER)
        self.places[name] = self.file.tell()
        self.file.write(
            b" 0 obj\n<< /Type /XObject /Subtype /Image /Width %d /Height %d /BitsPerComponent 8 /ColorSpace %b "
            b"/Filter /DCTDecode /Length %d >>\nstream\n"
            % (*picture.size, CMYK if picture.is_cmyk else b"/DeviceRGB", len(picture.jpeg))
        )
        self.file.writelines([picture.jpeg, b"\nendstream\nendobj\n"])
        self.unsynced += len(picture.jpeg)
        if self.unsynced > SYNC_BYTES:  # while the next cards develop, or storing the file would wait for all of it
            os.fsync(self.file.fileno())
            self.unsynced = 0
        return name

    def finish(self, draft: bytes) -> None:
        """Add the rest from a PDF as pikepdf saves it: one revision, with its objects numbered from 1."""
        with pikepdf.open(BytesIO(draft)) as pdf:
            forms, trailer = _number_forms(pdf), pikepdf.Dictionary(dict(pdf.trailer.items())).unparse()
            starts = sorted((entry.offset, number) for (number, _), entry in pdf.get_xref_table().items())
        offsets = {forms[name]: self._number(place, forms[name]) for name, place in self.places.items()}
        self.file.seek(0, 2)
        for (start, number), (end, _) in pairwise([*starts, (draft.rindex(b"\nxref\n") + 1, 0)]):
            if number not in offsets:
                offsets[number] = self.file.tell()
                self.file.write(draft[start:end])
        table = b"".join(b"%010d 00000 n \n" % offsets[number] for number in sorted(offsets))
        self.file.write(
            b"xref\n0 %d\n0000000000 65535 f \n%btrailer\n%b\nstartxref\n%d\n%%%%EOF\n"
            % (len(offsets) + 1, table, trailer, self.file.tell())
        )

    def _number(self, place: int, number: int) -> int:
        """Returns where the object now begins."""
        digits = b"%d" % number
        start = self.file.seek(place - len(digits))
        self.file.write(digits)
        return start


def _number_forms(pdf: pikepdf.Pdf) -> dict[str, int]:
    """The object number of each form that a page or another form draws."""
    return {
        name.removeprefix("/FormXob."): form.objgen[0]
        for user in pdf.objects
        if isinstance(user, pikepdf.Dictionary | pikepdf.Stream) and "/Resources" in user
        for name, form in user.Resources.get("/XObject", pikepdf.Dictionary()).items()
    }
