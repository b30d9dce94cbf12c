"""Names sort as people sort them, and sign in whatever their case, on any database."""

import re

import pytest
from django.test import Client
from hypothesis import given
from hypothesis import strategies as st

from characters.models import Campaign, Character, Membership, User
from characters.text import sort_key
from combat.models import MeleeWeapon
from tests.table import PASSWORD, account, client_for

IN_ORDER = ["Álvaro", "bea", "Orc", "orc 2", "Orc 10", "Orc-chief", "Orca", "Zoe"]
SHUFFLED = [IN_ORDER[index] for index in (7, 4, 6, 1, 3, 5, 0, 2)]


def order_on(page, names=IN_ORDER):
    """The names, by where each first begins an element's text."""
    return sorted(names, key=lambda name: re.search(rf">\s*{name}\s*[<(]", page).start())


def page(user, url):
    client = Client()
    client.force_login(user)
    return client.get(url).text


def signed_in_as(name, password=PASSWORD):
    response = Client().post("/accounts/login/", {"username": name, "password": password})
    return response.wsgi_request.user.username


@given(st.integers(0, 10**70), st.integers(0, 10**70), st.text("ab ñ-", max_size=3))
def test_numbers_in_names_sort_by_value(first, second, tail):
    assert (sort_key(f"Orc {first}{tail}") < sort_key(f"Orc {second}{tail}")) == (first < second)


def test_characters_are_in_order_in_every_list_even_when_made_in_bulk(table):
    Character.objects.bulk_create(Character(campaign=table.campaign, name=n) for n in SHUFFLED)
    seat = table.prepared(*([table.character(name, kind="npc")] for name in ("Foe", "Ally")))
    lists = ["", "characters/", "members/"]
    for url in [*(table.url + each for each in lists), f"{seat.url}act/add/"]:
        assert order_on(page(table.gm, url)) == IN_ORDER, url
    assert table.campaign.characters.get(folded_name="alvaro").name == "Álvaro"


def test_a_players_own_character_heads_the_party(table):
    for name in SHUFFLED:
        table.character(name, owner=table.player if name == "Zoe" else None)
    assert order_on(page(table.player, table.url)) == ["Zoe", *IN_ORDER[:-1]]


def test_saving_only_the_name_moves_a_character_to_their_new_place(table):
    first, second = table.character("Ana"), table.character("Bea")
    first.name = "Zoé"
    first.save(update_fields=["name"])
    assert list(table.campaign.characters.all()) == [second, first]
    assert table.campaign.characters.get(folded_name="zoe") == first


def test_items_are_in_order_in_the_admin_and_on_a_sheet(table):
    item = MeleeWeapon.objects.get(key="sword")
    for name in SHUFFLED:
        item.pk = item.id = None
        item.name = item.key = name
        item.save()
    listed = f"/gm/combat/meleeweapon/?campaign={table.campaign.slug}"
    for url in listed, f"{listed}&o=1", f"{table.url}characters/new/npc/":
        assert order_on(page(table.gm, url)) == IN_ORDER, url


def test_accounts_and_campaigns_are_in_order(table):
    owner = User.objects.create_superuser("root")
    for name in SHUFFLED:
        Membership.objects.create(campaign=table.campaign, user=account(name))
        campaign = Campaign.objects.create(name=name, system="3d6")
        Membership.objects.create(campaign=campaign, user=owner, is_gm=True)
    lists = ["user/", "user/?o=1", "campaign/", "campaign/?o=1"]
    for url in ["/gm/", *(f"/admin/characters/{each}" for each in lists)]:
        assert order_on(page(owner, url)) == IN_ORDER, url
    for url in f"{table.url}members/", f"{table.url}characters/new/player/":
        assert order_on(page(table.gm, url)) == IN_ORDER, url


@pytest.mark.parametrize(
    ("name", "typed"), [("Marta", "mARTA"), ("Íñigo", "íÑIGO"), ("Σως", "ΣΩΣ")]
)
def test_a_name_signs_in_and_is_taken_in_any_case(table, name, typed):
    User.objects.filter(username="marta").delete()
    account(name)
    assert signed_in_as(typed) == name
    newcomer = {"username": typed, "password1": PASSWORD, "password2": PASSWORD}
    invite = table.campaign.invites.create()
    assert "already exists" in Client().post(invite.get_absolute_url(), newcomer).text


def test_accents_tell_accounts_apart(db):
    account("Peña")
    assert signed_in_as("Pena") == ""


def test_of_two_stored_names_that_differ_in_case_the_exact_one_signs_in(db):
    for name in "Ñu", "ñu":
        account(name).full_clean()
    assert [signed_in_as(name) for name in ("Ñu", "ñu", "ÑU")] == ["Ñu", "ñu", ""]


def test_the_owner_cannot_rename_an_account_to_anothers_name(table):
    owner = client_for(User.objects.create_superuser("Íñigo"))
    url = f"/admin/characters/user/{table.player.pk}/change/"
    assert "already exists" in owner.post(url, {"username": "íñigo"}).text
    assert owner.post(url, {"username": "PAU"}).status_code == 302


def test_a_lockout_counts_every_spelling_together(db, settings):
    account("Íñigo")
    for attempt in range(settings.AXES_FAILURE_LIMIT):
        signed_in_as(["íñigo", "ÍÑIGO"][attempt % 2], "wrong")
    assert signed_in_as("Íñigo") == ""
