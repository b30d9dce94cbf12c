"""Parts of a live page that a browser already holds aren't sent again."""

import re

from characters.web.live.parts import part, without
from tests.board.moves import cut
from tests.table import client_for


def test_only_the_parts_that_are_held_become_stubs():
    one, other = part('<li id="a"><b>A</b></li>'), part('<li id="b">B</li>')
    page = f"<ol>{one}{other}</ol>".encode()
    whole, both = without(page, frozenset())
    assert whole == page
    [held] = without(one.encode(), frozenset())[1]
    short = f'<ol><li data-same="{held.decode()}"></li>{other}</ol>'
    assert without(page, frozenset({held})) == (short.encode(), both)


def test_an_answer_leaves_out_what_didnt_change(seat):
    held = " ".join(re.findall(r'data-part="(\w+)"', seat.page()))
    cut(seat, attack="6 6 6", defence="1 1 1")
    short = client_for(seat.table.gm).get(seat.url, headers={"Held-Parts": held}).text
    assert f'id="fighter-{seat["Íñigo"].id}"' in short
    assert 'id="several"' not in short
    assert 'id="several"' in seat.page()
