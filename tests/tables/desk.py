"""A GM at the admin, who fills in the forms that its pages really show."""

from html import unescape
from html.parser import HTMLParser
from io import BytesIO

import pytest
from django.urls import reverse
from django.utils import translation

from characters.access import Viewer
from characters.models import Campaign
from combat.campaign.game import game_of
from combat.systems import SYSTEMS
from combat.tables import spreadsheets
from combat.tables.admin.pages import list_url
from tests.soaking import length
from tests.table import browser

SPANISH_EXCEL = (
    "Armaduras de la campaña;;;\r\n;;;\r\nNOMBRE;Natural;Energética ;Mental\r\n"
    'Coraza de Íñigo;3,0;2;0\r\n"Peto ""Añil"", ligero"; 2;1;0\r\n;;;\r\nDiadema psíquica;0;0;7\r\n'
).encode("cp1252")
_FORMATS = [(system, *saved) for system in SYSTEMS for saved in (("csv", "es"), ("xlsx", "en"))]
# Each system in one format, and in a soak in both.
in_each_format = pytest.mark.parametrize(
    ("any_desk", "ending", "language"),
    [pytest.param(*each, marks=pytest.mark.soak) for each in length(_FORMATS[::3], _FORMATS)],
    indirect=["any_desk"],
)


class Controls(HTMLParser):
    """What a browser would send of the page's own POST form."""

    def __init__(self, html):
        super().__init__()
        self.values, self.inside, self.select, self.box = {}, False, None, None
        self.feed(html[html.index("<main") :])

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form":
            self.inside = attrs.get("method") == "post"
        elif tag == "select" and self.inside:
            self.select = attrs["name"]
        elif tag == "textarea" and self.inside:
            self.box = self.values[attrs["name"]] = [""]
        elif tag == "option" and ("selected" in attrs or self.select not in self.values):
            self.values[self.select] = [attrs["value"]]
        elif tag == "input" and self.inside and "name" in attrs:
            ticked = attrs["type"] == "checkbox"
            if "checked" in attrs or not ticked:
                value = attrs.get("value", "on" if ticked else "")
                self.values.setdefault(attrs["name"], []).append(value)

    def handle_data(self, data):
        if self.box:
            self.box[0] += data.removeprefix("\n")

    def handle_endtag(self, tag):
        self.box = None


def text(response):
    return unescape(response.text)


class Desk:
    def __init__(self, table):
        self.table = table
        self.client = browser(table.gm)
        self.url = reverse("gm:campaign", args=[table.campaign.slug])

    @property
    def campaign(self):
        return Campaign.objects.get(pk=self.table.campaign.pk)

    @property
    def game(self):
        return game_of(self.campaign)

    def item(self, key=None, **lookup):
        return self.game.items[self.campaign.items.get(**lookup or {"key": key}).pk]

    def list_url(self, table, page=""):
        return list_url(self.campaign, table).replace("?", f"{page}?")

    def item_url(self, key, page="change"):
        item = self.item(key)
        return reverse(f"gm:combat_{item._meta.model_name}_{page}", args=[item.pk])

    def page(self, url):
        response = self.client.get(url)
        assert response.status_code == 200
        return text(response)

    def form(self, url):
        return Controls(self.client.get(url).text).values

    def submit(self, url, changes=(), form=None):
        """A change to None unticks a box."""
        data = (form or self.form(url)) | dict(changes)
        sent = {name: value for name, value in data.items() if value is not None}
        return self.client.post(url, sent, follow=True)

    def edit_table(self, key, changes):
        return text(self.submit(f"{self.url}tables/{key}/", changes))

    def open(self, table):
        return spreadsheets.open_table(Viewer(self.campaign, is_gm=True), table)

    def preview(self, table, content):
        importing = spreadsheets.Import(self.open(table))
        importing.check(BytesIO(content.encode() if isinstance(content, str) else content))
        return importing

    def load(self, table, content):
        importing = self.preview(table, content)
        importing.save()
        return importing

    def export(self, table, ending="csv", language="en"):
        # A request leaves its language active.
        with translation.override("en"):
            url = f"{self.url}{table}.{ending}"
            return self.client.get(url, headers={"Accept-Language": language}).content
