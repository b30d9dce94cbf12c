"""A campaign and the people around it, for tests that need the database."""

import re

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.db import connection
from django.test import Client
from django.utils import timezone

from characters.access import Viewer, everyone_in
from characters.models import Campaign, Membership, User
from combat import operations
from combat.encounters.fight import Fight
from combat.encounters.visibility import VisibleFight
from combat.models import Encounter
from combat.rules.staging import Begin
from tests.builder import CampaignBuilder, enlist
from tests.building import built_once

PASSWORD = "a long enough secret"
HEAD = """
    SELECT entry.* FROM combat_entry entry JOIN combat_encounter encounter
    ON entry.encounter_id = encounter.id AND entry.seq = encounter.seq WHERE encounter.id = %s
"""


def account(name):
    return User.objects.filter(username=name).first() or User.objects.create_user(
        name, password=PASSWORD
    )


def session_key(user):
    """Signs them in. `force_login` would take as long as most requests."""
    session = SessionStore()
    session[auth.SESSION_KEY] = str(user.pk)
    session[auth.BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[0]
    session[auth.HASH_SESSION_KEY] = user.get_session_auth_hash()
    session["renewed"] = timezone.now().toordinal()
    session.create()
    return session.session_key


def browser(user=None, **options):
    client = Client(**options)
    if user:
        client.cookies[settings.SESSION_COOKIE_NAME] = session_key(user)
    return client


def client_for(user):
    """Signed in, and asking as htmx does."""
    return browser(user, headers={"HX-Request": "true"})


@built_once
def _campaign_with_people(system, slug, gm):
    player, teammate, outsider = map(account, ("pau", "teo", "olga"))
    builder = CampaignBuilder(account(gm), player, system=system, slug=slug, name=slug.title())
    Membership.objects.create(campaign=builder.campaign, user=teammate)
    return builder, player, teammate, outsider


class Table(CampaignBuilder):
    def __init__(self, system="3d6", slug="saga", gm="marta"):
        builder, self.player, self.teammate, self.outsider = _campaign_with_people(system, slug, gm)
        vars(self).update(vars(builder))
        self.url = self.campaign.get_absolute_url()

    def character(self, name, equipped=(), spare=(), **fields):
        return super().character(name, equipped, spare, **fields)

    def prepared(self, first, second, copies=1, name="Ambush"):
        joining = enlist(*first, side=0), enlist(*second, side=1, copies=copies)
        return Seat(self, self.encounter(name, ("Heroes", "Villains"), *joining))

    def running(self, first, second, copies=1, name="Ambush"):
        seat = self.prepared(first, second, copies, name)
        seat.play(Begin())
        return seat


class Seat:
    """One encounter, always read afresh from the database."""

    def __init__(self, table, fight):
        self.table = table
        self.id = fight.encounter.pk
        self.url = fight.encounter.get_absolute_url()
        self._read = None, None

    @property
    def fight(self):
        return Fight.load_all(Campaign.objects.get(pk=self.table.campaign.pk), [self.id])[0]

    @property
    def seq(self):
        return Encounter.objects.values_list("seq", flat=True).get(pk=self.id)

    @property
    def scene(self):
        """It is decoded again only if its row has changed, since tests ask for it constantly."""
        with connection.cursor() as cursor:
            cursor.execute(HEAD, [self.id])
            row = repr(cursor.fetchone())
        if row != self._read[0]:
            self._read = row, self.fight.scene
        return self._read[1]

    def _as_a_view_reads_it(self):
        return Fight.load(Campaign.objects.get(pk=self.table.campaign.pk), self.id)

    def seq_for(self, user):
        """The `seq` that this user's board carries."""
        if user == self.table.gm:
            return self.seq
        fight = self._as_a_view_reads_it()
        return VisibleFight(
            fight, everyone_in(fight.campaign).get(user.pk, Viewer(fight.campaign))
        ).seq

    def __getitem__(self, name):
        """The fighter of that name."""
        return next(each for each in self.scene.state.fighters if each.name == name)

    def play(self, action, **typed):
        fight = self._as_a_view_reads_it()
        return operations.play(fight, fight.seq, self.table.gm.username, action, typed)

    def post(self, path, user=None, **data):
        """Post to a route under the board, as the GM and with the present `seq` by default."""
        user = user or self.table.gm
        return client_for(user).post(f"{self.url}{path}/", {"seq": self.seq_for(user), **data})

    def page(self, user=None, path=""):
        response = client_for(user or self.table.gm).get(self.url + path)
        assert response.status_code == 200
        return response.text

    def opened(self, user=None):
        """The board, followed by the arithmetic that each moment of its story opens on."""
        page = self.page(user)
        addresses = re.findall(r'data-from="([^"]+)"', page)
        return page + "".join(self.page(user, each.removeprefix(self.url)) for each in addresses)

    def log(self, user=None):
        return self.page(user, "log/")
