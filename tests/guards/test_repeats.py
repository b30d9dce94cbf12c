"""Every form that anyone is offered, sent twice."""

from copy import deepcopy

from django.db import transaction

from characters.models import User
from characters.web.submissions import FIELD
from tests.building import stored_rows
from tests.guards.browsing import crawl, route_of, send
from tests.guards.routes import ACTION_ROUTES, ROUTES, Rank, url_of
from tests.guards.world import in_any_system
from tests.pictures.samples import upload
from tests.soaking import length
from tests.table import PASSWORD, browser

# These carry the state that they saw, or only set one, so they need no id.
BY_SEQ = {*ACTION_ROUTES, "auto", "undo", "redo", "move", "field-picture"}
WITHOUT_ID = {"heal", "equip", "heal-party", "set_language", "logout", "stop-showing"}
WITHOUT_ID |= {"roll-check", "take-back-roll", "finish-check", "take-back-dice"}
WITHOUT_ID |= {"ask-raise", "answer-raise", "withdraw-raise", "cue"}
# What the crawler's own fillers wouldn't get accepted.
ANSWERS = {"old_password": PASSWORD, "system": "3d6", "faces": "1-6 slash 2"}
# Writing an adventure takes as long as fifty other forms.
ANSWERS["with_adventure"] = length("", "on")


def sent_twice(client, form):
    """Both answers, and whether the second changed anything. It is all taken back."""
    data = {name: ANSWERS.get(name, value) for name, value in form.data.items()}

    def files():
        return {"file": upload()} if "file" in data and "/gm/" not in form.url else {}

    cookies = deepcopy(client.cookies)
    with transaction.atomic():
        first = send(client, form, data | files())
        stored = stored_rows()
        second = send(client, form, data | files())
        changed = stored_rows() != stored
        transaction.set_rollback(True)
    client.cookies = cookies
    return first, second, changed


@in_any_system
def test_every_form_is_safe_to_send_twice(world):
    User.objects.filter(pk=world.gm.pk).update(is_superuser=True)
    world.campaign.items.filter(key="axe").update(name="Chopper")
    client, tried, accepted = browser(world.gm), set(), set()
    start = "/", f"{world.planned.url}edit/", world.ana.get_absolute_url(), f"{world.url}pictures/"
    start += url_of("shown", world), url_of("page", world), world.old_version
    start += url_of("experience", world), url_of("give", world), world.aftermath()
    start += world.last_step_of_a_hero, url_of("edit-creature", world)
    scene = next(crawl(client, world.scene.get_absolute_url()))
    for page in [*crawl(client, *start, per_route=1), scene]:
        for form in page.forms:
            route = route_of(form.url)
            if form.method != "post" or route in tried or route[0] in BY_SEQ:
                continue
            tried.add(route)
            assert (FIELD in form.data) != (route[0] in WITHOUT_ID), route
            first, second, changed = sent_twice(client, form)

            assert not changed, route
            if first.has_header("Location"):
                accepted.add(route[0])
                assert second.get("Location") == first["Location"], route

    for_members = (name for name, rank in ROUTES.items() if rank > Rank.ANYONE)
    untried = set(for_members) - {route[0] for route in tried} - BY_SEQ - WITHOUT_ID
    assert not [name for name in untried if client.post(url_of(name, world)).status_code != 405]
    assert accepted >= {
        *("new-campaign", "new-character", "duplicate-character", "new-encounter", "password"),
        *("members", "screen-link", "revoke-invite", "remove-member", "discard-encounter"),
        *("pictures", "delete-picture", "portrait", "choose-picture", "show-picture"),
        *("new-page", "edit-page", "delete-page", "restore-version", "show-page"),
        *("days", "undo-days", "ask-check", "new-hero"),
    }
    assert {name.rpartition("_")[2] for name in accepted} >= {"add", "change", "delete"}
