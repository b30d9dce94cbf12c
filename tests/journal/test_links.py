"""A link means what it meant when it was written."""

import re
from io import BytesIO
from random import Random
from zipfile import ZipFile

import pytest

from characters.access import Viewer
from characters.journal import html, writing
from characters.journal.bindings import Text
from characters.models import Campaign, JournalPage
from characters.pictures.storing import add_picture
from combat import operations
from combat.models import Encounter
from megazoria.archives.exporting import export_campaign
from megazoria.archives.importing import import_campaign
from tests.journal.writing import Editor, viewer_of, write
from tests.pictures.samples import upload
from tests.sheets.test_sheets import filled_form
from tests.soaking import length
from tests.table import browser, client_for


@pytest.fixture
def gm(table):
    return viewer_of(table, table.gm)


def links(viewer, row, field="text"):
    """Where each link leads, by what it shows."""
    row.refresh_from_db()
    found = re.findall(r'<a href="([^"]*)">([^<]*)', html.rendered(viewer, Text.of(row, field)))
    return {label: url for url, label in found}


def rename(gm, row, name):
    row.refresh_from_db()
    if isinstance(row, Encounter):
        operations.describe(row, name, row.gm_notes)
    else:
        row.name = name
        writing.save_page(gm, row, row.text) if isinstance(row, JournalPage) else row.save()


def test_headings_paths_and_odd_names_lead_where_they_should(table, gm):
    mill, room = write(gm, "Old Mill").get_absolute_url(), write(gm, "AC/DC #2").get_absolute_url()
    text = "[[OLD MÍLL#Cellar]] [[Places/Old Mill.md|the mill]] [[AC/DC #2]] ![[Old Mill]]"

    assert links(gm, write(gm, "Town", text)) == {
        "OLD MÍLL#Cellar": f"{mill}#h-cellar",
        "the mill": mill,
        "AC/DC #2": room,
        "Old Mill": mill,
    }


def test_an_embed_is_a_picture_of_the_writers_own(table, gm):
    picture = add_picture(gm, upload())
    page, embed = write(gm, "Mill", "", "all", readers_edit=True), f"![[a/{picture.name}.png|300]]"
    Editor.of(table.player, page).save(text=embed)
    Editor.of(table.gm, page).save(text=f"{embed}\n\nMore")
    assert browser(table.player).get(picture.url).status_code == 404

    page = write(gm, "Map", "", "all")
    Editor.of(table.gm, page).save(text=embed)
    shown = browser(table.player).get(page.get_absolute_url()).text
    assert f'src="{picture.url}" alt="Picture" width="300"' in shown


def test_a_players_private_note_takes_no_link_of_anothers(table, gm, hero):
    player = viewer_of(table, table.player)
    page = write(gm, "Town", "[[Íñigo]] [[Mill]]", "all")
    for name in "Íñigo", "Mill":
        write(player, name)
    mill, later = write(gm, "Mill", audience="all"), write(gm, "Later", "[[Íñigo]]")

    expected = {"Íñigo": hero.get_absolute_url(), "Mill": mill.get_absolute_url()}
    assert links(gm, page) == links(player, page) == expected
    assert links(gm, later) == {"Íñigo": hero.get_absolute_url()}


def test_a_players_link_is_not_taken_by_a_secret_thing(table, gm):
    player = viewer_of(table, table.player)
    write(gm, "Baron")
    diary = write(player, "Diary", "[[Baron]] [[Duke]]")
    write(gm, "Duke")
    own = {name: write(player, name).get_absolute_url() for name in ("Baron", "Duke")}

    assert links(player, diary) == own


def test_a_link_that_a_player_writes_on_a_sheet_does_not_follow_a_secret_thing(table, gm, hero):
    baron, client = write(gm, "Baron"), client_for(table.player)
    url = f"{hero.get_absolute_url()}edit/"
    client.post(url, filled_form(client, url) | {"notes": "[[Baron]] [[Íñigo]]"})
    baron.name, baron.audience = "Stranger", "all"
    writing.save_page(gm, baron, "")

    assert links(viewer_of(table, table.player), hero, "notes") == {
        "Íñigo": hero.get_absolute_url()
    }


def test_a_link_that_is_typed_over_means_what_it_now_names(table, gm):
    first, second, page = write(gm, "Orc#1"), write(gm, "Orc#2"), write(gm, "Town", "[[Orc#1|a]]")
    writing.save_page(gm, page, "[[Orc#2|a]]")
    assert links(gm, page) == {"a": second.get_absolute_url()}

    rename(gm, first, "Mill")
    writing.save_page(gm, page, "[[Mill#Cellar|a]]")
    rename(gm, first, "Ruin")
    writing.save_page(gm, page, "[[Mill#Attic|a]]")
    assert links(gm, page) == {"a": f"{first.get_absolute_url()}#h-attic"}


def test_a_deleted_pages_links_go_to_a_namesake_only_once_their_line_is_edited(table, gm):
    old, page = write(gm, "Mill"), write(gm, "Town", "[[Mill]]")
    old.delete()
    new = write(gm, "Mill")
    assert links(gm, page) == {}

    writing.save_page(gm, page, "The [[Mill]]")
    assert links(gm, page) == {"Mill": new.get_absolute_url()}


def test_a_renamed_page_keeps_its_backlinks_its_versions_links_and_its_downloads(table, gm):
    mill, page = write(gm, "Mill"), write(gm, "Town", "[[Mill#Cellar]]")
    first = page.versions.get()
    writing.save_page(gm, page, "Gone")
    rename(gm, mill, "Ruin")
    write(gm, "Mill")
    client = browser(table.gm)
    client.post(f"{page.get_absolute_url()}versions/{first.pk}/restore/")
    files = ZipFile(BytesIO(client.get(f"{table.url}journal/download/").content))

    assert page.get_absolute_url() in client.get(mill.get_absolute_url()).text
    assert "[[Ruin#Cellar|Mill#Cellar]]" in files.read("Town.md").decode()


def test_an_encounters_notes_have_links_on_its_board(table, gm, seat):
    operations.describe(seat.fight.encounter, "Ambush", "See [[Mill]]")
    assert "unwritten" in seat.page(path="notes/")

    mill = write(gm, "Mill")
    rename(gm, mill, "Ruin")
    assert f'<a href="{mill.get_absolute_url()}">Mill</a>' in seat.page(path="notes/")


@pytest.mark.postgres
@pytest.mark.soak
@pytest.mark.parametrize("seed", range(length(1, 3)))
def test_links_survive_renames_namesakes_edits_and_a_move(table, gm, seed):
    chance, names = Random(seed), ["Mill", "Bea", "Añil", "Ford #2", "Keep"]
    campaign, things, meant, waiting = gm.campaign, [], {}, {}
    holders = [
        (write(gm, "Notes"), "text"),
        (table.character("Scribe", kind="npc"), "gm_notes"),
        (operations.prepare(campaign, "", "Plan", ["a", "b"]).encounter, "gm_notes"),
        (campaign, "description"),
    ]

    def named(name):
        return [thing for thing in things if type(thing).objects.get(pk=thing.pk).name == name]

    for step in range(45):
        name, action = chance.choice(names), chance.choice(["make", "rename", "link", "link"])
        is_free = not any(thing._meta.model_name == "character" for thing in named(name))
        if action == "link":
            row, field = chance.choice(holders)
            row.refresh_from_db()
            lines = getattr(row, field).split("\n")
            lines.insert(chance.randrange(len(lines) + 1), f"[[{name}|L{step}]]")
            lines[chance.randrange(len(lines))] += " and more"
            if len(named(name)) > 1:
                continue
            if row is holders[0][0]:
                writing.save_page(gm, row, "\n".join(lines))
            else:
                setattr(row, field, "\n".join(lines))
                row.save()
            meant |= {f"L{step}": thing for thing in named(name)}
            waiting |= {} if named(name) else {f"L{step}": name}
        elif is_free and action == "rename" and things:
            rename(gm, chance.choice(things), name)
        elif is_free:
            makers = (
                lambda name: write(gm, name),
                lambda name: table.character(name, kind="npc"),
                lambda name: operations.prepare(campaign, "", name, ["a", "b"]).encounter,
            )
            things.append(chance.choice(makers)(name))
        for label in [label for label in waiting if named(waiting[label])]:
            (meant[label],) = named(waiting.pop(label))

    def leading(viewer, rows):
        return {k: v for row, field in rows for k, v in links(viewer, row, field).items()}

    assert len(meant) > 5
    assert leading(gm, holders) == {label: to.get_absolute_url() for label, to in meant.items()}

    copy = import_campaign(BytesIO(export_campaign(campaign)), table.gm)

    def moved(row):
        key = "uid" if hasattr(row, "uid") else "key"
        if isinstance(row, Campaign):
            return copy
        return type(row).objects.get(campaign=copy, **{key: getattr(row, key)})

    assert leading(Viewer(copy, is_gm=True), [(moved(row), field) for row, field in holders]) == {
        label: moved(to).get_absolute_url() for label, to in meant.items()
    }
