"""Turning an uploaded picture into a small, upright WebP with no metadata."""

import math
import warnings
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from io import SEEK_END, BytesIO
from typing import IO

from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _
from PIL import ExifTags, Image, ImageCms, ImageOps, JpegImagePlugin, UnidentifiedImageError

from characters.models.picture import MEGABYTE
from characters.pictures.formats import require_whole_gif, with_jpeg_end, without_png_text

FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
MAX_UPLOAD = 20 * MEGABYTE
# A camera sold as 50 megapixels takes up to 50.4.
MAX_MEGAPIXELS = 50
# Decoding WebP or progressive CMYK takes up to four times the memory of the rest.
MAX_COSTLY_MEGAPIXELS = 18
MAX_UPLOAD_SIDE = 30_000

MAX_SIDE = 4_000
MAX_PIXELS = 12_000_000
THUMBNAIL_SIDE = 400
# In base64, a picture must fit in one line of an archive.
MAX_STORED = 5 * MEGABYTE
STRIP_ROWS = 128
TOO_LARGE = "too_large"

# A large picture takes hundreds of megabytes while it is open, and the C library keeps freed memory
# for the thread that used it. So one thread cleans them all, one at a time, in blocks that are
# large enough to be given back to the system.
_cleaner = ThreadPoolExecutor(1, thread_name_prefix="pictures")
Image.core.set_block_size(64 * MEGABYTE)  # type: ignore[attr-defined]

# Pillow's threshold is above our limits, so what it warns of is about to be refused.
warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)


@dataclass(frozen=True)
class CleanPicture:
    width: int
    height: int
    data: bytes
    thumbnail: bytes

    @property
    def size(self) -> int:
        return len(self.data) + len(self.thumbnail)


def clean(file: IO[bytes]) -> CleanPicture:
    """Return an uploaded picture as it is kept, without its metadata.

    Raises ValidationError, whose code is `TOO_LARGE` if only the size is at fault.
    """
    if file.seek(0, SEEK_END) > MAX_UPLOAD:
        message = _("That file is too large. A picture can take up to %(size)s MB.")
        raise ValidationError(message, TOO_LARGE, {"size": MAX_UPLOAD // MEGABYTE})
    return _cleaner.submit(_clean, file).result()


def stored_dimensions(data: bytes) -> tuple[int, int]:
    """The width and height of a WebP that `clean` wrote, without decoding it."""
    with Image.open(BytesIO(data), formats=["WEBP"]) as image:
        return image.size


def _clean(file: IO[bytes]) -> CleanPicture:
    image = _decode(file)
    while len(data := _encode(image)) > MAX_STORED:
        image.thumbnail((max(image.size) * 3 // 4,) * 2)
    width, height = image.size
    image.thumbnail((THUMBNAIL_SIDE, THUMBNAIL_SIDE))
    return CleanPicture(width, height, data, _encode(image))


def _decode(file: IO[bytes]) -> Image.Image:
    """The first frame, upright, in sRGB and within `MAX_SIDE` and `MAX_PIXELS`."""
    file.seek(0)
    data = without_png_text(file.read())
    try:
        with Image.open(BytesIO(data), formats=FORMATS) as source:
            _require_few_pixels(source)
            source.verify()
        if source.format == "GIF":
            require_whole_gif(data)
        if isinstance(source, JpegImagePlugin.JpegImageFile):
            data = with_jpeg_end(data, _histogram)
        with Image.open(BytesIO(data), formats=FORMATS) as source:
            _draft_if_large(source)
            is_grey = Image.getmodebase(source.mode) == "L"
            image = _in_srgb(_scaled_down(source), source.info.get("icc_profile"), is_grey)
            image.getexif()[ExifTags.Base.Orientation] = _orientation(source)
        del source
    except ValidationError:
        raise
    except Image.DecompressionBombError:
        raise _too_many_pixels() from None
    except UnidentifiedImageError:
        raise ValidationError(
            _("That file isn’t a PNG, JPEG, WebP or GIF picture. Save it as one of those first.")
        ) from None
    # Pillow reports a damaged file with many kinds of exception.
    except Exception:
        raise ValidationError(
            _("That picture is cut short or damaged. Save or copy it again.")
        ) from None
    ImageOps.exif_transpose(image, in_place=True)
    return image


def _require_few_pixels(source: Image.Image) -> None:
    megapixels = round(source.width * source.height / 1e6)
    if megapixels > MAX_MEGAPIXELS or max(source.size) > MAX_UPLOAD_SIDE:
        raise _too_many_pixels()
    costly = source.format == "WEBP" or (source.mode == "CMYK" and "progressive" in source.info)
    if costly and megapixels > MAX_COSTLY_MEGAPIXELS:
        message = _(
            "A WebP picture, or a progressive JPEG in CMYK, can have up to %(limit)s megapixels. "
            "Save it smaller, or as a PNG or an ordinary JPEG."
        )
        raise ValidationError(message, TOO_LARGE, {"limit": MAX_COSTLY_MEGAPIXELS})


def _too_many_pixels() -> ValidationError:
    message = _(
        "That picture is too large. It can have up to %(limit)s megapixels, and %(side)s pixels "
        "on a side."
    )
    return ValidationError(message, TOO_LARGE, {"limit": MAX_MEGAPIXELS, "side": MAX_UPLOAD_SIDE})


def _draft_if_large(source: Image.Image) -> None:
    """A JPEG can be decoded at a fraction of its size, which saves memory."""
    megapixels = source.width * source.height / 1e6
    # A progressive one with its colour in full detail already takes 6 bytes a pixel to decode.
    costly = "progressive" in source.info and JpegImagePlugin.get_sampling(source) == 0
    divisor = 4 if costly and megapixels > 40 else 2 if megapixels > 20 else 1
    source.draft(None, (source.width // divisor, source.height // divisor))


def _histogram(jpeg: bytes) -> list[int]:
    with Image.open(BytesIO(jpeg), formats=["JPEG"]) as source:
        _draft_if_large(source)
        return source.histogram()


def _orientation(source: Image.Image) -> int:
    # Damaged EXIF data is no reason to refuse a picture.
    with suppress(Exception):
        return int(source.getexif()[ExifTags.Base.Orientation])
    return 1


def _scaled_down(source: Image.Image) -> Image.Image:
    """Works a strip at a time, since converting or resizing it whole would double the memory."""
    source.load()
    area = source.width * source.height
    scale = max(1, max(source.size) / MAX_SIDE, math.sqrt(area / MAX_PIXELS))
    width, height = (max(1, round(side / scale)) for side in source.size)
    mode = "CMYK" if source.mode == "CMYK" else "RGBA" if source.has_transparency_data else "RGB"
    image, step = Image.new(mode, (width, height)), source.height / height
    # The filter reads this far beyond each strip.
    margin = math.ceil(3 * step)
    for row in range(0, height, STRIP_ROWS):
        rows = min(STRIP_ROWS, height - row)
        top, bottom = row * step, min(source.height, (row + rows) * step)
        first, last = max(0, int(top) - margin), min(source.height, math.ceil(bottom) + margin)
        strip = source.crop((0, first, source.width, last))
        if strip.mode.startswith("I"):
            # Pillow would clip 16-bit greys to white.
            strip = strip.point(lambda value: value / 257)
        box = 0, top - first, source.width, bottom - first
        image.paste(strip.convert(mode).resize((width, rows), box=box), (0, row))
    return image


def _in_srgb(image: Image.Image, profile: bytes | None, was_grey: bool) -> Image.Image:
    mode = "RGBA" if image.mode == "RGBA" else "RGB"
    # A profile that is damaged, or made for other channels, is ignored, as browsers do.
    with suppress(ImageCms.PyCMSError, OSError):
        if profile:
            own, srgb = ImageCms.ImageCmsProfile(BytesIO(profile)), ImageCms.createProfile("sRGB")
            if own.profile.xcolor_space != "GRAY":
                image = ImageCms.profileToProfile(image, own, srgb, outputMode=mode) or image
            elif was_grey:
                ramp = Image.frombytes("L", (256, 1), bytes(range(256)))
                shown = ImageCms.profileToProfile(ramp, own, srgb, outputMode="RGB") or ramp
                curve = [*shown.convert("L").tobytes()]
                image = image.point(curve * 3 + [*range(256)] * (mode == "RGBA"))
    return image if image.mode == mode else image.convert(mode)


def _encode(image: Image.Image) -> bytes:
    file = BytesIO()
    image.save(file, "WEBP", quality=85, method=2, exif=b"", icc_profile=b"")
    return file.getvalue()
