"""Keeps a PDF's pictures on disk.

ReportLab and pikepdf both hold in memory whatever they are handed, and a thousand cards are a gigabyte. So ReportLab
draws an empty form for each picture, and the pictures replace those forms in an incremental update to its file.
"""

from dataclasses import dataclass, field
from io import BytesIO
from typing import IO

import pikepdf

from decks.printing.pictures import Picture

CMYK = b"/DeviceCMYK /Decode [1 0 1 0 1 0 1 0]"  # a JPEG stores its inks inverted


@dataclass
class Spool:
    file: IO[bytes]
    lengths: dict[str, int] = field(default_factory=dict)  # by the name of the form, in the order of the file

    def add(self, picture: Picture) -> str:
        """Put a picture by, and name the form that stands in for it."""
        name = f"picture{len(self.lengths)}"
        self.lengths[name] = self.file.write(
            b"<< /Type /XObject /Subtype /Image /Width %d /Height %d /BitsPerComponent 8 /ColorSpace %b "
            b"/Filter /DCTDecode /Length %d >>\nstream\n%b\nendstream"
            % (*picture.size, CMYK if picture.is_cmyk else b"/DeviceRGB", len(picture.jpeg), picture.jpeg)
        )
        return name

    def splice(self, draft: bytes, out: IO[bytes]) -> None:
        """Write the draft, and after it the update that brings its pictures."""
        with pikepdf.open(BytesIO(draft)) as pdf:
            numbers = _number_forms(pdf)
            trailer = pikepdf.Dictionary(dict(pdf.trailer.items()))
            trailer.Prev = int(draft.rpartition(b"startxref")[2].split()[0])
            ending = b"trailer\n%b\n" % trailer.unparse()
        out.write(draft)
        self.file.seek(0)
        table = [b"xref\n0 1\n0000000000 65535 f \n"]
        for name, length in self.lengths.items():
            table.append(b"%d 1\n%010d 00000 n \n" % (numbers[name], out.tell()))
            out.write(b"%d 0 obj\n%b\nendobj\n" % (numbers[name], self.file.read(length)))
        out.write(b"%b%bstartxref\n%d\n%%%%EOF\n" % (b"".join(table), ending, out.tell()))


def _number_forms(pdf: pikepdf.Pdf) -> dict[str, int]:
    """The object number of each form that a page or another form draws."""
    return {
        name.removeprefix("/FormXob."): form.objgen[0]
        for user in pdf.objects
        if isinstance(user, pikepdf.Dictionary | pikepdf.Stream) and "/Resources" in user
        for name, form in user.Resources.get("/XObject", pikepdf.Dictionary()).items()
    }
