"""Draws each adventure's map."""

from functools import cache
from io import BytesIO
from itertools import pairwise
from random import Random

from PIL import Image, ImageDraw


@cache
def sketch(hills: bool) -> bytes:
    """A sketch of a dotted way to a cross: over a river and through hills, or between houses."""
    chance, ink, paper = Random(3), "#5a4630", "#e9d9b2"
    image = Image.new("RGB", (1440, 720), paper)
    draw = ImageDraw.Draw(image)
    shore = [(520 * hills + 130 + chance.randint(-35, 35), y) for y in range(-60, 840, 90)]
    draw.line(shore, "#8fb0b3", 46, "curve")
    if not hills:
        draw.polygon([(0, 0), *shore, (0, 720)], "#8fb0b3")
        draw.rectangle((40, 560, 260, 600), "#b9a377", ink, 4)
    way = [(200, 580), (430, 520), (660, 420), (860, 400), (1020, 260), (1260, 170)]
    dots = [
        (x + (to_x - x) * step / 8, y + (to_y - y) * step / 8)
        for (x, y), (to_x, to_y) in pairwise(way)
        for step in range(8)
    ]
    for dot in dots:
        draw.circle(dot, 6, "#9c2b1e")
    for y in range(120, 700, 80):
        for column in range(800 if hills else 320, 1360, 120):
            x = column + chance.randint(-25, 25)
            if chance.random() < 0.3 or any(
                abs(x - a) < 75 and abs(y - 30 - b) < 65 for a, b in [*dots, way[-1]]
            ):
                continue
            if hills:
                draw.polygon([(x - 60, y), (x, y - 85), (x + 60, y)], "#d8c598", ink, 4)
                draw.polygon([(x, y - 85), (x + 60, y), (x + 14, y)], "#9b8763")
            else:
                draw.rectangle((x - 36, y - 52, x + 36, y), "#d8c598", ink, 4)
                draw.line((x - 36, y - 26, x + 36, y - 26), ink, 3)
    x, y = way[-1]
    for side in -20, 20:
        draw.line((x - 20, y - side, x + 20, y + side), "#9c2b1e", 10)
    draw.rectangle((14, 14, 1425, 705), outline=ink, width=5)
    file = BytesIO()
    image.reduce(2).save(file, "PNG", compress_level=1)
    return file.getvalue()
