"""A running site at some commit, set up through public commands and names alone.

Its campaigns are archives that version 1.1.0 exported, so every later commit plays the same ones.
"""

import json
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from tests.benchmarks.client import Client
from tests.site.harness import ROOT, temporary_site

SYSTEMS = ("3d6", "megazoria")
CAMPAIGNS = Path(__file__).parent / "campaigns"
SEAT_EVERYONE = """
import json
from uuid import uuid4
from django.core.management import call_command
from django.test import Client
from characters.models import Campaign, Membership, User

def signed_in():
    user, client = User.objects.create_user(uuid4().hex), Client()
    client.force_login(user)
    return user, client.cookies["sessionid"].value

def seat(archive):
    gm, session = signed_in()
    call_command("import_campaign", archive, gm=gm.username)
    campaign, sessions = Campaign.objects.get(memberships__user=gm), [session]
    for character in campaign.characters.filter(kind="player")[:9]:
        character.owner, session = signed_in()
        Membership.objects.create(campaign=campaign, user=character.owner)
        character.save()
        sessions.append(session)
    boards = {each.name: each.get_absolute_url() for each in campaign.encounters.all()}
    sheet = campaign.characters.first().get_absolute_url()
    print("SEATED", json.dumps([campaign.get_absolute_url(), sheet, boards, sessions]))
"""


class Table:
    """An imported campaign. Its first session is the GM's, and the others are its players'."""

    def __init__(self, url, hub, sheet, boards, sessions):
        self.url, self.hub, self.sheet, self.boards = url, hub, sheet, boards
        self.gm, *self.players = [Client(url, session) for session in sessions]


class Version:
    def __init__(self, site, server):
        self.site, self.server = site, server

    @classmethod
    @contextmanager
    def running(cls, folder, command):
        with temporary_site(folder) as site:
            site.command, site.forks = command, False
            with site.serve() as server:
                yield cls(site, server)

    def tables(self, *names):
        """Import these archives, and give each a GM and a player for each hero, up to nine."""
        archives = [str(CAMPAIGNS / f"{name}.megazoria") for name in names]
        script = f"{SEAT_EVERYONE}\nfor each in {archives!r}: seat(each)"
        output = self.site.python(f"exec({script!r}, {{}})")
        seated = re.findall(r"^SEATED (.*)", output, re.MULTILINE)
        return [Table(self.server.url, *json.loads(line)) for line in seated]


def installed(commit):
    """Install a commit under `.bench/`, once, and return the command that manages it."""
    full = subprocess.check_output(["git", "rev-parse", commit], cwd=ROOT, text=True).strip()
    folder = ROOT / ".bench" / full
    if not folder.exists():
        subprocess.run(["git", "clone", "--quiet", "--no-checkout", ROOT, folder], check=True)
        subprocess.run(["git", "checkout", "--quiet", "--detach", full], cwd=folder, check=True)
    make = ["make", "--silent", f"PYTHON={Path(sys.executable).resolve()}", "VENV=.venv"]
    targets = [".venv/installed", "megazoria/locale/es/LC_MESSAGES/django.mo"]
    subprocess.run([*make, *targets], cwd=folder, check=True)
    return str(folder / ".venv" / "bin" / "python"), str(folder / "manage.py")


def in_turns(subjects, measure, times):
    """The median of what `measure` yields for each subject. A busy machine slows them alike."""
    figures = [[] for _ in subjects]
    for _ in range(times):
        for subject, own in zip(subjects, figures, strict=True):
            own.extend(measure(subject))
    return [median(own) for own in figures]
