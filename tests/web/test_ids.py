"""The ids of rows that can be secret keep their order, and count nothing."""

from itertools import pairwise

import pytest

from combat.models import PlainRoll

pytestmark = pytest.mark.postgres


def rolled(table, **fields):
    return PlainRoll(campaign=table.campaign, formula="d6", faces=[1], **fields)


def test_ids_rise_by_uneven_steps_even_in_bulk(table):
    ids = [each.pk for each in PlainRoll.objects.bulk_create(rolled(table) for _ in range(20))]
    steps = [later - earlier for earlier, later in pairwise(ids)]

    assert min(steps) > 0
    assert len(set(steps)) > 10
    assert max(ids) < 2**53


def test_a_new_row_comes_after_one_from_a_clock_that_was_ahead(table, monkeypatch):
    monkeypatch.setattr(PlainRoll._meta.pk, "_latest", 0)
    ahead, new = rolled(table, id=2**52), rolled(table)
    ahead.save()
    new.save()

    assert list(PlainRoll.objects.order_by("pk")) == [ahead, new]
