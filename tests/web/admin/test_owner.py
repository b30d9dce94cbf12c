"""The site owner's admin."""

import pytest
from django.test import Client

from characters.models import Campaign, Membership, User
from tests.table import PASSWORD

NEW_PASSWORD = "another long secret"


@pytest.fixture
def owner(db):
    client = Client()
    client.force_login(User.objects.create_superuser("root"))
    return client


def signs_in(name, password):
    return (
        Client().post("/accounts/login/", {"username": name, "password": password}).status_code
        == 302
    )


def test_only_the_owner_is_shown_the_link(owner, desk):
    assert 'href="/admin/"' in owner.get("/").text
    assert 'href="/admin/"' not in desk.page("/")


def test_every_page_opens(owner, table):
    signs_in("pau", "wrong")
    rows = {"user": table.gm, "campaign": table.campaign, "membership": Membership.objects.first()}
    urls = ["", "axes/accessattempt/", "characters/user/add/", "characters/membership/add/"]
    for name, row in rows.items():
        pages = ["", *(f"{row.pk}/{page}/" for page in ("change", "history", "delete"))]
        urls += [f"characters/{name}/{page}" for page in pages]
    assert {url: owner.get(f"/admin/{url}").status_code for url in urls} == dict.fromkeys(urls, 200)


def test_the_owner_makes_an_account_and_resets_a_password(owner, table):
    passwords = {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    owner.post("/admin/characters/user/add/", {"username": "nuria", **passwords})
    owner.post(f"/admin/characters/user/{table.player.pk}/password/", passwords)
    assert signs_in("nuria", NEW_PASSWORD)
    assert signs_in("pau", NEW_PASSWORD)
    assert not signs_in("pau", PASSWORD)


def test_the_owner_lifts_a_lockout(owner, table, settings):
    for _ in range(settings.AXES_FAILURE_LIMIT):
        signs_in("pau", "wrong")
    assert not signs_in("pau", PASSWORD)
    (attempt,) = owner.get("/admin/axes/accessattempt/").context["cl"].result_list
    lift = {"action": "lift", "_selected_action": attempt.pk, "index": 0}
    owner.post("/admin/axes/accessattempt/", lift)
    assert signs_in("pau", PASSWORD)


def test_the_owner_cannot_shut_themselves_out(owner):
    url = f"/admin/characters/user/{User.objects.get().pk}/"
    assert owner.post(f"{url}change/", {"username": "root"}).status_code == 302
    assert owner.post(f"{url}delete/", {"post": "yes"}).status_code == 403
    assert owner.get("/admin/").status_code == 200


def test_removing_a_member_frees_their_characters(owner, table):
    hero = table.character("Hero", owner=table.player)
    member = Membership.objects.get(user=table.player)
    removal = {"action": "delete_selected", "_selected_action": member.pk, "post": "yes"}
    owner.post("/admin/characters/membership/", removal)
    hero.refresh_from_db()
    assert hero.owner is None
    assert not Membership.objects.filter(user=table.player)


def test_a_campaign_is_deleted_with_its_fights(owner, table):
    table.running([table.character("Hero", ["sword"])], [table.character("Foe", kind="npc")])
    url = f"/admin/characters/campaign/{table.campaign.pk}/delete/"
    assert "Saga, with its characters (2) and encounters (1)" in owner.get(url).text
    owner.post(url, {"post": "yes"})
    assert not Campaign.objects.exists()
