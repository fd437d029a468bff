"""A font made for one file. Each cluster is one glyph of it, so whatever is drawn can be read back as it was typed."""

from hashlib import sha256
from io import BytesIO
from string import ascii_uppercase
from typing import Any

import pikepdf
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.transformPen import TransformPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from pikepdf import Dictionary, Name

from decks.printing.shaping import Cluster, shape
from decks.printing.typefaces import EM

RESOURCE = "/Lettering"
PRIVATE_USE = 0xF0000  # where a program that sets characters finds the glyphs
ASCENT, DESCENT = 935, -265


class Subset:
    def __init__(self) -> None:
        self.numbers: dict[Cluster, int] = {}

    def encode(self, text: str, style: str) -> list[int]:
        """The glyphs' numbers, from left to right."""
        return [self.numbers.setdefault(cluster, len(self.numbers) + 1) for cluster in shape(text, style)]

    def true_type(self) -> bytes:
        glyphs = {".notdef": TTGlyphPen(None).glyph()} | {f"g{n}": _outline(each) for each, n in self.numbers.items()}
        widths = dict(zip(glyphs, [0, *(cluster.width for cluster in self.numbers)], strict=True))
        builder = FontBuilder(EM)
        builder.font.recalcTimestamp = False
        builder.updateHead(created=2**31, modified=2**31)  # the same text gives the same bytes
        builder.setupGlyphOrder(list(glyphs))
        builder.setupCharacterMap({PRIVATE_USE + number: f"g{number}" for number in self.numbers.values()})
        builder.setupGlyf(glyphs)
        builder.setupHorizontalMetrics(
            {name: (widths[name], getattr(each, "xMin", 0)) for name, each in glyphs.items()}
        )
        builder.setupHorizontalHeader(ascent=ASCENT, descent=DESCENT)
        builder.setupNameTable({"familyName": "Lettering", "styleName": "Regular", "psName": "Lettering"})
        builder.setupOS2(fsType=0)
        builder.setupPost(keepGlyphNames=False)
        builder.save(file := BytesIO())
        return file.getvalue()

    def embed(self, pdf: pikepdf.Pdf) -> None:
        """Give every page and form this font."""
        font = pdf.make_indirect(self._describe(pdf))
        for user in pdf.objects:
            if isinstance(user, Dictionary | pikepdf.Stream) and "/Resources" in user:
                user.Resources.Font = {RESOURCE: font}

    def _describe(self, pdf: pikepdf.Pdf) -> Dictionary:
        program = self.true_type()
        name = Name(f"/{''.join(ascii_uppercase[byte % 26] for byte in sha256(program).digest()[:6])}+Lettering")
        measures: dict[str, Any] = {
            "FontBBox": [-EM, -EM, 3 * EM, 2 * EM],
            "Ascent": ASCENT,
            "Descent": DESCENT,
            "CapHeight": 690,
        }
        descriptor = Dictionary(Type=Name.FontDescriptor, FontName=name, Flags=4, ItalicAngle=0, StemV=90, **measures)
        descriptor.FontFile2 = pdf.make_stream(program, Length1=len(program))
        glyphs = Dictionary(
            Type=Name.Font,
            Subtype=Name.CIDFontType2,
            BaseFont=name,
            CIDSystemInfo=Dictionary(Registry="Adobe", Ordering="Identity", Supplement=0),
            FontDescriptor=pdf.make_indirect(descriptor),
            CIDToGIDMap=Name.Identity,
            W=[0, [0, *(cluster.width for cluster in self.numbers)]],
        )
        return Dictionary(
            Type=Name.Font,
            Subtype=Name.Type0,
            BaseFont=name,
            Encoding=Name("/Identity-H"),
            DescendantFonts=[pdf.make_indirect(glyphs)],
            ToUnicode=pdf.make_stream(self._to_unicode().encode()),
        )

    def _to_unicode(self) -> str:
        # Readers turn a run from the right round character by character, those within a ligature too.
        texts = {number: each.text[:: -1 if each.is_right_to_left else 1] for each, number in self.numbers.items()}
        pairs = "".join(
            f"1 beginbfchar <{n:04x}> <{text.encode('utf-16-be').hex()}> endbfchar\n" for n, text in texts.items()
        )
        return (
            "/CIDInit /ProcSet findresource begin 12 dict begin begincmap /CMapName /Lettering def /CMapType 2 def\n"
            "/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def\n"
            f"1 begincodespacerange <0000> <ffff> endcodespacerange\n{pairs}"
            "endcmap CMapName currentdict /CMap defineresource pop end end"
        )


def _outline(cluster: Cluster) -> object:
    pen = TTGlyphPen(None)
    for glyph, right, up in cluster.glyphs:
        cluster.typeface.draw_glyph_with_pen(glyph, TransformPen(Cu2QuPen(pen, 1), (1, 0, 0, 1, right, up)))
    return pen.glyph()
