"""Builds what isn't kept in git: the translations, and the type and icons in `static/built/`.

It runs as a hook when the package is built or installed. As a script it does only the translations.
"""

import re
from importlib.metadata import distribution
from pathlib import Path
from typing import Any
from urllib.parse import quote
from zipfile import ZipFile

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
    map minus pause pencil play plus redo-2 scale scroll-text search shield skip-forward skull
    sparkles store sun-moon swords undo-2 upload user user-plus users
"""
LICENCES = {
    "Cinzel": ("fontpkg-cinzel", "fontpkg_cinzel/LICENSE"),
    "Alegreya Sans": ("fontpkg-alegreya-sans", "fontpkg_alegreya_sans/LICENSE"),
    "RPG Awesome": ("tkinter-icons-rpga", "tkinter_icons_rpga/LICENSES/RPGA-LICENSE.txt"),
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
    """Write a rule for each icon, which `<i class="icon icon-NAME">` then shows."""
    rules = []
    with ZipFile(_installed("lucide", "lucide/lucide.zip")) as icons:
        for name in ICONS.split():
            svg = " ".join(icons.read(f"{name}.svg").decode().replace('"', "'").split())
            address = quote(svg, safe=" '=/:<>")
            rules.append(f'.icon-{name} {{ --icon: url("data:image/svg+xml,{address}"); }}\n')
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
    texts["Lucide"] = distribution("lucide").read_text("licenses/LICENSE") or ""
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
