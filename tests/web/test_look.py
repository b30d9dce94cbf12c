"""The type, icons and colours that pages rely on are all there, and a television can show them."""

import re

from django.conf import settings

STATIC, TEMPLATES = settings.ASSETS_DIR / "static", settings.ASSETS_DIR / "templates"


def text_of(files):
    return "".join(file.read_text("utf-8") for file in files)


STYLES = re.sub(r"(?s)/\*.*?\*/", "", text_of(STATIC.glob("*/*.css")))


def test_every_icon_that_a_page_names_is_built():
    named = set(re.findall(r"icon (icon-[a-z0-9-]+)", text_of(TEMPLATES.rglob("*.*"))))
    assert named
    assert named <= set(re.findall(r"\.(icon-[a-z0-9-]+)::before", STYLES))


def test_every_font_is_built_and_small():
    fonts = re.findall(r'url\("\.\./(built/[^"]+)"\)', STYLES)
    assert fonts
    assert all(1_000 < (STATIC / font).stat().st_size < 30_000 for font in fonts)


def test_every_variable_without_a_fallback_is_set_somewhere():
    scripts = text_of(STATIC.glob("js/**/*.js"))
    known = set(re.findall(r"(--[\w-]+):", STYLES)) | set(re.findall(r"--[\w-]+", scripts))
    assert set(re.findall(r"var\((--[\w-]+)\)", STYLES)) <= known


def test_no_colour_needs_more_than_chromium_108():
    assert not re.findall(r"light-dark\(|color-mix\(|oklch\(", STYLES)
