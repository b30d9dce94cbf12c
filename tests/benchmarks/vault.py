"""Times a fight's actions while its own campaign imports a vault, against the same ones at rest."""

from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

import httpx
from PIL import Image

from tests.benchmarks.requests import _auto
from tests.benchmarks.versions import SYSTEMS, Version
from tests.site.harness import MANAGE

NOTES, PICTURES = 1_000, 20
SLOWEST_MS = 1_000


def vault():
    """Notes of 3 kB with ten links each, and some photos of 2 megapixels."""
    chance, file = Random(1), BytesIO()
    words = ["".join(chance.choices("aeioulmnrstdñ", k=6)) for _ in range(5_000)]
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for number in range(NOTES):
            lines = [
                f"{' '.join(chance.choices(words, k=40))} **[[Note {chance.randrange(NOTES)}]]**"
                for _ in range(10)
            ]
            text = "\n\n".join([*lines, f"%% secret %% ![[{number % PICTURES}.jpg]]"])
            archive.writestr(f"{number % 9}/Note {number}.md", f"---\ntags: [a]\n---\n{text}")
        for number in range(PICTURES):
            with archive.open(f"art/{number}.jpg", "w") as photo:
                Image.effect_mandelbrot((1600, 1200), (-2, -1, 1, 1), 9 + number).save(
                    photo, "JPEG"
                )
    return file.getvalue()


def main():
    form = httpx.Request("POST", "/", files={"file": ("vault.zip", vault())})
    body, headers = form.read(), {"Content-Type": form.headers["Content-Type"]}
    slowest = 0
    with TemporaryDirectory() as folder, Version.running(Path(folder) / "site", MANAGE) as site:
        tables = site.tables(*(f"fights-{system}" for system in SYSTEMS))
        for system, table in zip(SYSTEMS, tables, strict=True):
            at_rest, during = [ms for _ in range(15) for ms in _auto("Ten", 6, table)], []
            with ThreadPoolExecutor() as pool:
                sent = pool.submit(table.gm.send, f"{table.hub}journal/import/", body, headers)
                while not sent.done():
                    during += _auto("Ten", 6, table)
            elapsed, status, _ = sent.result()
            assert status == 302
            at_rest += [ms for _ in range(15) for ms in _auto("Ten", 6, table)]
            print(f"{system}: imported in {elapsed / 1000:.1f} s")
            for name, times in ("at rest", at_rest), ("meanwhile", during):
                figures = median(times), quantiles(times, n=20)[-1], max(times)
                print("  Auto {}: median {:.0f} ms, 95% {:.0f}, most {:.0f}".format(name, *figures))
            slowest = max(slowest, *during)
    raise SystemExit(slowest > SLOWEST_MS)


if __name__ == "__main__":
    main()
