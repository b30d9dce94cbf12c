import string
from html import unescape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from combat.board.transcript import plain
from combat.rules.playing import Auto
from tests.soaking import length
from tests.table import client_for

reader = MarkdownIt("commonmark").enable(["table", "strikethrough"])


@pytest.fixture
def seat(table):
    hero = table.character("Ana", ["sword"], owner=table.player)
    ogre = table.character("Ogre", ["maul"], kind="npc", stats={"strength": 173})
    return table.running([hero], [ogre], name="Año del ogro")


def test_the_log_downloads_oldest_first_with_rounds_dice_and_arithmetic(seat):
    seat.play(Auto(), attack="6 6 5", defence="1 1 2")
    response = client_for(seat.table.gm).get(f"{seat.url}log.md")
    text = response.text

    assert response["Content-Type"] == "text/markdown; charset=utf-8"
    assert response["Content-Disposition"] == 'attachment; filename="ano-del-ogro.md"'
    assert text.startswith("# Año del ogro\n\nSaga · 3d6\n\n- Ana joins the encounter.\n")
    assert (
        text.index("The fight begins.") < text.index("\n\n## Round 1\n\n") < text.index("`6 6 5`")
    )
    assert "`1 1 2` (typed)" in text
    assert "\n    - " in text
    assert f"{seat.url}log.md" in seat.page(path="log/")


def test_what_was_undone_stays_and_is_marked(seat):
    seat.post("act/condition", fighter=seat["Ana"].id, name="Dazed")
    seat.post("undo")

    assert seat.page(path="log.md").endswith(
        "- *Undone:* Ana: Dazed.\n- *Taken back:* Ana: Dazed.\n"
    )


def test_a_player_gets_only_what_the_board_would_show(seat):
    for _ in range(2):
        seat.play(Auto(), attack="6 6 6", defence="1 1 1")
        seat.post("act/health", fighter=seat["Ogre"].id, life=10, stun=20)

    assert "173" in seat.page(path="log.md")
    assert "173" not in seat.page(seat.table.player, "log.md")
    assert "Ogre" in seat.page(seat.table.player, "log.md")


@settings(max_examples=length(60, 300))
@given(
    st.lists(st.sampled_from([*string.punctuation, *"a1 \n", "1. ", "&lt;", "<b>"])).map("".join)
)
def test_any_text_is_read_back_as_it_was_typed(text):
    words = " ".join(f"{text} end".split())
    for opening, tag in ("- ", "li"), ("# ", "h1"), ("", "p"):
        html = reader.render(opening + plain(f"{text} end"))
        inside = html.removeprefix("<ul>\n").removeprefix(f"<{tag}>").partition(f"</{tag}>")[0]
        assert "<" not in inside
        assert unescape(inside) == words


def test_addresses_are_broken_for_readers_that_would_link_them():
    assert plain("http://a.b www.c.d e@f.g") == r"http\://a.b www\.c.d e\@f.g"
