"""Write the files that scanners write, and look at what the darkroom makes of them."""

import io
import struct
import zlib

import numpy as np
from PIL import Image

from darkroom.operations import Layer, preview
from darkroom.recipe import Recipe

SHORT, LONG, BYTES = 3, 4, 7


def save(path, picture, **options):
    Image.fromarray((picture * 255).round().astype(np.uint8)).save(path, **options)
    return path


def opened(data):
    return np.asarray(Image.open(io.BytesIO(data)).convert("RGB")) / 255


def developed(path, recipe=Recipe(), **options):  # noqa: B008
    return opened(preview([Layer(path, recipe)], **options))


def difference(one, other):
    """The mean difference in 8-bit steps, over blocks, so that JPEG's noise does not count."""
    assert one.shape[:2] == other.shape[:2]
    height, width = (side // 8 * 8 for side in one.shape[:2])
    error = np.atleast_3d(one)[:height, :width] - np.atleast_3d(other)[:height, :width]
    return np.abs(error.reshape(height // 8, 8, width // 8, 8, -1).mean(axis=(1, 3))).mean() * 255


def deep(picture):
    return (picture * 65535).round().astype(np.uint16)


def page(samples, *, order="<", planar=False, tile=None, deflate=False, tags=None):
    """A TIFF page as its tags and its strips or tiles. A tag's value is bytes or a list of numbers."""
    samples = np.atleast_3d(samples)
    height, width, channels = samples.shape
    planes = np.split(samples, channels, axis=2) if planar else [samples]
    if tile:
        padded = [np.pad(plane, ((0, -height % tile), (0, -width % tile), (0, 0))) for plane in planes]
        corners = [(y, x) for y in range(0, height, tile) for x in range(0, width, tile)]
        blocks = [plane[y : y + tile, x : x + tile] for plane in padded for y, x in corners]
    else:
        blocks = [plane[y : y + 16] for plane in planes for y in range(0, height, 16)]
    data = [block.astype(samples.dtype.newbyteorder(order)).tobytes() for block in blocks]
    fields = {256: [width], 257: [height], 258: [samples.itemsize * 8] * channels, 259: [8 if deflate else 1]}
    fields |= {262: [2 if channels > 2 else 1], 277: [channels], 284: [2 if planar else 1]}
    fields |= {322: [tile], 323: [tile]} if tile else {278: [16]}
    return fields | (tags or {}), [zlib.compress(block) for block in data] if deflate else data


def write_pages(path, pages, order="<", children=()):
    """The children are sub-directories of the first page."""
    out = bytearray((b"II" if order == "<" else b"MM") + struct.pack(order + "HI", 42, 0))
    link = 4

    def append(data):
        out.extend(data + b"\0" * (len(data) % 2))
        return len(out) - len(data) - len(data) % 2

    def entry(tag, value):
        kind = BYTES if isinstance(value, bytes) else SHORT if max(value) < 65536 else LONG
        data = value if kind == BYTES else struct.pack(f"{order}{len(value)}{'H' if kind == SHORT else 'I'}", *value)
        slot = data.ljust(4, b"\0") if len(data) <= 4 else struct.pack(order + "I", append(data))
        return struct.pack(order + "HHI", tag, kind, len(value)) + slot

    def directory(fields, blocks):
        offsets, lengths = (324, 325) if 322 in fields else (273, 279)
        fields = fields | {offsets: [append(block) for block in blocks], lengths: [len(block) for block in blocks]}
        table = b"".join(entry(tag, value) for tag, value in sorted(fields.items()))
        return append(struct.pack(order + "H", len(fields)) + table + bytes(4))

    for number, (fields, blocks) in enumerate(pages):
        below = {330: [directory(*child) for child in children]} if children and not number else {}
        struct.pack_into(order + "I", out, link, directory(fields | below, blocks))
        link = len(out) - 4
    path.write_bytes(out)
    return path


def write_tiff(path, samples, order="<", **options):
    return write_pages(path, [page(samples, order=order, **options)], order)
