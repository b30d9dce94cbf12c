"""Adventures: their scenes in order, the next one on the hub, and a scene beside its fight."""

from io import BytesIO

import pytest

from characters.journal import adventures
from megazoria.archives.exporting import export_campaign
from megazoria.archives.importing import import_campaign
from tests.guards.browsing import Page
from tests.journal.writing import Editor, viewer_of, write
from tests.table import browser
from tests.tables.desk import Desk


@pytest.fixture
def gm(table):
    return viewer_of(table, table.gm)


def adventure(table, name, *scenes):
    """Made as a GM does: each scene through the link on its adventure's page."""
    page = write(viewer_of(table, table.gm), name, kind="adventure")
    shown = Page(table.url, browser(table.gm).get(page.get_absolute_url()))
    url = next(link for link in shown.links if "kind=scene" in link)
    for scene in scenes:
        assert Editor(table.gm, url).save(name=scene).status_code == 302
    return page


def names(page):
    return [scene.name for scene in adventures.scenes_of(page)]


def change(table, name, **data):
    url = table.campaign.pages.get(name=name).get_absolute_url()
    return browser(table.gm).post(f"{url}scene/", data)


def next_on_hub(table, user=None):
    page = Page(table.url, browser(user or table.gm).get(table.url))
    found = [attrs["href"] for _tag, attrs in page.elements if attrs.get("id") == "next-scene"]
    pages = {each.get_absolute_url(): each.name for each in table.campaign.pages.all()}
    return pages[found[0]] if found else None


def test_scenes_keep_their_order_and_moving_one_twice_moves_it_once(table):
    road = adventure(table, "Road", "Inn", "Ford", "Cave")
    assert names(road) == ["Inn", "Ford", "Cave"]
    for _twice in range(2):
        change(table, "Cave", number=2)
    assert names(road) == ["Inn", "Cave", "Ford"]
    Editor.of(table.gm, table.campaign.pages.get(name="Inn")).save(text="Rain.")
    assert names(road) == ["Inn", "Cave", "Ford"]


@pytest.mark.parametrize("data", [{}, {"number": "0"}, {"number": "x"}, {"played": "maybe"}])
def test_a_change_that_says_nothing_is_refused(table, data):
    road = adventure(table, "Road", "Inn", "Ford")
    assert change(table, "Ford", **data).status_code == 400
    assert names(road) == ["Inn", "Ford"]


def test_any_page_of_the_gms_can_become_a_scene_and_stop_being_one(table, gm):
    mill = write(gm, "Mill")
    road = adventure(table, "Road", "Inn")
    Editor.of(table.gm, mill).save(kind="scene", adventure=road.key)
    assert names(road) == ["Inn", "Mill"]
    Editor.of(table.gm, mill).save(kind="place")
    assert names(road) == ["Inn"]


def test_the_hub_follows_the_adventure_that_is_being_played(table):
    road = adventure(table, "Road", "Inn", "Ford")
    adventure(table, "Sea", "Port")
    assert next_on_hub(table) == "Port"
    finished = change(table, "Inn", played="true")
    assert finished.url == table.campaign.pages.get(name="Ford").get_absolute_url()
    assert next_on_hub(table) == "Ford"
    assert "the last scene" not in finished.client.get(finished.url).text
    ended = change(table, "Ford", played="true")
    assert ended.url == road.get_absolute_url()
    assert "the last scene" in ended.client.get(ended.url).text
    assert next_on_hub(table) == "Port"
    change(table, "Inn", played="false")
    assert next_on_hub(table) == "Inn"


def test_deleting_an_adventure_keeps_its_scenes_as_pages(table):
    road = adventure(table, "Road", "Inn")
    browser(table.gm).post(f"{road.get_absolute_url()}delete/")
    assert next_on_hub(table) is None
    refused = change(table, "Inn", played="true")
    assert "no longer a scene" in refused.client.get(refused.url).text


def test_players_learn_nothing_of_an_adventure_from_a_shared_scene(table):
    adventure(table, "Treason", "Inn", "Gallows")
    inn = table.campaign.pages.get(name="Inn")
    Editor.of(table.gm, inn).save(audience="all", readers_edit=True)
    url = inn.get_absolute_url()
    for each in table.url, url, f"{url}edit/", f"{table.url}journal/download/":
        seen = Page(each, browser(table.player).get(each)).source
        assert "Treason" not in seen
        assert "Gallows" not in seen
    Editor.of(table.player, inn).save(text="We slept badly.")
    assert next_on_hub(table) == "Inn"
    mine = Editor(table.player, f"{table.url}journal/new/")
    assert mine.save(name="Mine", kind="adventure").status_code == 422


def test_a_name_that_nothing_has_can_be_made_a_page_an_npc_or_an_encounter(table, gm):
    scene = write(gm, "Inn", "[[Urraca]] starts [[The brawl]].", kind="scene")
    desk, url = Desk(table), scene.get_absolute_url()

    def offers():
        return [link for link in Page(url, desk.client.get(url)).links if "?name=" in link]

    desk.submit(next(link for link in offers() if "/npc/?name=Urraca" in link), {})
    desk.submit(next(link for link in offers() if "encounters/new/?name=The" in link), {})

    assert offers() == []
    linked = desk.client.get(url).context["linked"]
    assert [(each.name, each.kind) for each in linked["character"]] == [("Urraca", "npc")]
    assert [each.name for each in linked["encounter"]] == ["The brawl"]


def test_a_scenes_text_is_on_its_board_for_the_gm_alone(table, gm):
    seat = table.running([table.character("Ana")], [table.character("Orc", kind="npc")])
    notes = f"{seat.url}notes/"
    assert f'data-from="{notes}"' in seat.page()
    assert "Write notes for this fight" in seat.page(path="notes/")
    scene = write(gm, "Ford", "Mist hides the [[Ambush]].", kind="scene")
    assert "Mist hides" in seat.page(path="notes/")
    Editor.of(table.gm, scene).save(text="Hail hides the [[Ambush]].")
    assert "Hail hides" in seat.page(path="notes/")
    assert "Hail" not in seat.page(table.player)


def test_the_note_for_next_time_is_on_the_gms_hub(table):
    hub = Desk(table).submit(f"{table.url}note/", {"gm_notes": "Ask who has the **key**."})
    assert "Ask who has the <strong>key</strong>." in hub.text
    assert "Ask who" not in browser(table.player).get(table.url).text


def test_an_archive_keeps_the_order_and_what_was_played(table):
    adventure(table, "Road", "Inn", "Ford", "Cave")
    change(table, "Cave", number=1)
    change(table, "Cave", played="true")
    file = BytesIO(export_campaign(table.campaign))

    outline = adventures.next_scene(import_campaign(file, table.gm))

    assert names(outline.adventure) == ["Cave", "Inn", "Ford"]
    assert outline.scene.name == "Inn"
