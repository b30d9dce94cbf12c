"""The rules of experience and of the shop in our own words, for every system's reference."""

from django.utils.translation import gettext_lazy as _

from combat.campaign.systems import TableSpec, Topic
from combat.lib.text import Text
from combat.rules.steps import Origin

SHARED = (
    _(
        "The GM awards experience when a session ends. What it buys must fit what the character "
        "lived through, and the GM may refuse."
    ),
    _("There is no cap, but each step costs more than the last."),
)
FIGURES = _("A raise costs its new level times the figure in the table. The figures are ours.")
_TRADE = _("The GM opens the shop and chooses what it sells. It buys things for half their price.")
_PRICES = _("Halves round down. The stock's prices are ours, and the GM can change them.")
SHOP = Topic("shop", _("Shop"), [(Origin.HOUSE, _TRADE), (Origin.HOUSE, _PRICES)])


def table(**labels: Text) -> TableSpec:
    note = _("Experience for each point of the new level.")
    labels = {"characteristic": _("A characteristic"), **labels}
    return TableSpec(_("Cost of a raise"), Origin.HOUSE, note, labels)


def topic(origin: Origin, own: Text) -> Topic:
    """The section on experience. `origin` is that of the shared rules and of the system's `own`."""
    rules = [*((origin, rule) for rule in (*SHARED, own)), (Origin.HOUSE, FIGURES)]
    return Topic("experience", _("Experience"), rules, ["experience"])
