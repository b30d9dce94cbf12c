"""A form that signs someone in is sent twice, both times with the cookies from before."""

from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from threading import Barrier

import pytest
from django.db import connection
from django.test import Client

from characters.accounts import password_links
from characters.models import Invite, User
from megazoria.hosting import owner
from tests.table import PASSWORD, Table, client_for

NEWCOMER = {"username": "nuria", "password1": PASSWORD, "password2": PASSWORD}


@pytest.fixture(
    params=[
        pytest.param("in turn", marks=pytest.mark.django_db),
        pytest.param("at once", marks=pytest.mark.django_db(transaction=True)),
    ]
)
def send_twice(request, monkeypatch):
    """Gives each request's redirect, and whom it leaves signed in."""
    at_once = request.param == "at once"

    def send(url, *forms, cookies=None):
        clients = [Client(), Client()]
        for client in clients:
            client.cookies = deepcopy(cookies or client.cookies)
        if at_once:
            # Both have passed every check that takes no lock before either writes.
            meet_after(monkeypatch, User, "set_password")
            if cookies:
                meet_after(monkeypatch, Invite, "from_db")
            with ThreadPoolExecutor(2) as pool:
                answers = list(pool.map(post_in_thread, clients, [url] * 2, forms))
        else:
            answers = [client.post(url, form) for client, form in zip(clients, forms, strict=True)]
        return [
            (answer.get("Location"), client.get("/").wsgi_request.user.username)
            for answer, client in zip(answers, clients, strict=True)
        ]

    return send


def meet_after(monkeypatch, model, method):
    barrier, original = Barrier(2, timeout=60), getattr(model, method)

    def waiting(*args):
        result = original(*args)
        barrier.wait()
        return result

    monkeypatch.setattr(model, method, waiting)


def post_in_thread(client, url, form):
    try:
        return client.post(url, form)
    finally:
        connection.close()


@pytest.mark.parametrize("for_character", [True, False])
def test_signing_up_from_an_invite(send_twice, for_character):
    table = Table()
    character = table.character("Nuria") if for_character else None
    url = table.campaign.invites.create(character=character).get_absolute_url()
    landing = character.get_absolute_url() if character else f"{table.url}characters/new/hero/"
    assert send_twice(url, NEWCOMER, NEWCOMER) == [(landing, "nuria")] * 2


def test_joining_with_an_account(send_twice):
    table = Table()
    character = table.character("Nuria")
    url = table.campaign.invites.create(character=character).get_absolute_url()
    outcomes = send_twice(url, {}, {}, cookies=client_for(table.outsider).cookies)
    assert outcomes == [(character.get_absolute_url(), "olga")] * 2


def test_creating_the_owner(send_twice):
    assert send_twice(owner.new_link(), NEWCOMER, NEWCOMER) == [("/", "nuria")] * 2


def test_choosing_a_new_password(send_twice):
    link = password_links.new_link(User.objects.create_user("pau"))
    form = {"username": "pau", "new_password1": PASSWORD, "new_password2": PASSWORD}
    assert send_twice(link, form, form) == [("/", "pau")] * 2


def test_two_people_who_pick_one_name_do_not_share_an_account(send_twice):
    url = Table().campaign.invites.create().get_absolute_url()
    rival = {"username": "NURIA", "password1": "another secret", "password2": "another secret"}
    names = sorted(name.lower() for _, name in send_twice(url, NEWCOMER, rival))
    assert names == ["", "nuria"]


def test_two_people_cannot_both_become_the_owner(send_twice):
    send_twice(owner.new_link(), NEWCOMER, NEWCOMER | {"username": "olga"})
    assert User.objects.count() == 1


def test_the_sign_up_form_is_no_way_round_a_lockout(table, settings):
    url = table.campaign.invites.create().get_absolute_url()
    for _ in range(settings.AXES_FAILURE_LIMIT):
        Client().post(url, {"username": "pau", "password1": "a guess"})
    assert Client().post(url, NEWCOMER | {"username": "pau"}).status_code == 429
