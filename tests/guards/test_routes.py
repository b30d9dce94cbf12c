"""Every route, as everyone."""

import re

import pytest
from django.urls import resolve, reverse

from characters.models import User
from combat.systems import SYSTEMS
from tests.building import built_once
from tests.guards.browsing import Form, attempt, turned_away
from tests.guards.routes import (
    ACTION_ROUTES,
    ACTIONS,
    ROUTES,
    TREES,
    Rank,
    parameters,
    patterns,
    url_of,
)
from tests.guards.world import in_any_system, new_world
from tests.soaking import SOAKING
from tests.table import Table, browser


@built_once
def _under_way(system):
    world = new_world(system)
    next(world.moments())
    world.rival = Table(slug="other", gm="rita").gm
    return world


@pytest.fixture
def world(system, db):
    return _under_way(system)


@pytest.fixture
def people(world):
    users = {
        "anonymous": (None, Rank.ANYONE),
        "an outsider": (world.outsider, Rank.ACCOUNT),
        "another campaign's GM": (world.rival, Rank.ACCOUNT),
        "another player": (world.teammate, Rank.MEMBER),
        "the owner": (world.player, Rank.OWNER),
        "the GM": (world.gm, Rank.GM),
    }
    return {who: (browser(user), rank) for who, (user, rank) in users.items()}


def gets_in(client, url, data=None):
    """Whether a GET or a POST is let through."""
    answers = (attempt(client, Form(method, url, False), data) for method in ("get", "post"))
    return not all(map(turned_away, list(answers) if SOAKING else answers))


def test_every_route_has_a_rank():
    names = [entry.name for path, entry in patterns() if not path.startswith(TREES)]

    assert sorted(names) == sorted([*ROUTES, *ACTION_ROUTES])


@pytest.mark.parametrize("key", SYSTEMS)
def test_every_action_has_a_rank(key):
    assert set(SYSTEMS[key].forms) == set(ACTIONS[key])


@in_any_system
def test_each_route_admits_its_rank_and_nobody_below(world, people):
    data = for_ana(world)
    for name, needed in ROUTES.items():
        url = url_of(name, world)
        admitted = [who for who, (client, _) in people.items() if gets_in(client, url, data)]

        assert admitted == [who for who, (_, rank) in people.items() if rank >= needed], name


def action_urls(world):
    system = SYSTEMS[world.campaign.system]
    for name, needed in ACTIONS[system.key].items():
        for route in ACTION_ROUTES if name in system.odds.previews else ["act"]:
            yield url_of(route, world, name=name), needed


def for_ana(world):
    return {
        "seq": world.seat.seq_for(world.player),
        "fighter": world.id_of(world.ana),
        "foe": world.id_of(world.ogre),
    }


@pytest.mark.soak
def test_each_action_admits_its_rank_and_nobody_below(world, people):
    data = for_ana(world)
    for number, (url, needed) in enumerate(action_urls(world)):
        # Only its rank and the one below tell one action from another.
        nearest = {who: each for who, each in people.items() if needed - each[1] in (0, 1)}
        asking = people if SOAKING or number % 10 == 0 else nearest
        admitted = [who for who, (client, _) in asking.items() if gets_in(client, url, data)]

        assert admitted == [who for who, (_, rank) in asking.items() if rank >= needed], url


@pytest.mark.soak
def test_with_player_actions_off_the_owner_can_do_none_of_theirs(world):
    world.campaign.players_act = False
    world.campaign.save()
    player, data = browser(world.player), for_ana(world)
    theirs = [url for url, needed in action_urls(world) if SOAKING or needed < Rank.GM]

    assert not [url for url in theirs if gets_in(player, url, data)]


@in_any_system
def test_asking_to_be_shown_as_the_gm_gives_a_player_nothing(world, people):
    player = people["the owner"][0]
    for name in (name for name, needed in ROUTES.items() if needed is Rank.GM):
        assert not gets_in(player, f"{url_of(name, world)}?as={world.gm.pk}"), name


@in_any_system
def test_a_gm_cannot_reach_into_another_campaign_through_their_own(world, people):
    rival = people["another campaign's GM"][0]
    data = for_ana(world)
    names = [name for name in ROUTES if any(key.endswith("_id") for key in parameters(name))]
    urls = [url_of(name, world, slug="other") for name in names]
    urls += [url.replace("/saga/", "/other/") for url, _ in action_urls(world)]

    assert len(names) > 20
    assert not [url for url in urls if gets_in(rival, url, data)]


@in_any_system
def test_what_is_the_gms_alone_is_not_found_by_a_player(world, people):
    secrets = [
        ("encounter_id", world.planned.id),
        ("picture_id", world.map.pk),
        ("page_id", world.plans.pk),
        ("entry_id", world.hoard.pk),
        ("roll_id", world.secret_roll.pk),
        ("roll_id", world.asked.rolls.get(character=world.ogre).pk),
    ] + [("character_id", each.pk) for each in (world.ogre, world.lurker, world.thug)]
    player = browser(world.player)
    for key, pk in secrets:
        for name in (name for name in (*ROUTES, "act") if key in parameters(name)):
            real, unreal = (url_of(name, world, name="check", **{key: n}) for n in (pk, 10**6))
            for ask in player.get, player.post:
                assert ask(real).status_code == ask(unreal).status_code >= 403, real
    for kind in "npc", "template":
        assert not gets_in(player, url_of("new-character", world, kind=kind))


@pytest.mark.parametrize("tree", TREES)
def test_no_route_of_an_admin_admits_those_it_is_not_for(table, tree):
    paths = [path for path, _ in patterns() if path.startswith(tree) and "login" not in path]
    urls = ["/" + re.sub("<.*?>", "1", path.replace("<slug:slug>", "saga")) for path in paths]
    barred = [None, table.outsider, table.player, *([table.gm] if tree == "admin/" else [])]

    assert len(urls) > 10
    assert all(map(resolve, urls))
    for client in map(browser, barred):
        assert not [url for url in urls if gets_in(client, url)]


@in_any_system
def test_a_wrong_token_opens_nothing(world):
    for name in (name for name in ROUTES if "token" in parameters(name)):
        assert not gets_in(browser(world.gm), url_of(name, world, token="guess")), name


@in_any_system
def test_the_sites_owner_is_an_outsider_to_campaigns(world):
    owner = User.objects.create_superuser("root")

    assert not gets_in(browser(owner), reverse("hub", args=[world.campaign.slug]))
