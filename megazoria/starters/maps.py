"""Draws each adventure's map."""

from functools import cache
from io import BytesIO
from itertools import pairwise
from random import Random

from PIL import Image, ImageDraw


@cache
def sketch(hills: bool) -> bytes:
    """A sketch of a dotted way to a cross: over a river and through hills, or over salt."""
    chance, ink, paper = Random(3), "#5a4630", "#e9d9b2"
    image = Image.new("RGB", (1440, 720), paper)
    draw = ImageDraw.Draw(image)
    if hills:
        river = [(650 + chance.randint(-35, 35), y) for y in range(-60, 840, 90)]
        draw.line(river, "#8fb0b3", 46, "curve")
    else:
        draw.ellipse((740, 435, 900, 485), "#8fb0b3")
        draw.circle((865, 340), 24, "#d8c598", ink, 4)
        draw.rectangle((750, 330, 826, 378), "#d8c598", ink, 4)
    way = [(200, 580), (430, 520), (660, 420), (860, 400), (1020, 260), (1260, 170)]
    dots = [
        (x + (to_x - x) * step / 8, y + (to_y - y) * step / 8)
        for (x, y), (to_x, to_y) in pairwise(way)
        for step in range(8)
    ]
    for dot in dots:
        draw.circle(dot, 6, "#9c2b1e")
    for y in range(120, 700, 80):
        for column in range(800 if hills else 100, 1360, 120):
            x = column + chance.randint(-25, 25)
            if chance.random() < 0.3 or any(
                abs(x - a) < 75 and abs(y - 30 - b) < 65 for a, b in [*dots, way[-1]]
            ):
                continue
            if hills:
                draw.polygon([(x - 60, y), (x, y - 85), (x + 60, y)], "#d8c598", ink, 4)
                draw.polygon([(x, y - 85), (x + 60, y), (x + 14, y)], "#9b8763")
            elif x < 400 < y:
                draw.rectangle((x - 36, y - 52, x + 36, y), "#d8c598", ink, 4)
                draw.line((x - 36, y - 26, x + 36, y - 26), ink, 3)
            elif max(abs(x - 820), abs(y - 400)) > 130:
                crack = [(x + across, y + chance.randint(-9, 9)) for across in range(-36, 37, 18)]
                draw.line(crack, "#c4b184", 4)
    x, y = way[-1]
    for side in -20, 20:
        draw.line((x - 20, y - side, x + 20, y + side), "#9c2b1e", 10)
    draw.rectangle((14, 14, 1425, 705), outline=ink, width=5)
    file = BytesIO()
    image.save(file, "PNG", compress_level=1)
    return file.getvalue()
