"""Every box for a number reads it one way, which is that of `combat.web.numbers`."""

import re
from pathlib import Path

import pytest
from django import forms
from django.urls import reverse

from combat.web import numbers
from tests.table import Table
from tests.tables.desk import Desk

ROOT = Path(numbers.__file__).parents[2]
DJANGOS_OWN = r"\b((Integer|Float|Decimal)Field|NumberInput)\b"


def files_with(pattern, *globs):
    paths = (path for glob in globs for path in ROOT.glob(glob))
    return {path for path in paths if re.search(pattern, path.read_text("utf-8"))}


def test_no_form_declares_one_of_djangos_number_fields():
    pattern = rf"(forms\.|from django\.forms\S* import .*){DJANGOS_OWN}"
    packages = (f"{name}/**/*.py" for name in ("characters", "combat", "megazoria"))
    assert files_with(pattern, *packages) == {Path(numbers.__file__)}


def test_no_template_has_a_browsers_number_box():
    assert not files_with(r"""type=["']?number""", "templates/**/*.*", "static/css/*.css")


@pytest.mark.parametrize("system", ["3d6", "megazoria"])
def test_the_forms_made_from_models_use_our_fields(db, system):
    desk = Desk(Table(system=system))
    found = [
        desk.client.get(reverse("campaign-settings", args=[desk.campaign.slug])).context["form"]
    ]
    for table, items in desk.game.system.items.items():
        first = items.filter(campaign=desk.campaign).first()
        found.append(desk.client.get(desk.list_url(table)).context["cl"].formset[0])
        for url in desk.list_url(table, "add/"), desk.item_url(first.key):
            found.append(desk.client.get(url).context["adminform"].form)
    fields = [each for form in found for each in form.fields.values()]
    kinds = {type(each) for each in fields if isinstance(each, forms.IntegerField)}
    assert kinds == {numbers.WholeNumberField, numbers.PriceField}


@pytest.mark.parametrize(
    ("field", "keypad"),
    [
        (numbers.WholeNumberField(min_value=0), "numeric"),
        (numbers.DecimalNumberField(min_value=0.1), "decimal"),
        (numbers.WholeNumberField(min_value=-5), None),
        (numbers.DecimalNumberField(), None),
    ],
)
def test_a_box_that_takes_a_minus_asks_for_no_keypad(field, keypad):
    assert field.widget.attrs.get("inputmode") == keypad
