"""Builds what isn't kept in git: the translations, and the type and icons in `static/built/`.

It runs as a hook when the package is built or installed. As a script it does only the translations.
"""

import re
from cmath import rect, tau
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

import polib
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

ROOT = Path(__file__).parents[1]
BUILT = ROOT / "static" / "built"

# The letters of western Europe, and punctuation. Any other is drawn in a font of the device's.
LETTERS = [*range(0x20, 0x100), 0x152, 0x153, *range(0x2010, 0x2027), 0x20AC, 0x2212]
FONTS = {
    "title": ("fontpkg-cinzel", "fontpkg_cinzel/files/Cinzel[wght].ttf"),
    "text": ("fontpkg-alegreya-sans", "fontpkg_alegreya_sans/files/AlegreyaSans-Regular.ttf"),
    "bold": ("fontpkg-alegreya-sans", "fontpkg_alegreya_sans/files/AlegreyaSans-Bold.ttf"),
    "italic": ("fontpkg-alegreya-sans", "fontpkg_alegreya_sans/files/AlegreyaSans-Italic.ttf"),
    "emblems": ("tkinter-icons-rpga", "tkinter_icons_rpga/fonts/rpgawesome-webfont.ttf"),
}
ICONS = """
    arrow-right backpack book-open check chevron-left chevron-right coins crosshair dices ellipsis
    map minus pause pencil play plus redo-2 ruler scale scroll-text search shield skip-forward
    skull sparkles store sun-moon swords undo-2 upload user user-plus users
"""
LUCIDE = "tkinter-icons-lucide", "tkinter_icons_lucide/fonts/lucide.ttf"
PRIVATE_USE = 0xE000
# Each face's places on a grid of three by three, counted from the bottom left.
PIPS = (4,), (0, 8), (0, 4, 8), (0, 2, 6, 8), (0, 2, 4, 6, 8), (0, 2, 3, 5, 6, 8)
AROUND_A_PIP = [rect(116, -(corner + 0.5) * tau / 8) for corner in range(8)]
LICENCES = {
    "Cinzel": ("fontpkg-cinzel", "fontpkg_cinzel/LICENSE"),
    "Alegreya Sans": ("fontpkg-alegreya-sans", "fontpkg_alegreya_sans/LICENSE"),
    "RPG Awesome": ("tkinter-icons-rpga", "tkinter_icons_rpga/LICENSES/RPGA-LICENSE.txt"),
    "Lucide": ("tkinter-icons-lucide", "tkinter_icons_lucide/LICENSES/ISC.txt"),
}


def compile_catalogues() -> None:
    for source in ROOT.glob("megazoria/locale/*/LC_MESSAGES/*.po"):
        polib.pofile(str(source)).save_as_mofile(str(source.with_suffix(".mo")))


def build_fonts() -> None:
    """Keep only the glyphs that are used, which leaves a tenth of each font."""
    from fontTools import subset
    from fontTools.ttLib import TTFont
    from fontTools.varLib.instancer import instantiateVariableFont

    named = (ROOT / "characters" / "emblems.py").read_text("utf-8")
    emblems = [int(code, 16) for code in re.findall(r"\\u(e[0-9a-f]{3})", named)]
    for name, source in FONTS.items():
        font = TTFont(_installed(*source))
        subsetter = subset.Subsetter(
            subset.Options(layout_features=["kern", "liga", "lnum", "tnum"], hinting=False)
        )
        subsetter.populate(unicodes=emblems if name == "emblems" else LETTERS)
        subsetter.subset(font)
        if "fvar" in font:
            font = instantiateVariableFont(font, {"wght": 700})
        font.flavor = "woff2"
        font.save(BUILT / f"{name}.woff2")


def build_icons() -> None:
    """Make a font of the icons and of dice's pips, which a phone paints far quicker than images.

    `<i class="icon icon-NAME">` then shows an icon, and `<i class="die d5">` a face.
    """
    from fontTools.fontBuilder import FontBuilder
    from fontTools.pens.ttGlyphPen import TTGlyphPen
    from fontTools.ttLib import TTFont

    lucide = TTFont(_installed(*LUCIDE)).getGlyphSet()
    pens = {".notdef": TTGlyphPen(None)}
    for name in ICONS.split():
        lucide[name].draw(pens.setdefault(f"icon-{name}", TTGlyphPen(None)))
    for face, pips in enumerate(PIPS, start=1):
        pen = pens[f"d{face}"] = TTGlyphPen(None)
        for row, column in (divmod(pip, 3) for pip in pips):
            x, y = 240 + 260 * column, 240 + 260 * row
            pen.qCurveTo(*[(x + each.real, y + each.imag) for each in AROUND_A_PIP], None)
            pen.closePath()
    glyphs = {name: pen.glyph() for name, pen in pens.items()}
    names = {PRIVATE_USE + at: f"icon-{name}" for at, name in enumerate(ICONS.split())}
    # A browser that loads no fonts then shows the face's number.
    names |= {ord(face): f"d{face}" for face in "123456"}
    font = FontBuilder(unitsPerEm=1000)
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap(names)
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics({name: (1000, glyph.xMin) for name, glyph in glyphs.items()})
    font.setupHorizontalHeader(ascent=1000, descent=0)
    font.setupOS2(sTypoAscender=1000, sTypoDescender=0, usWinAscent=1000, usWinDescent=0)
    font.setupNameTable({"familyName": "Icons", "styleName": "Regular"})
    font.setupPost(keepGlyphNames=False)
    font.font.flavor = "woff2"
    font.save(BUILT / "icons.woff2")
    # The second `content` hides the glyph from screen readers, in the browsers that know it.
    rule = '.{0}::before {{ content: "\\{1:x}"; content: "\\{1:x}" / ""; }}\n'
    rules = [rule.format(name, code) for code, name in names.items()]
    (BUILT / "icons.css").write_text("".join(rules), "utf-8")


def build_home_screen_icon() -> None:
    """Draw `static/mark.svg` as a PNG, since an iPhone's home screen takes no SVG."""
    from PIL import Image, ImageDraw

    icon = Image.new("RGB", (2048, 2048), "#14110d")
    draw = ImageDraw.Draw(icon)
    draw.rounded_rectangle((474, 474, 1574, 1574), 240, "#b23a2b")
    for x, y in (0, 0), (1, 1), (1, -1), (-1, 1), (-1, -1):
        draw.circle((1024 + 288 * x, 1024 + 288 * y), 115, "#fbf3df")
    for size in 192, 512:
        icon.rotate(45, fillcolor="#14110d").resize((size, size)).save(BUILT / f"mark-{size}.png")


def copy_licences() -> None:
    texts = {name: _installed(*source).read_text("utf-8") for name, source in LICENCES.items()}
    credits = (ROOT / "docs" / "credits.md").read_text("utf-8")
    whole = "\n\n".join([credits, *(f"## {name}\n\n{text}" for name, text in texts.items())])
    (BUILT / "licences.txt").write_text(whole, "utf-8")


def _installed(package: str, file: str) -> Path:
    return Path(str(distribution(package).locate_file(file)))


class Build(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        compile_catalogues()
        BUILT.mkdir(exist_ok=True)
        build_fonts()
        build_icons()
        build_home_screen_icon()
        copy_licences()


if __name__ == "__main__":
    compile_catalogues()
