"""A form saved from a page that was opened before someone else's save."""

import pytest

from characters.models import Campaign
from tests.tables.desk import Controls, Desk, text


@pytest.fixture(params=["campaign", "encounter"])
def described(request, table):
    """A record with a name and a text, the address of its form, and that text's field."""
    if request.param == "campaign":
        return table.campaign, f"{table.url}settings/", "description"
    encounter = table.encounter("Ambush", ("Heroes", "Villains")).encounter
    return encounter, f"{encounter.get_absolute_url()}edit/", "gm_notes"


def test_only_what_was_changed_is_saved(table, described):
    desk, (record, url, field) = Desk(table), described
    opened = desk.form(url)
    desk.submit(url, {field: "A twist"})
    desk.submit(url, {"name": "Renamed"}, opened)
    record.refresh_from_db()
    assert (record.name, getattr(record, field)) == ("Renamed", "A twist")


def test_a_clash_is_told_and_saving_again_keeps_yours(table, described):
    desk, (record, url, _field) = Desk(table), described
    opened = desk.form(url)
    desk.submit(url, {"name": "Theirs"})
    refused = desk.submit(url, {"name": "Mine"}, opened)
    assert "Someone changed this meanwhile, to “Theirs”" in text(refused)
    desk.submit(url, {}, Controls(refused.text).values)
    record.refresh_from_db()
    assert record.name == "Mine"


def test_a_browsers_line_ends_are_no_edit(table):
    desk, url = Desk(table), f"{table.url}note/"
    Campaign.objects.update(gm_notes="One\r\nTwo")
    opened = desk.form(url) | {"gm_notes": "One\nTwo"}
    desk.submit(url, {"gm_notes": "Three"})
    assert desk.submit(url, {}, opened).redirect_chain
    assert desk.campaign.gm_notes == "Three"
