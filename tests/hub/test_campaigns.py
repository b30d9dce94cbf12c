import pytest
from django.test import Client

from characters.models import Campaign
from combat.inventory.operations import experience
from combat.models import Armour, MeleeWeapon, RangedWeapon
from combat.rules.steps import Origin
from combat.systems import SYSTEMS
from combat.tables import life_paths
from megazoria.demo import CAMPAIGNS, create_demo
from tests.board.moves import cut
from tests.table import PASSWORD, Table, client_for


def test_a_player_here_can_be_a_gm_there_with_stock_in_their_language(table):
    client = client_for(table.player)
    data = {"name": "Saga", "system": "3d6"}
    response = client.post("/new-campaign/", data, headers={"Accept-Language": "es-MX"})
    assert response.url == "/campaigns/saga-2/"
    assert Armour.objects.filter(campaign__slug="saga-2", name="Antigua metálica").exists()
    assert client.get("/campaigns/saga-2/members/").status_code == 200
    assert client.get("/campaigns/saga/members/").status_code == 403


def test_the_stock_is_the_rules_equipment(table):
    armours = {(each.physical, each.energy, each.mental) for each in Armour.objects.all()}
    assert armours == {
        *[(1, 1, 0), (2, 2, 0), (3, 1, 0), (4, 2, 0), (4, 3, 1), (3, 4, 1)],
        *[(4, 4, 1), (5, 3, 1), (3, 5, 2), (5, 4, 2), (5, 5, 2)],
    }
    ranged = RangedWeapon.objects.order_by("pk")
    assert " ".join(f"{each.life}/{each.stun}" for each in ranged) == (
        "3/2 5/3 6/4 8/5 5/3 6/4 6/4 9/6 11/7 12/8 15/10 9/6 12/8 14/9 15/10 "
        "3/2 6/4 9/6 12/8 2/4 4/8 6/12 8/16 "
        "6/6 0/14 0/0 1/8 0/3"
    )
    assert [each.life for each in ranged if each.needs_crew] == [12, 15]
    assert (
        len({(each.size, kind) for each in MeleeWeapon.objects.all() for kind in each.kinds}) == 9
    )


def test_the_hub_offers_the_next_step(table):
    def hub():
        return client_for(table.gm).get(table.url).text

    assert "Make the first player character" in hub()
    ana = table.character("Ana")
    assert "Make a foe" in hub()
    wolf = table.character("Wolf", kind="template")
    assert "Prepare an encounter" in hub()
    seat = table.prepared([ana], [wolf])
    assert "Ready to run" in hub()
    seat.post("act/begin")
    assert "A fight is on" in hub()


def test_a_new_hub_offers_a_quick_fight_and_none_of_the_bookkeeping(table):
    hub = client_for(table.gm).get(table.url).text
    assert "An encounter with ready heroes and foes" in hub
    assert not [each for each in ("Let days pass", "Ask for a check", "Day 1") if each in hub]
    table.encounter("Empty", ("Us", "Them"))
    assert "Ready to run" in client_for(table.gm).get(table.url).text


def test_the_hub_and_the_sheet_show_experience_and_the_raises_that_wait(table):
    ana = table.character("Ana", owner=table.player)
    experience.award(table.campaign, "marta", [ana], 30)
    experience.ask(table.campaign, "pau", ana, "agility", 11)
    assert "Ana: Agility 11" in client_for(table.gm).get(table.url).text
    assert "Ana: Agility 11" not in client_for(table.teammate).get(table.url).text
    for url in table.url, ana.get_absolute_url():
        assert "30 experience" in client_for(table.player).get(url).text


def test_the_hub_tells_what_happened_lately_but_not_what_was_undone(table, seat):
    cut(seat)
    assert "with a sword stroke" in client_for(table.player).get(table.url).text
    seat.post("undo")
    assert "with a sword stroke" not in client_for(table.player).get(table.url).text


def test_the_log_is_read_in_each_viewers_language(table, seat):
    cut(seat)
    page = client_for(table.gm).get(f"{seat.url}log/", headers={"Accept-Language": "es"}).text
    assert "alcanza a <b>Bandit 1</b> (Espada): 4 de vida, 3 de aturdimiento." in page
    assert "hits <b>Bandit 1</b> (Sword)" in seat.log()


def test_the_reference_follows_the_campaigns_tables_and_options(table):
    other = Table(slug="other")
    for key, change in (("options", {"round_down": True}), ("sizes", {"small": 777})):
        row = table.campaign.tables.get(key=key)
        row.data |= change
        row.save()
    edited, stock = (client_for(table.gm).get(f"{each.url}rules/").text for each in (table, other))
    for sign in ("<td>777</td>", "In this campaign VAC", "Edited by the GM"):
        assert (sign in edited, sign in stock) == (True, False)


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=list(SYSTEMS))
def test_the_reference_has_every_table_and_every_topic_that_steps_link_to(system):
    topics = system.reference(system.rules.STOCK)
    linked = {message.topic for message in system.messages.values()} - {""}
    assert linked <= {topic.anchor for topic in topics}
    shown = {key for topic in topics for key in topic.tables}
    # Players read these as they make a hero.
    shown |= set(life_paths.KEYS) & set(system.tables)
    assert shown == set(system.tables) == set(system.rules.Tables.__struct_fields__)
    assert {Origin.TEXT, Origin.HOUSE} <= {origin for topic in topics for origin, _ in topic.rules}


def test_the_demo_is_made_once_with_a_running_fight_linked_from_each_hub(demo):
    assert not create_demo("another")
    client = Client()
    client.post("/accounts/login/", {"username": "player", "password": PASSWORD})
    for slug in CAMPAIGNS:
        campaign = Campaign.objects.get(slug=slug)
        board = campaign.encounters.get(phase="running").get_absolute_url()
        assert board in client.get(campaign.get_absolute_url()).text
        field = client.get(f"{board}field/?format=json").json()
        assert field["places"]
        assert field["seq"] == campaign.encounters.get(phase="running").seq


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=list(SYSTEMS))
def test_every_message_has_a_known_tone_and_points_only_at_other_messages(system):
    for message in system.messages.values():
        assert message.tone in ("", "good", "bad", "quiet", "round")
        assert {message.felt, message.unseen} - {""} <= set(system.messages)


def test_healing_the_party_passes_over_the_dead_npcs_and_anyone_in_a_fight(table, seat, hero):
    hurt = {"health": {"life_lost": 3}}
    table.campaign.characters.filter(pk=hero.pk).update(**hurt)
    table.character("Ana", **hurt)
    table.character("Bea", dead=True, **hurt)
    table.character("Zarza", kind="npc", **hurt)
    assert "Heal the party" in client_for(table.gm).get(table.url).text
    assert "Heal the party" not in client_for(table.gm).post(f"{table.url}rest/").text
    still_hurt = [each.name for each in table.campaign.characters.all() if each.health]
    assert still_hurt == ["Bea", "Íñigo", "Zarza"]
