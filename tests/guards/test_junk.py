"""Junk in every field of every form, and in every query: no 500, and nothing half saved."""

import re
from itertools import cycle, islice
from unittest.mock import patch

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.http import QueryDict

from characters.models import Character
from combat.rules.placing import LayOut
from tests.guards.browsing import Form, Page, attempt, crawl, route_of
from tests.guards.routes import ACTION_ROUTES, ACTIONS, ROUTES, Rank, parameters, url_of
from tests.soaking import SOAKING, in_turn, length, some
from tests.table import browser

pytestmark = pytest.mark.soak

MISSING = object()
# PostgreSQL refuses these where SQLite takes them: too large, too long, or not its kind of text.
UNSTORABLE = [
    "a\0b",
    "9" * 30,
    "-1",
    "9" * 5000,
    "2147483648",
    "nan",
    "ﷺ" * 80,
    '{"a": [null, "\\ud800", "\\u0000"]}',
]
JUNK = [
    *UNSTORABLE,
    MISSING,
    "²",
    "",
    "٣",
    "1e999",
    "0",
    "\u202e\ufdfa\u0301𝕏\U0010ffff\uffff",
    "\u0301",
    "%(x)s %s {0} {{",
    "a\r\nb",
    ["1", "x"],
    "[" * 3000,
    "http://[",
    "1,5",
]
# A field gets this many by itself, taking turns through the list.
EACH = length(1, 3)
if connection.vendor == "postgresql":
    JUNK, EACH = UNSTORABLE, 1
# Junk in these would keep the rest of a form from being read at all.
ADDRESSING = re.compile(r"seq|fighter|foe|seen|.*_FORMS")
# No view reads these. Middleware does, alike for every form, so they have a test of their own.
TOKENS = ("csrfmiddlewaretoken", "submission")
PARAMETERS = ("page", "q", "kind", "before", "as", "fighter", "foe", "seq", "format", "next")
PARAMETERS += ("in", "name", "version", "encounter", "x", "y", "days", "preview")
PARAMETERS += ("character", "goods")
SHEET_ROUTES = ("new-character", "edit-character", "equip", "check", "heal")

# The fields of the actions that a script sends, or that the fight never comes to offer a GM.
UNLINKED = {
    "walk": {"x": "1", "y": "1", "others": "{ana}"},
    "move-place": {"old": "Crates", "x": "1", "y": "1"},
    "backdrop": {"picture": "", "width": "40"},
    "scale": {"metres": "20", "measured": "10"},
    "strike": {},
    "propose-stunt": {"words": "Swing from the lamp"},
    "drop-stunt": {},
    "aim": {"target": "{ogre}", "metres": "10"},
    "reload": {},
    "stand": {},
    "all-in": {"successes": "1"},
    "blow-dice": {"dice-location-{ana}-0": "1 1"},
    "mend-evasion": {"dice-evasion-{ana}": "0"},
    "initiative": {"foe": "{ogre}"},
}

in_one_system = pytest.mark.parametrize("system", ["megazoria"])


def spoiled(data, junk, turn):
    """Changes to a form's data: junk in all its fields, and this turn's share of other kinds."""
    fields = {
        re.sub(r"\d+|(?<=^skill-).*|(?<=^characteristic-).*", "", name): name for name in data
    }
    free = [name for name in data if not ADDRESSING.fullmatch(name)]
    if set(free) - set(TOKENS):
        # PostgreSQL, which no soak runs on, refuses both of the first two.
        first = JUNK[:2] if JUNK is UNSTORABLE else [JUNK[turn % 2]]
        together = length(first, JUNK if len(free) > 1 else JUNK[:EACH])
        yield from (dict.fromkeys(free, value) for value in together)
    for name in some((name for name in fields.values() if name not in TOKENS), 1):
        yield from ({name: value} for value in islice(junk, EACH))
    # Without its id, a view runs outside the middleware's transaction.
    others = [{}, {"submission": MISSING}] if "submission" in data else [{}]
    if free:
        others.append({name: SimpleUploadedFile("a.csv", b"\xff\0") for name in free})
    yield from in_turn(others, turn, len(others))


def unlinked(world, url, fields):
    ids = {"ana": world.id_of(world.ana), "ogre": world.id_of(world.ogre)}
    fields = {name.format(**ids): value.format(**ids) for name, value in fields.items()}
    return Form("post", url, True, {"seq": world.seat.seq, "fighter": ids["ana"]} | fields)


class Pest:
    """Sends junk as one person, to each kind of form once."""

    def __init__(self, user=None, *, on_board=False):
        self.client, self._on_board = browser(user), on_board
        self.tried, self.faults, self._junk = set(), [], cycle(JUNK)

    def roam(self, *start, **options):
        for page in crawl(self.client, *start, **options):
            for form in page.forms:
                self.pester(form)

    def pester(self, form):
        route, *chosen = route_of(form.url)
        kind = form.method, route, *(chosen if route != "new-character" else ())
        if kind in self.tried or (route in ACTION_ROUTES) != self._on_board:
            return
        self.tried.add(kind)
        if route == "new-campaign" and not SOAKING:
            del form.data["with_adventure"]
        for change in spoiled(form.data, self._junk, len(self.tried)):
            data = {
                name: each for name, each in (form.data | change).items() if each is not MISSING
            }
            try:
                attempt(self.client, form, data, then=self._follow)
            except Exception as error:
                self.faults.append(f"{form.url} with {change!s:.150}: {error!r:.150}")

    def actions_posted(self):
        return {kind[2] for kind in self.tried if kind[:2] == ("post", "act")}

    def _follow(self, response):
        """What was taken in must also be fit to show."""
        if response.has_header("Location"):
            assert self.client.get(response["Location"]).status_code < 500


def test_every_form_of_the_board_takes_junk(world):
    gm, board = Pest(world.gm, on_board=True), world.seat.url
    gm.roam(board, within=(f"{board}act/", f"{board}fighter/"))
    for moment in world.moments():
        # So that there is always something to take in.
        Character.objects.filter(pk=world.bea.pk).update(name=f"Bea {world.seat.seq}")
        untried = ACTIONS[world.campaign.system].keys() - gm.actions_posted()
        drawers = length([f"act/{name}/" for name in untried], ["act/"])
        within = tuple(board + each for each in (*drawers, "fighter/", "field/"))
        gm.roam(board, per_route=2, within=within)
        if moment == "evading":
            player = Pest(world.player, on_board=True)
            player.tried, player.faults = gm.tried, gm.faults
            player.roam(board, within=())
        if moment == "on a field":
            for name in UNLINKED.keys() & ACTIONS[world.campaign.system].keys():
                gm.pester(unlinked(world, url_of("act", world, name=name), UNLINKED[name]))

    assert not gm.faults, "\n".join(gm.faults)
    assert gm.actions_posted() == set(ACTIONS[world.campaign.system])


def test_every_form_of_a_sheet_takes_junk(world):
    gm, sheet = Pest(world.gm), world.ana.get_absolute_url()
    gm.tried |= {("post", name) for name in ("logout", "set_language")}
    gm.roam(sheet, url_of("new-character", world, kind="npc"), within=sheet)

    assert not gm.faults, "\n".join(gm.faults)
    assert {kind[1] for kind in gm.tried} >= set(SHEET_ROUTES)


@in_one_system
def test_every_other_form_takes_junk(world):
    gm, stranger = Pest(world.gm), Pest()
    gm.tried |= {("post", name) for name in SHEET_ROUTES}
    start = [url_of(name, world) for name in ROUTES if name not in ("join", "setup")]
    start += f"{world.planned.url}edit/", world.old_version, world.aftermath()
    start.insert(0, world.scene.get_absolute_url())
    start += world.last_step_of_a_hero, f"{url_of('shop', world)}?character={world.ana.pk}"
    # Someone hurt and out of the fight, so that the hub offers to heal the party.
    world.character("Cid", health={"wounds": [{"zone": "head", "severity": "light"}]})
    # So that the shop would pay something for Ana's.
    world.campaign.items.filter(key="knife").update(price=2)
    next(world.moments())
    world.seat.play(LayOut(10))
    gm.roam(*start, within=())
    gm.pester(unlinked(world, url_of("move", world), UNLINKED["walk"]))
    stranger.roam(
        *(url_of(name, world) for name, rank in ROUTES.items() if rank is Rank.ANYONE),
        within="/calculator/",
    )

    assert not (faults := gm.faults + stranger.faults), "\n".join(faults)
    taking_posts = {
        name for name in ROUTES if "POST" in gm.client.put(url_of(name, world)).get("Allow", "")
    }
    assert len(taking_posts) > 20
    assert taking_posts <= {kind[1] for kind in gm.tried | stranger.tried if kind[0] == "post"}


@pytest.mark.parametrize("name", TOKENS)
def test_the_tokens_of_a_form_take_junk(table, name):
    gm, guest = (browser(user, enforce_csrf_checks=True) for user in (table.gm, None))
    invite = table.campaign.invites.create().get_absolute_url()
    for client, url in (gm, f"{table.url}members/"), (guest, invite):
        form = next(form for form in Page(url, client.get(url)).forms if form.url == url)
        for value in (value for value in JUNK if value is not MISSING):
            response = attempt(client, form, form.data | {name: value})
            assert (response.status_code == 403) == (name == "csrfmiddlewaretoken"), value


def parameters_read(client, url, query):
    """The names that the route looks up in answering this query, which it must take."""
    get, getlist = QueryDict.__getitem__, QueryDict.getlist
    with (
        patch.object(QueryDict, "__getitem__", autospec=True, side_effect=get) as one,
        patch.object(QueryDict, "getlist", autospec=True, side_effect=getlist) as several,
    ):
        assert client.get(url, query).status_code < 500, (url, query)
    return {call.args[1] for call in one.call_args_list + several.call_args_list}


@in_one_system
def test_every_route_takes_junk_in_its_query(world):
    """In all the parameters at once, and then in each one that the route was seen to read."""
    next(world.moments())
    world.seat.play(LayOut(10))
    gm, tried, valid = browser(world.gm), set(), {"fighter": world.id_of(world.ana)}
    junk = cycle(value for value in JUNK if value is not MISSING)
    for name in ROUTES:
        url = url_of(name, world)
        read = parameters_read(gm, url, valid) if SOAKING else set()
        for value in islice(junk, EACH):
            read |= parameters_read(gm, url, dict.fromkeys(PARAMETERS, value))
        for parameter in some(sorted(read), 1):
            for value in islice(junk, EACH):
                response = gm.get(url, valid | {parameter: value})
                assert response.status_code < 500, (url, parameter, value)
        tried |= read

    assert tried >= {"page", "q", "as", "fighter", "x", "name", "version"}


@in_one_system
def test_every_route_takes_junk_in_its_path(world):
    gm = browser(world.gm)
    for name in (*ROUTES, "act", "odds"):
        for key in parameters(name):
            is_number = key.endswith(("_id", "seq", "position"))
            numbers = length([str(2**63)], ["7654321", str(2**63), "9" * 5000])
            for value in numbers if is_number else ["x" * 5000]:
                url = url_of(name, world, **{key: value})
                assert gm.get(url).status_code in (404, 405), url[:100]
                assert gm.post(url).status_code in (404, 405), url[:100]
    assert gm.get("/setup/%00%ff/").status_code == 404


@pytest.mark.parametrize("name", ["ﷺ" * 80, "ＭＡＲＴＡ"])
def test_a_name_is_checked_as_it_would_be_stored(table, name):
    password = "an unusual long phrase"
    data = {"username": name, "password1": password, "password2": password}
    response = browser().post(table.campaign.invites.create().get_absolute_url(), data)

    assert list(response.context["form"].errors) == ["username"]
