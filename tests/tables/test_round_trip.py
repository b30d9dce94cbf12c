"""An export imported into another campaign gives back every field of every table."""

from itertools import product
from random import Random

import pytest
from django import forms
from django.forms.models import model_to_dict

from characters.access import Viewer
from characters.models import Character
from combat.inventory.operations import packs
from combat.models import Armour, Item
from combat.systems import SYSTEMS
from combat.web.rows import RowsField
from tests.soaking import length
from tests.table import Table
from tests.tables.desk import Desk

PIECES = [
    *"aÑ7 ,;|\t\n\r\"'=+-@_\\\x07\x1a\x1f\x85\xa0\u0301\u200b\u2028\ufeff\ufffe\uffff€😀",
    *("None", "name", "Total", "_x000A_", "x005F_", "#N/A", "1.000", "Espada", "No armour"),
]
FORMATS = [("csv", "es"), ("csv", "en"), ("xlsx", "en")]


def odd_text(chance):
    return "".join(chance.choices(PIECES, k=chance.randint(1, 4)))


def typed(chance, fields, prefix=""):
    """Something for each of a form's fields, whichever those are."""
    data = {}
    for name, field in fields.items():
        choices = [
            value for value, _ in forms.Select(choices=getattr(field, "choices", ())).choices
        ]
        match field:
            case RowsField():
                for index in range(chance.randint(0, 2)):
                    data |= typed(chance, field.columns, f"{name}-{index}-")
            case forms.MultipleChoiceField():
                data[name] = chance.sample(choices, chance.randint(0, min(3, len(choices))))
            case forms.ChoiceField():
                data[prefix + name] = chance.choice(choices)
            case forms.BooleanField():
                data[prefix + name] = chance.random() < 0.5
            case forms.IntegerField():
                data[prefix + name] = chance.randint(1, 6)
            case _ if name == "faces":
                data[name] = chance.choice(["1-6 blunt 2", "1-2 slash 0; 3-6 puncture 4"])
            case _:
                data[prefix + name] = odd_text(chance)
    return data


def fill(desk, chance):
    """Add items and characters through the forms, which refuse some."""
    campaign, system = desk.campaign, desk.game.system
    for form_class in system.item_forms.values():
        form_class = form_class.for_campaign(campaign, desk.game)
        for _ in range(length(8, 25)):
            form = form_class(typed(chance, form_class().fields))
            if form.is_valid():
                form.save()
    viewer, game = Viewer(desk.campaign, is_gm=True), desk.game
    for kind in Character.Kind.values * length(4, 10):
        character = Character(campaign=campaign, kind=kind)
        data = typed(chance, system.sheet_form(None, viewer, game, character).fields)
        form = system.sheet_form(data | {"owner_id": ""}, viewer, game, character)
        if form.is_valid():
            form.save()
            # Any weapon may be the one in hand.
            weapons = [row for row in character.carried.all() if not row.equipped]
            if weapons and chance.random() < 0.7:
                packs.use(campaign, "gm", character, chance.choice(weapons).item.key)


def stored(desk):
    """What the database holds, with no ids, and read without the spreadsheets' own code."""
    ids = ["id", "item_ptr", "campaign"]
    items = {item.name: model_to_dict(item, exclude=ids) for item in desk.game.items.values()}
    characters = {
        (each.kind, each.name): (
            model_to_dict(each, exclude=ids),
            # Only the order of what is worn has a meaning.
            [row.item.name for row in each.carried.all() if row.equipped],
            {row.item.name for row in each.carried.all()},
        )
        for each in desk.campaign.characters.prefetch_related("carried__item")
    }
    return items, characters


@pytest.mark.soak
@pytest.mark.django_db
@pytest.mark.parametrize(
    ("system", "seed"),
    length([("3d6", 0), ("megazoria", 2)], list(product(SYSTEMS, range(len(FORMATS))))),
)
def test_whatever_the_forms_accept_comes_back(system, seed):
    desk = Desk(Table(system))
    fill(desk, Random(seed))
    twin = Desk(Table(system, slug="twin"))
    Item.objects.filter(campaign=twin.campaign).delete()
    for table in (*desk.game.system.items, "characters"):
        content = desk.export(table, *FORMATS[seed])
        again = desk.preview(table, content)
        assert (again.changes, again.warnings) == ([], [])
        twin.load(table, content)
    items, characters = stored(desk)
    assert len(characters) > length(3, 10)
    assert stored(twin) == (items, characters)


@pytest.mark.parametrize("ending", ["csv", "xlsx"])
def test_a_stored_name_that_the_forms_would_refuse_or_tidy_still_goes_out_and_in(desk, ending):
    for name in ("\u200b", "Cap\u200b", "Cap", "Two  spaces", "Two\nlines"):
        Armour.objects.create(campaign=desk.campaign, name=name, key=ascii(name))
        desk.table.character(name)
    for table in ("armours", "characters"):
        assert not desk.preview(table, desk.export(table, ending)).changes
