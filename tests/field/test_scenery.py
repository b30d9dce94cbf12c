"""What a place looks like."""

import re

import pytest

from combat.field import scenery
from combat.rules.field import MAX_COORDINATE, Look, Place, Point, Shape
from tests.field.test_field import on_a_field

SIZES = [(0.1, 0.1), (4, 3), (1, 60), (2 * MAX_COORDINATE, 0.1), (2 * MAX_COORDINATE,) * 2]


@pytest.mark.parametrize("look", Look)
def test_a_place_of_any_size_is_drawn_the_same_each_time_in_few_strokes(look):
    for shape in Shape:
        for width, height in SIZES:
            place = Place("Wood", Point(3, 4), width, height, shape, look=look)
            drawn = scenery.paths(place)
            assert drawn == scenery.paths(place)
            assert all(outline.count("M") <= 2 * scenery.MOST for _kind, outline in drawn)
            assert not re.search("nan|inf", "".join(outline for _kind, outline in drawn))


def test_the_gm_chooses_a_look_and_it_outlasts_a_move(db):
    seat = on_a_field("3d6")
    fields = {"cover": "good", "shape": "circle", "width": 6, "height": 6, "x": 0, "y": 9}
    seat.post("act/place", name="Oaks", look="trees", **fields)
    seat.post("act/move-place", old="Oaks", x=2, y=9)
    assert seat.scene.state.field.places[-1].look is Look.TREES
    assert 'class="crown"' in seat.page(seat.table.player)
