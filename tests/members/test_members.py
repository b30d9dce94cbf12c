from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from characters.models import Membership, User
from tests.table import PASSWORD, client_for

NEWCOMER = {"username": "nuria", "password1": PASSWORD, "password2": PASSWORD}


def invite(table, **data):
    client_for(table.gm).post(f"{table.url}members/", {"days": 7, **data})
    return table.campaign.invites.latest("pk")


def member_url(table, user):
    return f"{table.url}members/{table.campaign.memberships.get(user=user).pk}/"


def test_a_newcomer_picks_a_name_and_goes_on_to_make_a_character(table):
    client = Client()
    response = client.post(invite(table).get_absolute_url(), NEWCOMER)
    assert response.url == f"{table.url}characters/new/hero/"
    assert client.get(table.url).status_code == 200
    assert not Membership.objects.get(user__username="nuria").is_gm


def test_an_invite_for_a_character_lands_on_them_and_works_once(table):
    character = table.character("Nuria")
    url = invite(table, character=character.pk).get_absolute_url()
    assert Client().post(url, NEWCOMER).url == character.get_absolute_url()
    assert client_for(table.outsider).post(url).status_code == 404


def test_a_member_who_reopens_their_used_invite_lands_on_their_character(table):
    character, client = table.character("Nuria"), Client()
    url = invite(table, character=character.pk).get_absolute_url()
    client.post(url, NEWCOMER)
    assert client.get(url).url == character.get_absolute_url()
    assert client_for(table.gm).get(url).url == table.url
    assert url not in client_for(table.gm).get(f"{table.url}members/").text
    assert "If you have already joined" in Client().get(url).text


@pytest.mark.parametrize("fate", ["given away", "archived"])
def test_an_invite_stops_promising_a_character_who_has_gone(table, fate):
    character = table.character("Aldara")
    url = invite(table, character=character.pk).get_absolute_url()
    assert "invited to play Aldara" in Client().get(url).text
    owner = table.player if fate == "given away" else None
    character.owner, character.archived = owner, fate == "archived"
    character.save()

    assert "Aldara" not in Client().get(url).text
    assert "no longer free" in client_for(table.gm).get(f"{table.url}members/").text
    assert "no longer free" in Client().post(url, NEWCOMER, follow=True).text
    character.refresh_from_db()
    assert character.owner == owner
    assert Membership.objects.filter(user__username="nuria").exists()


def test_a_gm_cannot_spend_their_own_invite(table):
    character = table.character("Nuria")
    url = invite(table, character=character.pk).get_absolute_url()
    for ask in client_for(table.gm).get, client_for(table.gm).post:
        assert "send the link to a player" in ask(url).text
    assert Client().post(url, NEWCOMER).url == character.get_absolute_url()


def test_a_member_can_take_the_character_that_an_invite_is_for(table):
    character = table.character("Nuria")
    url = invite(table, character=character.pk).get_absolute_url()
    assert client_for(table.teammate).post(url).url == character.get_absolute_url()


def test_only_a_player_with_no_character_is_told_to_wait(table, hero):
    form = f"{table.url}characters/new/hero/"
    people = table.teammate, table.player, table.gm
    told = ["wait for the GM" in client_for(user).get(form).text for user in people]
    assert told == [True, False, False]


def test_looking_at_an_invite_joins_nobody(table):
    client_for(table.outsider).get(invite(table).get_absolute_url())
    assert not table.outsider.memberships.exists()


@pytest.mark.parametrize("fate", ["expired", "revoked"])
def test_a_lapsed_invite_says_so_and_makes_no_account(table, fate):
    made = invite(table)
    assert timedelta(days=6) < made.expires - timezone.now() <= timedelta(days=7)
    if fate == "expired":
        table.campaign.invites.update(expires=timezone.now())
    else:
        client_for(table.gm).post(f"{table.url}members/invites/{made.pk}/revoke/")
    assert "no longer works" in Client().post(made.get_absolute_url(), NEWCOMER).text
    assert not User.objects.filter(username="nuria").exists()


def test_a_taken_name_is_refused_whatever_its_case(table):
    page = Client().post(invite(table).get_absolute_url(), NEWCOMER | {"username": "PAU"}).text
    assert "already exists" in page


def test_an_invite_made_at_localhost_points_at_the_network_address(table, settings):
    settings.LAN_ADDRESSES = ["laptop.test"]
    link = f"http://laptop.test:8000{invite(table).get_absolute_url()}"
    page = client_for(table.gm).get(f"{table.url}members/", headers={"Host": "localhost:8000"})
    assert link in page.text


def test_a_removed_member_is_out_and_their_character_stays(table, hero):
    client_for(table.gm).post(f"{member_url(table, table.player)}remove/")
    hero.refresh_from_db()
    assert hero.owner is None
    assert client_for(table.player).get(table.url).status_code == 404


def test_the_last_gm_can_only_step_down_after_naming_another(table):
    gm, own = client_for(table.gm), member_url(table, table.gm)
    for path in ("remove/", "role/"):
        assert "needs a GM" in gm.post(own + path, {"role": "player"}, follow=True).text
    gm.post(f"{member_url(table, table.player)}role/", {"role": "gm"})
    gm.post(f"{own}role/", {"role": "player"})
    assert table.campaign.memberships.get(is_gm=True).user == table.player


def test_a_character_can_be_assigned_only_to_a_member(table, hero):
    for user in (table.teammate, table.outsider):
        data = {"character": hero.pk, "owner": user.pk}
        client_for(table.gm).post(f"{table.url}members/assign/", data)
    hero.refresh_from_db()
    assert hero.owner == table.teammate


def test_people_change_their_own_password(table):
    data = {
        "old_password": PASSWORD,
        "new_password1": "ñandú veloz",
        "new_password2": "ñandú veloz",
    }
    client_for(table.player).post("/accounts/password/", data)
    table.player.refresh_from_db()
    assert table.player.check_password("ñandú veloz")


def test_htmx_is_sent_to_sign_in_as_a_whole_page_and_back_to_where_it_was(seat):
    headers = {"HX-Request": "true", "HX-Current-URL": f"http://testserver{seat.url}"}
    response = Client().post(f"{seat.url}auto/", headers=headers)
    assert response["HX-Redirect"] == f"/accounts/login/?next={seat.url.replace('/', '%2F')}"


def test_djangos_own_messages_address_people_as_the_rest_of_the_site_does(table):
    client, spanish = Client(), {"Accept-Language": "es"}
    wrong = {"username": "pau", "password": "no"}
    assert "no son correctos" in client.post("/accounts/login/", wrong, headers=spanish).text
    page = client_for(table.player).get("/accounts/password/", headers=spanish).text
    assert "Al menos 8 caracteres" in page


def test_removing_a_member_ends_the_screen_link_that_they_may_know(table):
    gm, members = client_for(table.gm), f"{table.url}members/"
    gm.post(f"{members}screen/")
    table.campaign.refresh_from_db()
    old = table.campaign.screen_token
    page = gm.post(f"{member_url(table, table.player)}remove/", follow=True).text
    table.campaign.refresh_from_db()
    opened = [Client().get(f"/screen/{each}/") for each in (old, table.campaign.screen_token)]

    assert "The table screen has a new link" in page
    assert [each.status_code for each in opened] == [404, 200]


def test_an_invite_for_a_second_character_lands_on_that_one(table, hero):
    second = table.character("Zoe")
    link, player = invite(table, character=second.pk).get_absolute_url(), client_for(table.player)
    assert player.post(link).url == player.get(link).url == second.get_absolute_url()
