"""GM-only passages, combining edits, and Markdown."""

from random import Random

import pytest

from characters.journal import passages
from characters.journal.comparing import merged
from characters.journal.markup import Document, Target, plain, plain_lines


@pytest.mark.parametrize(
    "text",
    [
        "a\n\n:::gm\nSECRET\n:::\n\nb",
        "a\n::: GM\nSECRET\n::::\nb",
        "a :::gm SECRET ::: b",
        "a\n:::máster\nSECRET\n:::\nb",
        "a\n:::gm\nSECRET\n:::gm\nSECRET\n:::\nb",
        "a\n:::gm\nSECRET\n::::gm\nSECRET\n:::\nb",
        "a\n\nb\n:::gm\nSECRET, never closed",
        ":::gm\n```\nSECRET\n:::\na\n:::gm\nSECRET\n:::\nb",
    ],
)
def test_a_passage_is_cut_however_it_is_typed(text):
    assert passages.open_text(text).split() == ["a", "b"]
    assert "SECRET" in passages.secret_text(text)


def test_a_passage_stays_after_its_paragraph_when_a_player_edits_around_it():
    earlier = "one\n\n:::gm\nA\n:::\n\ntwo\n\n:::gm\nB\n:::\n\nthree"
    edited = "zero\n\none, edited\n\ntwo\n\nnew\n\nthree"
    text = passages.with_secrets_of(earlier, edited)

    assert text.index("zero") < text.index("A") < text.index("two") < text.index("B")
    assert text.index("B") < text.index("new")


def test_no_edit_by_a_player_shows_or_loses_a_passage():
    chance = Random(1)
    pieces = ["a", "b", "gm", " gm", ":", "::", "\n", "\n\n", "```", " "]

    def typed(*extra):
        return "".join(chance.choices([*pieces, *extra], k=chance.randrange(14)))

    for _ in range(3_000):
        earlier, edited = typed(":::", ":::gm X", "X"), typed().strip()
        if passages.MARK not in edited:
            text = passages.with_secrets_of(earlier, edited)
            assert passages.open_text(text).split() == edited.split(), (earlier, edited)
            assert passages.secret_text(text) == passages.secret_text(earlier), (earlier, edited)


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

    assert merged(*texts) == (both and both.replace(" ", "\n"))


def test_long_texts_are_combined_without_comparing_all_their_lines(monkeypatch):
    monkeypatch.setattr("characters.journal.comparing.MAX_COMPARED", 2)

    assert merged("a\nb\nc\nd\ne", "A\nb\nC\nd\ne", "a\nb\nc\nd\nE") == "A\nb\nC\nd\nE"
    assert merged("a\nb\nc\nd\ne", "A\nb\nC\nd\ne", "a\nB\nc\nd\ne") is None


def html(text, **targets):
    return Document(text).html({name: Target(url) for name, url in targets.items()}, {})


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


def test_a_link_by_name_ignores_case_and_accents_and_can_have_a_label():
    assert html("[[ÍÑIGO|the captain]], [[Nobody]], `[[inigo]]`", inigo="/i/") == (
        '<p><a href="/i/">the captain</a>, Nobody, <code>[[inigo]]</code></p>\n'
    )


def test_headings_and_tables_fit_the_page():
    page = html("# Title\n\n| a | b |\n|---|--:|\n| 1 | 2 |")

    assert "<h2>Title</h2>" in page
    assert '<td class="align-right">2</td>' in page
    assert "style" not in page


def test_headings_and_items_do_not_run_into_the_next_line():
    lines = plain_lines("# Loot\n\n## Why?\nThey left\nthese:\n- a bale\n  * a map!\n**Run**")
    assert lines == ["Loot.", "Why?", "They left", "these:", "a bale.", "a map!", "Run"]


def test_an_excerpt_has_the_words_without_the_signs():
    text = "# Inn\n\n- **Ale** with [[Bea|her]] ![](picture:1) at [the bar](/x)"

    assert plain(text) == "Inn Ale with her at the bar"
