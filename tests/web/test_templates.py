import pytest
from django.conf import settings

from combat.lib.loaders import unindent


@pytest.mark.parametrize(
    ("source", "sent"),
    [
        ("<ul>\n  <li>\n    a\n\n    b\n  </li>\n</ul>\n", "<ul><li>a b</li></ul>"),
        (
            "<p>\n  <b>a</b>\n  <a href='/'>\n    b\n  </a>.\n</p>",
            "<p><b>a</b> <a href='/'>b</a>.</p>",
        ),
        ("<p>\n a\n {% if x %}\n  b\n {% endif %}\n c\n</p>", "<p>a {% if x %}b {% endif %}c</p>"),
        ('<p id="a"\n   hidden></p>', '<p id="a" hidden></p>'),
    ],
)
def test_a_line_break_becomes_a_space_only_where_it_could_show(source, sent):
    assert unindent(source) == sent


@pytest.mark.parametrize(
    "kept",
    [
        "<pre>\n  a\n\n  b\n</pre>",
        "<textarea>\n  a\n</textarea>",
        "{% blocktranslate %}\n  <b>\n a</b>{% endblocktranslate %}",
    ],
)
def test_white_space_that_matters_is_kept(kept):
    assert unindent(f"<div>\n  {kept}\n</div>") == f"<div>{kept}</div>"


def test_a_page_is_sent_without_indentation(client, db):
    assert "\n " not in client.get("/accounts/login/").text


def test_no_line_of_a_template_is_too_long_to_read():
    """djLint leaves alone the lines that it can't break."""
    templates = [each for each in (settings.ASSETS_DIR / "templates").rglob("*") if each.is_file()]
    assert templates
    assert not [
        f"{template.name}:{number}"
        for template in templates
        for number, line in enumerate(template.read_text("utf-8").splitlines(), 1)
        if len(line) > 160
    ]
