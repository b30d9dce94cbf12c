"""The memory and time that the costliest pictures take to clean, each in a process of its own."""

import os
import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import django
from PIL import ExifTags, Image

from tests.benchmarks.report import Row, report

TARGET_MB = 500
LARGEST, SQUARE, COSTLY = (8_192, 6_144), (7_100, 7_100), (4_300, 4_300)
# A name, a mode, a size, a format and its options.
SAMPLES = [
    ("JPEG", "RGB", LARGEST, "JPEG", {}),
    ("progressive JPEG", "RGB", SQUARE, "JPEG", {"progressive": True, "subsampling": 0}),
    ("progressive JPEG", "RGB", (6_320, 6_320), "JPEG", {"progressive": True, "subsampling": 0}),
    ("CMYK JPEG", "CMYK", SQUARE, "JPEG", {}),
    ("progressive CMYK JPEG", "CMYK", COSTLY, "JPEG", {"progressive": True}),
    ("PNG with transparency", "RGBA", SQUARE, "PNG", {"compress_level": 1}),
    ("16-bit PNG", "I;16", SQUARE, "PNG", {"compress_level": 1}),
    ("GIF", "P", SQUARE, "GIF", {}),
    ("lossless WebP", "RGBA", COSTLY, "WEBP", {"lossless": True, "method": 0}),
]


def draw(file, mode, size, format, options):
    channels = [Image.radial_gradient("L"), *[Image.linear_gradient("L")] * 2]
    image = Image.merge("RGBA", [*channels, channels[0]]).convert("L" if mode == "I;16" else mode)
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    image.resize(size).convert(mode).save(file, format, exif=exif, **options)


def measure(file):
    """Seconds of CPU, and the peak megabytes of a process that has the whole site loaded."""
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    import megazoria.urls  # noqa: F401
    from characters.pictures.cleaning import clean

    began = time.process_time()
    with file.open("rb") as upload:
        clean(upload)
    return time.process_time() - began, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def rows():
    pool = ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1)
    with pool, tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "picture")
        for name, mode, size, format, options in SAMPLES:
            pool.submit(draw, file, mode, size, format, options).result()
            seconds, peak = pool.submit(measure, file).result()
            what = f"{name}, {size[0] * size[1] / 1e6:.0f} megapixels"
            yield Row(
                what, f"under {TARGET_MB} MB", f"{peak:.0f} MB; {seconds:.1f} s", peak < TARGET_MB
            )


if __name__ == "__main__":
    sys.exit(report(rows))
