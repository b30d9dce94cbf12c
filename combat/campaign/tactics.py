"""Tactics and breaking points in words, for every system."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from combat.campaign.messages import Message
from combat.campaign.systems import TableSpec, Topic
from combat.lib.text import Text
from combat.rules.steps import Origin
from combat.rules.tactics import BreakingPoint, Tactic

TACTICS: dict[Tactic, Text] = {
    Tactic.PLAIN: pgettext_lazy("tactic", "Plain"),
    Tactic.DEADLY: pgettext_lazy("tactic", "Deadly"),
    Tactic.SUBDUE: pgettext_lazy("tactic", "Subdue"),
    Tactic.SKIRMISH: pgettext_lazy("tactic", "Skirmish"),
}
BREAKING_POINTS: dict[BreakingPoint, Text] = {
    BreakingPoint.NEVER: _("Never flees"),
    BreakingPoint.BADLY_WOUNDED: _("Flees when badly wounded"),
    BreakingPoint.HALF_DOWN: _("Flees when half the side is down"),
}
TACTIC_HELP = _(
    "How Auto and the forecast choose. Plain hits hard, Deadly plays the odds, Subdue spares "
    "lives, and Skirmish shoots from cover."
)

TERMS: dict[str, Text] = {
    "tactic": _("tactic"),
    "breaking_point": _("breaking point"),
    "speed": _("speed"),
    **{each.term.key: name for each, name in TACTICS.items()},
    **{each.term.key: name for each, name in BREAKING_POINTS.items()},
}
MESSAGES = {
    "tactic.set": Message(
        _("Tactic of %(fighter)s: %(tactic)s. %(breaks)s."),
        tone="quiet",
        topic="tactics",
        secret=True,
    )
}


def table(**own: Text) -> TableSpec:
    """The table of thresholds, with the labels of a system's own."""
    labels = {"side_down": _("“Half the side is down” at this percentage"), **own}
    return TableSpec(_("Tactics"), Origin.HOUSE, labels=labels)


def topic(*own: Text) -> Topic:
    """The section on tactics, with what a system's own do in the middle."""
    rules = (
        _(
            "A tactic is how Auto, Play NPCs, the prefilled forms and the forecast choose for a "
            "fighter. It is set on the sheet, and the GM can change it for one encounter. No "
            "tactic picks a hidden foe while there is another."
        ),
        *own,
        _(
            "Skirmish picks the nearest foe. On a field, with a weapon to shoot in hand, it first "
            "walks into cover, or away from a foe who is near. Otherwise it fights as Deadly does."
        ),
        _(
            "An NPC may have a breaking point: being badly wounded, or half their side being down "
            "or gone. Then the board proposes that they flee, and Auto does so if they can move."
        ),
    )
    return Topic("tactics", _("Tactics"), [(Origin.HOUSE, rule) for rule in rules], ["tactics"])
