"""Accepts the picture files that browsers show whole, where Pillow is stricter or laxer."""

from collections.abc import Callable

PNG_START = b"\x89PNG\r\n\x1a\n"
JPEG_SCAN, JPEG_END = b"\xff\xda", b"\xff\xd9"


def without_png_text(data: bytes) -> bytes:
    """Drop a PNG's compressed text. Editors leave megabytes of it, which Pillow refuses."""
    if not data.startswith(PNG_START):
        return data
    kept, start = bytearray(PNG_START), len(PNG_START)
    while start < len(data):
        # A chunk is a length, a kind, its content and a checksum.
        end = start + 12 + int.from_bytes(data[start : start + 4])
        if data[start + 4 : start + 8] not in (b"zTXt", b"iTXt"):
            kept += data[start:end]
        start = end
    return bytes(kept)


def require_whole_gif(data: bytes) -> None:
    """Raise IndexError if the file ends inside a frame. Pillow would notice only in the first."""

    def palette_size(flags: int) -> int:
        return 3 << ((flags & 7) + 1) if flags & 0x80 else 0

    place = 13 + palette_size(data[10])
    while (kind := data[place : place + 1]) in (b",", b"!"):
        # The header of a frame or of an extension, and then blocks up to an empty one.
        place += 11 + palette_size(data[place + 9]) if kind == b"," else 2
        while length := data[place]:
            place += length + 1
        place += 1


def with_jpeg_end(data: bytes, decode: Callable[[bytes], object]) -> bytes:
    """Add a JPEG's end marker if only that is missing. Raise EOFError if more is."""
    if data.rfind(JPEG_END) > data.rfind(JPEG_SCAN):
        return data
    data = data.removesuffix(b"\xff")
    # A decoder that already has every pixel ignores whatever comes before the marker.
    if decode(data + JPEG_END) != decode(data + bytes(range(254, 0, -1)) + JPEG_END):
        raise EOFError
    return data + JPEG_END
