"""A second GM, a player and a stranger try every route of both admins."""

import pytest
from django.contrib.admin.models import LogEntry
from django.test import Client
from django.urls import URLResolver, reverse

from characters.models import Campaign
from combat.campaign.game import create_campaign
from combat.tables.admin import gm_site
from megazoria.admin import owner_site
from tests.building import built_once
from tests.soaking import length
from tests.table import Table, browser
from tests.tables.desk import Desk, text


def routes(patterns, outer=()):
    for pattern in patterns:
        arguments = (*outer, *pattern.pattern.converters)
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, arguments)
        elif pattern.name:
            yield pattern.name, arguments


def urls_into(desk):
    """Every route of the GM's admin that can name this campaign or something of it."""
    system, urls = desk.game.system, set()
    for table, items in system.items.items():
        item = items.filter(campaign=desk.campaign).first()
        known = {"slug": "saga", "table": table, "ending": "csv", "object_id": item.pk}
        known["key"] = next(iter(system.tables))
        for name, arguments in routes(gm_site.get_urls()):
            if arguments[:1] == ("slug",) or name.startswith(f"combat_{item._meta.model_name}_"):
                urls.add(reverse(f"gm:{name}", kwargs={each: known[each] for each in arguments}))
    queries = "campaign=saga", "_changelist_filters=campaign%3Dsaga"
    return [f"{url}?{query}" for url in sorted(urls) for query in queries]


@built_once
def _two_tables(system):
    return Table(system), Table(system, slug="rival", gm="rita")


@pytest.fixture(params=["3d6", "megazoria"])
def rivals(request, db):
    return [Desk(table) for table in _two_tables(request.param)]


def test_only_three_routes_name_no_campaign():
    loose = [n for n, given in routes(gm_site.get_urls()) if not given and "combat_" not in n]
    assert loose == ["index", "login", "jsi18n"]


def test_a_gm_needs_no_staff_flag(any_desk):
    assert not any_desk.table.gm.is_staff
    assert {any_desk.client.get(url).status_code for url in urls_into(any_desk)} == {200}


@pytest.mark.soak
@pytest.mark.parametrize("superuser", length([True], [False, True]))
def test_a_second_gm_reaches_no_route_of_the_first(rivals, superuser):
    any_desk, rival = rivals
    rival.table.gm.is_superuser = superuser
    rival.table.gm.save()
    revision = any_desk.campaign.revision
    for url in urls_into(any_desk):
        assert rival.client.get(url).status_code == 404, url
        posted = rival.client.post(url, {"name": "Mine", "post": "yes"})
        assert posted.status_code in (404, 405), url
    assert any_desk.campaign.revision == revision
    assert "Saga" not in rival.page("/gm/")


def test_players_are_refused_even_if_they_run_another_campaign(any_desk):
    client = browser(any_desk.table.player)
    assert client.get("/gm/").status_code == 403
    create_campaign(Campaign(name="Own", system=any_desk.campaign.system), any_desk.table.player)
    for url in urls_into(any_desk):
        assert {client.get(url).status_code, client.post(url).status_code} <= {403, 404, 405}, url


def test_strangers_are_sent_to_the_sites_own_sign_in(desk):
    client = Client()
    for url in ["/gm/", "/admin/", *urls_into(desk)]:
        assert client.get(url).url.startswith("/accounts/login/?next="), url
    assert [client.get(f"{site}login/").url for site in ("/gm/", "/admin/")] == ["/gm/", "/admin/"]


def test_forged_ids_in_lists_and_bulk_actions_change_nothing(rivals):
    any_desk, rival = rivals
    revision = any_desk.campaign.revision
    for table, items in any_desk.game.system.items.items():
        victim, url = items.filter(campaign=any_desk.campaign).first(), rival.list_url(table)
        for action in ("archive", "bring_back", "remove"):
            forged = {"action": action, "_selected_action": victim.pk, "post": "yes"}
            rival.client.post(url, forged)
            rival.client.post(url, forged | {"select_across": 1, "action": "bring_back"})
        edits = {f"form-0-{name}": 5 for name in ("life", "physical", "slash", "grip", "block")}
        response = rival.submit(
            url, edits | {"form-0-id": victim.pk, "form-0-blunt": 1, "_save": ""}
        )
        assert response.status_code in (200, 400)
        again = items.get(pk=victim.pk)
        assert (again.frozen(), again.archived) == (victim.frozen(), False)
        assert again.campaign == any_desk.campaign
        assert not LogEntry.objects.filter(object_id=victim.pk)
    assert any_desk.campaign.revision == revision


def test_a_posted_campaign_is_ignored(desk):
    rival = Desk(Table(slug="rival", gm="rita"))
    rival.submit(rival.list_url("armours", "add/"), {"name": "Gift", "campaign": desk.campaign.pk})
    assert rival.item(name="Gift")
    assert not desk.campaign.items.filter(name="Gift")


def test_lists_and_choices_show_nothing_of_another_campaign(pool_desk):
    rival = Desk(Table(system="megazoria", slug="rival", gm="rita"))
    pool_desk.submit(pool_desk.item_url("sword"), {"name": "Secret blade"})
    pool_desk.edit_table("skills", {"rows-17-name": "Secret art", "rows-17-speciality": "on"})
    assert "Secret art" in pool_desk.page(pool_desk.item_url("axe"))
    pages = ["/gm/combat/poolweapon/", rival.item_url("axe"), f"{rival.url}weapons.csv"]
    assert not [url for url in pages if "Secret" in text(rival.client.get(url))]


@pytest.mark.parametrize(
    "query",
    ["campaign__memberships__user__password__startswith=m", "campaign__id__exact=1", "q=%00"],
)
def test_a_list_takes_only_its_own_filters(desk, query):
    assert desk.client.get(f"{desk.list_url('armours')}&{query}").status_code == 400


def test_a_gm_reaches_no_route_of_the_owners_admin(desk):
    desk.table.gm.is_staff = True
    desk.table.gm.save()
    for name, arguments in routes(owner_site.get_urls()):
        url = reverse(f"admin:{name}", kwargs=dict.fromkeys(arguments, desk.table.gm.pk))
        assert desk.client.get(url, follow=True).status_code == 403, url
