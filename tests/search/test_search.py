"""One search over all that a viewer may read."""

import pytest
from django.db.models import F
from django.urls import reverse

from characters.text import folded
from combat import operations
from combat.tables.admin.pages import list_url
from megazoria.search import views
from megazoria.search.matching import snippet
from tests.journal.writing import viewer_of, write
from tests.table import browser


def found(table, user, query, **options):
    response = browser(user).get(f"{table.url}search/", {"q": query, **options})
    return [hit.name for group in response.context["groups"] for hit, _snippet in group["hits"]]


def test_case_accents_and_the_order_of_words_do_not_matter(table):
    write(viewer_of(table, table.gm), "Peñón", "La **CIGÜEÑA** de Éfeso, 100% Ωμέγα")

    for query in "penon", "cigueña", "EFESO peñ", "ωμεγα", "100%":
        assert found(table, table.gm, query, **{"in": "pages"}) == ["Peñón"], query
    for query in "cigueña gato", "c%a", "c_g", "":
        assert found(table, table.gm, query) == [], query


@pytest.mark.parametrize("query", ["room #12", "3d6*10", "old_keep", "d'Arnau", "d’arnau", "a&b"])
def test_any_word_that_a_page_or_a_note_shows_is_found(table, query):
    text = "In room #12 of **old**_keep, 3d6*10 for [[Bea|d’Arnau]], a&amp;b"
    write(viewer_of(table, table.gm), "Keep", text)
    table.character("Ana", notes=text)

    assert found(table, table.gm, query)[:2] == ["Ana", "Keep"]


def test_names_are_found_as_they_are_shown(table, hero):
    table.character("D’Arnau")
    operations.prepare(table.campaign, "", "Encounter 7", ["a", "b"])
    client = browser(table.gm)
    client.cookies["django_language"] = "es"

    def names(query):
        groups = client.get(f"{table.url}search/", {"q": query}).context["groups"]
        return [hit.name for group in groups for hit, _snippet in group["hits"]]

    assert "Espada" in names("espada")
    assert "Encuentro 7" in names("encuentro 7")
    assert names("d'arnau") == names("d’arnau") == ["D’Arnau"]


def test_writes_that_skip_save_are_found_too(table, hero):
    rows = table.campaign.characters.filter(pk=hero.pk)
    rows.update(name="Xone", notes="xtwo %%xthree%%")
    assert [found(table, table.player, each) for each in ("xone xtwo", "xthree")] == [["Xone"], []]

    hero.name = "Xfour"
    rows.bulk_update([hero], ["name"])
    assert found(table, table.player, "xfour") == ["Xfour"]
    with pytest.raises(TypeError):
        rows.update(name=F("notes"))


def test_folding_leaves_no_capital():
    assert [folded(each) for each in ("№", "𝐆runa", "İ")] == ["no", "gruna", "i"]


def test_each_kind_of_note_is_found_only_by_those_who_may_read_it(table):
    notes = {"notes": "xopen", "private_notes": "xprivate", "gm_notes": "xgm"}
    table.character("Ana", owner=table.player, **notes)
    table.character("Ogre", kind="npc", reveal="name", notes="xnamed")
    table.character("Sage", kind="npc", reveal="full", notes="xknown")
    users = table.gm, table.player, table.teammate
    expected = {"xopen": 3, "xknown": 3, "ogre": 3, "xprivate": 2, "xgm": 1, "xnamed": 1}

    for query, readers in expected.items():
        hits = [bool(found(table, user, query, **{"in": "characters"})) for user in users]
        assert hits == [True] * readers + [False] * (3 - readers), query


def test_edits_are_found_at_once(table, hero, seat):
    hero.notes = "xnew"
    hero.save(update_fields=["notes"])
    operations.describe(seat.fight.encounter, "Xrenamed", "xtactics")

    assert found(table, table.player, "xnew") == ["Íñigo"]
    assert (
        found(table, table.player, "xrenamed") == found(table, table.gm, "xtactics") == ["Xrenamed"]
    )
    assert found(table, table.player, "xtactics") == []


def test_equipment_and_rules_are_found(table):
    assert "Sword" in found(table, table.player, "SWORD", **{"in": "equipment"})
    assert found(table, table.player, "initiative", **{"in": "rules"})


def test_the_gms_admin_offers_the_search_too(table):
    for url in reverse("gm:campaign", args=["saga"]), list_url(table.campaign, "armours"):
        assert "data-search=" in browser(table.gm).get(url).text, url


def test_names_come_first_and_the_rest_can_be_paged_through(table, monkeypatch):
    monkeypatch.setattr(views, "MANY", 2)
    gm = viewer_of(table, table.gm)
    for name in "Xinn", "Old", "New":
        write(gm, name, "the xinn")

    pages = [found(table, table.gm, "xinn", page=page, **{"in": "pages"}) for page in (1, 2)]
    assert pages == [["Xinn", "New"], ["Old"]]


def test_a_snippet_marks_the_words_where_they_are():
    html = snippet("filler " * 100 + "<b> saw ÍÑIGO " + "filler " * 100, ["inigo"])

    assert html.startswith("…filler")
    assert "&lt;b&gt; saw <mark>ÍÑIGO</mark> filler" in html
    assert len(html) < 220
