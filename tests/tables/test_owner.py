"""The site owner's admin."""

import re

import pytest
from django.test import Client

from characters.models import Campaign, Membership, User
from tests.table import PASSWORD, browser, client_for

NEW_PASSWORD = "another long secret"


@pytest.fixture
def owner(table):
    return browser(User.objects.create_superuser("root"))


def signs_in(name, password):
    return (
        Client().post("/accounts/login/", {"username": name, "password": password}).status_code
        == 302
    )


def test_only_the_owner_is_shown_the_link(owner, desk):
    assert 'href="/admin/"' in owner.get("/").text
    assert 'href="/admin/"' not in desk.page("/")


def test_every_page_opens(owner, table):
    rows = {"user": table.gm, "campaign": table.campaign, "membership": Membership.objects.first()}
    urls = ["", "characters/user/add/", "characters/membership/add/"]
    for name, row in rows.items():
        pages = ["", *(f"{row.pk}/{page}/" for page in ("change", "delete"))]
        urls += [f"characters/{name}/{page}" for page in pages]
    assert {url: owner.get(f"/admin/{url}").status_code for url in urls} == dict.fromkeys(urls, 200)


def test_the_owner_makes_an_account(owner):
    passwords = {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    owner.post("/admin/characters/user/add/", {"username": "nuria", **passwords})
    assert signs_in("nuria", NEW_PASSWORD)


def password_link(owner, user):
    url = f"/admin/characters/user/{user.pk}/password-link/"
    assert url in owner.get("/admin/characters/user/").text
    return re.search(r"/reset/[\w-]+/", owner.get(url).text)[0]


def choose(link, password=NEW_PASSWORD, client=None):
    data = {"username": "pau", "new_password1": password, "new_password2": password}
    return (client or Client()).post(link, data)


def test_a_password_link_lets_a_locked_out_member_back_in_once(owner, table, settings):
    old_phone, new_phone = client_for(table.player), Client()
    for _ in range(settings.AXES_FAILURE_LIMIT):
        signs_in("PAU", "wrong")
    link = password_link(owner, table.player)

    assert "sign in as pau" in new_phone.get(link).text
    assert "too short" in choose(link, "1").text
    assert choose(link, client=new_phone).url == "/"
    assert new_phone.get(table.url).status_code == 200
    assert "HX-Redirect" in old_phone.get(table.url)
    assert choose(link, "yet another secret").status_code == 404
    assert signs_in("pau", NEW_PASSWORD)


def test_a_password_link_works_in_a_browser_that_someone_else_is_signed_in_on(owner, table):
    form = {"submission": "1", "new_password1": NEW_PASSWORD, "new_password2": NEW_PASSWORD}
    page = owner.post(password_link(owner, table.player), form, follow=True)
    assert "has been changed" in page.text
    assert page.wsgi_request.user == table.player


@pytest.mark.parametrize("fate", ["expired", "signed in", "switched off", "another account's"])
def test_a_lapsed_password_link_changes_nothing(owner, table, settings, fate):
    link = password_link(owner, table.player)
    if fate == "expired":
        settings.PASSWORD_RESET_TIMEOUT = -1
    elif fate == "signed in":
        signs_in("pau", PASSWORD)
    elif fate == "switched off":
        User.objects.filter(username="pau").update(is_active=False)
    else:
        link = link.replace(f"/{table.player.pk}-", f"/{table.gm.pk}-")
    assert "no longer works" in choose(link).text
    assert all(user.check_password(PASSWORD) for user in User.objects.exclude(username="root"))


def test_the_owner_cannot_shut_themselves_out(owner):
    url = f"/admin/characters/user/{User.objects.get(username='root').pk}/"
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


def test_deleting_warns_of_a_campaign_that_would_have_no_gm(owner, table):
    def warns(*users):
        chosen = {"action": "delete_selected", "_selected_action": [each.pk for each in users]}
        return (
            "“Saga” will be left with no GM" in owner.post("/admin/characters/user/", chosen).text
        )

    member = Membership.objects.get(user=table.gm)
    for path in f"user/{table.gm.pk}", f"membership/{member.pk}":
        assert "left with no GM" in owner.get(f"/admin/characters/{path}/delete/").text
    assert not warns(table.player)
    Membership.objects.filter(user=table.player).update(is_gm=True)
    assert not warns(table.gm)
    assert warns(table.gm, table.player)


def test_deleting_an_account_ends_the_screen_links_that_it_may_know(owner, table):
    Campaign.objects.update(screen_token="known")
    url = f"/admin/characters/user/{table.player.pk}/delete/"
    assert "will get a new link" in owner.get(url).text
    owner.post(url, {"post": "yes"})
    assert Campaign.objects.get().screen_token not in ("", "known")
