"""Pictures as cameras, scanners and map makers save them."""

import struct
import zlib
from io import BytesIO
from random import Random

import pytest
from django.core.exceptions import ValidationError
from PIL import ExifTags, Image, ImageChops, ImageCms, PngImagePlugin

from characters.pictures import cleaning
from tests.pictures.samples import saved

RED, BLUE, WHITE = (255, 0, 0), (0, 0, 255), (255, 255, 255)


def cleaned(data):
    return Image.open(BytesIO(cleaning.clean(BytesIO(data)).data))


def refusal(data):
    with pytest.raises(ValidationError) as raised:
        cleaning.clean(BytesIO(data))
    return raised.value


def near(colour):
    return pytest.approx(colour, abs=12)


def flag():
    """64 by 32, blue with a red top left quarter."""
    image = Image.new("RGB", (64, 32), BLUE)
    image.paste(RED, (0, 0, 32, 16))
    return image


def noise(size, seed=1):
    return Image.frombytes("RGB", size, Random(seed).randbytes(3 * size[0] * size[1]))


# By the EXIF standard: the corner at which the stored picture's first pixel is shown.
CORNERS = {1: "tl", 2: "tr", 3: "br", 4: "bl", 5: "tl", 6: "tr", 7: "br", 8: "bl"}


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP"])
def test_a_picture_is_turned_upright_and_loses_its_metadata(format):
    for orientation, corner in CORNERS.items():
        exif = Image.Exif()
        exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = orientation, "Home address"
        data = cleaning.clean(BytesIO(saved(flag(), format, exif=exif))).data
        image = Image.open(BytesIO(data))

        assert image.size == ((64, 32) if orientation < 5 else (32, 64))
        spot = 4 if "l" in corner else -4, 4 if "t" in corner else -4
        assert image.getpixel(spot) == near(RED), orientation
        assert b"Home address" not in data
        assert not image.getexif()


def test_damaged_metadata_is_ignored():
    data = saved(flag(), "JPEG", exif=b"Exif\0\0junk", icc_profile=b"junk")

    assert cleaned(data).getpixel((4, 4)) == near(RED)


@pytest.mark.parametrize(
    ("mode", "colour", "format", "expected"),
    [
        ("CMYK", (0, 255, 255, 0), "JPEG", RED),
        ("I;16", 0x8080, "PNG", (128, 128, 128)),
        ("L", 60, "JPEG", (60, 60, 60)),
        ("1", 1, "PNG", WHITE),
        ("LA", (200, 128), "PNG", (200, 200, 200, 128)),
        ("RGBA", (*BLUE, 100), "WEBP", (*BLUE, 100)),
    ],
)
def test_each_kind_of_colour_looks_as_it_did(mode, colour, format, expected):
    assert cleaned(saved(Image.new(mode, (16, 16), colour), format)).getpixel((8, 8)) == near(
        expected
    )


def test_a_colour_profile_is_applied_and_dropped():
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    # The same profile, with its red and blue changing places.
    swapped = profile.replace(b"rXYZ", b"?XYZ").replace(b"bXYZ", b"rXYZ").replace(b"?XYZ", b"bXYZ")
    image = cleaned(saved(flag(), icc_profile=swapped))

    assert image.getpixel((4, 4)) == near(BLUE)
    assert "icc_profile" not in image.info


@pytest.mark.parametrize("format", ["PNG", "GIF"])
def test_a_palettes_transparency_is_kept(format):
    image = flag().quantize(2)
    clean = cleaned(saved(image, format, transparency=image.getpixel((60, 30))))

    assert clean.getpixel((4, 4)) == near((*RED, 255))
    assert clean.getpixel((60, 30))[3] == 0


@pytest.mark.parametrize("format", ["GIF", "PNG", "WEBP", "MPO"])
def test_of_several_frames_the_first_is_kept(format):
    later = [Image.new("RGB", (64, 32), WHITE)]
    image = cleaned(saved(flag(), format, save_all=True, append_images=later))

    assert image.getpixel((4, 4))[:3] == near(RED)
    assert image.n_frames == 1


def test_a_large_picture_is_scaled_down_with_no_seams(monkeypatch):
    monkeypatch.setattr(cleaning, "MAX_SIDE", 100)
    monkeypatch.setattr(cleaning, "STRIP_ROWS", 7)
    source = noise((173, 331))
    difference = ImageChops.difference(cleaning._scaled_down(source), source.resize((52, 100)))

    assert max(high for _low, high in difference.getextrema()) <= 1


def test_a_picture_that_compresses_badly_is_made_to_fit(monkeypatch):
    monkeypatch.setattr(cleaning, "MAX_STORED", 5_000)
    clean = cleaning.clean(BytesIO(saved(noise((200, 100)))))

    assert len(clean.data) <= 5_000
    assert Image.open(BytesIO(clean.data)).size == (clean.width, clean.height)


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP", "GIF"])
def test_a_picture_that_is_cut_short_is_refused(format):
    frames = {"save_all": True, "append_images": [noise((64, 64), 2)]} if format == "GIF" else {}
    data = saved(noise((64, 64)), format, **frames)
    for kept in 0.1, 0.5, 0.9, 0.99:
        assert "cut short" in refusal(data[: int(len(data) * kept)]).message, kept


@pytest.mark.parametrize("progressive", [False, True])
def test_a_jpeg_may_lack_its_end_marker_but_nothing_more(progressive):
    data = saved(noise((64, 64)), "JPEG", progressive=progressive)
    for missing in 1, 2:
        assert cleaned(data[:-missing]).tobytes() == cleaned(data).tobytes()
    for missing in 30, 300, 1000:
        assert "cut short" in refusal(data[:-missing]).message, missing


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP", "GIF"])
def test_bytes_after_a_pictures_end_are_ignored(format):
    data = saved(flag(), format) + b"<!-- served in 0.1 s, \xff\xda -->"
    assert cleaned(data).getpixel((4, 4)) == near(RED)


def test_a_png_may_hold_megabytes_of_text():
    notes = PngImagePlugin.PngInfo()
    notes.add_text("workflow", "x" * 2_000_000, zip=True)
    notes.add_itxt("XML:com.adobe.xmp", "x" * 2_000_000, zip=True)
    assert cleaned(saved(flag(), pnginfo=notes)).getpixel((4, 4)) == near(RED)


def linear_grey_profile():
    """An ICC profile with one tag: a curve of no points, which means a gamma of 1."""
    header = struct.pack(">I4xI12s12x4s88x", 156, 0x02100000, b"mntrGRAYXYZ ", b"acsp")
    return header + struct.pack(">I4sII4s8x", 1, b"kTRC", 144, 12, b"curv")


@pytest.mark.parametrize(
    ("mode", "colour", "format", "expected"),
    [
        # In sRGB, half the light is 1.055 × 0.5^(1/2.4) − 0.055 of 255, which is 188.
        ("L", 128, "JPEG", (188, 188, 188)),
        ("I;16", 0x8080, "PNG", (188, 188, 188)),
        ("LA", (128, 100), "PNG", (188, 188, 188, 100)),
        ("RGB", (128, 0, 0), "PNG", (128, 0, 0)),
    ],
)
def test_a_grey_profile_is_applied_to_grey_pictures(mode, colour, format, expected):
    data = saved(Image.new(mode, (16, 16), colour), format, icc_profile=linear_grey_profile())
    assert cleaned(data).getpixel((8, 8)) == near(expected)


def test_other_files_are_refused():
    others = [saved(flag(), format) for format in ("BMP", "TIFF", "PDF")]
    for data in *others, b"<svg xmlns='http://www.w3.org/2000/svg'/>", b"":
        assert "isn’t a PNG" in refusal(data).message


@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
@pytest.mark.parametrize("size", [(8_000, 7_000), (12_000, 12_000), (2**31 - 1,) * 2, (1, 30_001)])
def test_too_many_pixels_are_refused_from_the_header_alone(size):
    data = bytearray(saved(flag()))
    data[16:24] = struct.pack(">II", *size)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))

    assert refusal(data).code == cleaning.TOO_LARGE


def test_formats_that_are_costly_to_decode_have_a_lower_limit(monkeypatch):
    monkeypatch.setattr(cleaning, "MAX_COSTLY_MEGAPIXELS", 0)
    image = Image.new("CMYK", (1000, 600))

    for data in saved(image, "JPEG", progressive=True), saved(image.convert("RGB"), "WEBP"):
        assert refusal(data).code == cleaning.TOO_LARGE
    assert cleaned(saved(image, "JPEG"))


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_any_damage_gives_a_picture_or_a_refusal():
    chance, refused = Random(5), 0
    for format in ("JPEG", "PNG", "WEBP", "GIF") * 40:
        data = bytearray(saved(flag(), format))
        data[chance.randrange(len(data))] = chance.randrange(256)
        try:
            assert cleaning.clean(BytesIO(data)).width
        except ValidationError:
            refused += 1
    assert 0 < refused < 160
