"""Combining edits, and Markdown."""

import pytest

from characters.access import Viewer
from characters.journal.bindings import Text
from characters.journal.html import excerpt, rendered
from characters.models import Campaign
from characters.prose.document import plain_lines, read
from characters.prose.revising import combined

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("mine", "theirs", "both"),
    [
        ("A b c", "a b C", "A b C"),
        ("a b c mine", "a b c theirs", "a b c theirs mine"),
        ("a c", "a b c d", "a c d"),
        ("a B c", "a B c d", "a B c d"),
        ("a mine c", "a theirs c", None),
        ("a c", "a B c", None),
    ],
)
def test_two_edits_are_combined_unless_they_touch_the_same_line(mine, theirs, both):
    texts = (each.replace(" ", "\n") for each in ("a b c", mine, theirs))

    assert combined(*texts) == (both and both.replace(" ", "\n"))


def test_edits_far_apart_in_a_long_text_are_combined():
    base = "\n\n".join(f"<{number}>" for number in range(3_000))
    mine, theirs = base.replace("<1>", "a").replace("<2998>", "b"), base.replace("<1500>", "c")

    assert combined(base, mine, theirs) == mine.replace("<1500>", "c")


def test_repetitive_texts_are_combined_without_comparing_all_their_lines(monkeypatch):
    monkeypatch.setattr("characters.prose.comparing.MAX_COMPARED", 2)

    assert combined("a\na\na\na\ne", "A\na\na\nC\ne", "a\na\na\na\nE") == "A\na\na\nC\nE"
    assert combined("a\na\nb\nb\nb", "A\na\nb\nb\nC", "a\na\nB\nb\nb") is None


def html(text, is_gm=False):
    return rendered(Viewer(Campaign(pk=1, slug="saga"), is_gm), Text(text))


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script> <img src=x onerror=alert(1)>",
        "[a](javascript:alert(1)) [b](JaVaScRiPt&colon;alert(1)) <javascript:alert(1)>",
        "[a](data:text/html,x) ![a](data:image/png;base64,AAAA)",
        "[[<img src=x>]] [[a|<script>]]",
        "[a][b]\n\n[b]: vbscript:x",
    ],
)
def test_markdown_can_run_no_script(text):
    assert "<" not in html(text).replace("<p>", "").replace("</p>", "")


def test_a_picture_from_elsewhere_becomes_a_link():
    for address in "https://example.org/a.png", "//example.org/a.png", "/accounts/logout/":
        assert (
            html(f"![map]({address})") == f'<p><a href="{address}" rel="noreferrer">map</a></p>\n'
        )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("| a | b |\n|-|-|\n| [[Old Mill|the mill]] | 30 |", "<td>the mill</td>\n<td>30</td>"),
        ("| a | b |\n|-|-|\n| [[Old Mill\\|the mill]] | 30 |", "<td>the mill</td>\n<td>30</td>"),
        ("`[[a|b]]` \\[[c]]", "<code>[[a|b]]</code> [[c]]"),
        (
            "## Bodega ñ\n[[#Bodega Ñ|down]]",
            'id="h-bodega-n">Bodega ñ</h2>\n<p><a href="#h-bodega-n">',
        ),
        (
            "> [!note]- Title\n> Body",
            'callout">\n<p>\n<strong class="callout-title">Title</strong>Body',
        ),
        ("> [!warning]\n> Body", ">Warning</strong>Body"),
        ("- [x] done\n- [ ] not", '☑</span> done</li>\n<li class="task"><span class="tick">☐'),
        ("".join(f"{'  ' * n}- a\n" for n in range(30)) + "\nafter", "</ul>\n<p>after</p>"),
        ("The inn %%burnt%% stands.", "<p>The inn stands.</p>"),
        ("[\ufdd00] %%[[SECRET]]%%", "<p>[\ufffd0]</p>"),
    ],
)
def test_it_reads_as_in_obsidian(text, expected):
    assert expected in html(text)


def test_a_gm_reads_a_comment_in_its_line_and_a_passage_apart():
    page = html("The inn %%*burnt*%% stands.\n\n:::gm\nRats\n:::", is_gm=True)

    assert '<p>The inn <span class="aside"><em>burnt</em></span> stands.</p>' in page
    assert "Only the GMs</span><p>Rats</p>" in page


@pytest.mark.parametrize(
    "text",
    [
        ("|a" * 250 + "|\n" + "|-" * 250 + "|\n" + "x\n" * 250 + "\n") * 3,
        "[a]: http://x/" + "y" * 25_000 + "\n\n" + "[a] " * 6_000,
        "> " * 200 + "deep\n\nafter",
    ],
    ids=["cells", "addresses", "depth"],
)
def test_a_stored_text_that_would_cost_too_much_is_shown_as_typed(text):
    assert read(text).is_too_complex
    assert html(f"{text}\n%%SECRET%%").replace("&gt;", ">") == f"<pre>{text.rstrip()}</pre>"


def test_headings_and_tables_fit_the_page():
    page = html("# Title\n\n| a | b |\n|---|--:|\n| 1 | 2 |")

    assert '<h2 id="h-title">Title</h2>' in page
    assert '<td class="align-right">2</td>' in page
    assert "style" not in page


def test_headings_and_items_do_not_run_into_the_next_line():
    lines = plain_lines("# Loot\n\n## Why?\nThey left\nthese:\n- a bale\n  * a map!\n\n**Run**")
    assert lines == ["Loot.", "Why?", "They left", "these:", "a bale.", "a map!", "Run"]


def test_an_excerpt_has_the_words_without_the_signs():
    text = "# Inn\n\n- **Ale** with [[Bea|her]] ![](picture:1) at [the bar](/x)"

    assert excerpt(text) == "Inn. Ale with her at the bar."
    assert "SEC" not in excerpt("\n" * 70 + "[[SECRET|the stranger]]", length=10)
