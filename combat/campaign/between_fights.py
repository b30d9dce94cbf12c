"""The wording that every system shares for what happens between fights: days, checks and dice."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from combat.campaign.messages import Message
from combat.campaign.systems import TableSpec, Topic
from combat.lib.text import Text
from combat.rules.steps import Origin

TERMS: dict[str, Text] = {
    "regimen.rest": _("resting"),
    "regimen.rest_with_care": _("resting, with care"),
    "regimen.travel": _("travelling"),
    "regimen.travel_with_care": _("travelling, with care"),
}


def about_recovery(texts: dict[str, Text]) -> dict[str, Message]:
    return {key: Message(text, topic="recovery") for key, text in texts.items()}


MESSAGES = about_recovery(
    {
        "days.spent": ngettext_lazy(
            "%(fighter)s spends %(count)s day %(how)s.",
            "%(fighter)s spends %(count)s days %(how)s.",
            "count",
        ),
        "days.stabilised": _("%(fighter)s is no longer dying."),
        "days.dying": _("The dying don't recover until the GM stabilises them."),
        "days.travelling": _("A day of travel counts as %(percent)s%% of a day of rest."),
        "days.condition_left": ngettext_lazy(
            "“%(name)s” lasts %(count)s more day.", "“%(name)s” lasts %(count)s more days.", "count"
        ),
        "days.condition_over": _("“%(name)s” runs out."),
        "days.undone": ngettext_lazy(
            "%(count)s day is taken back, and the health of %(fighter)s is as it was.",
            "%(count)s days are taken back, and the health of %(fighter)s is as it was.",
            "count",
        ),
    }
) | {
    key: Message(text)
    for key, text in {
        "days.full": _("Days can be let pass up to %(limit)s times in a campaign."),
        "days.crowded": _(
            "More than %(limit)s characters are hurt. Archive or heal some of them first."
        ),
        "checks.crowded": _(
            "%(limit)s checks are already waiting. Roll one, or stop waiting for it, first."
        ),
        "formula.unreadable": _("Type dice such as 2d6+1, d20 or 3d6-1d4."),
        "formula.limits": _(
            "A roll takes 1 to %(dice)s dice of 2 to %(sides)s sides, plus or minus up to "
            "%(bonus)s."
        ),
    }.items()
}

_SHARED = (
    _(
        "When the GM lets days pass, everyone chosen recovers and lasting conditions run out. "
        "Travelling counts for part of a day, and what is left over is kept for the next."
    ),
    _("The dying don't recover until the GM stabilises them."),
)


def recovery_table(**own: Text) -> TableSpec:
    labels = {"travelling": _("Percentage of a day of rest that a day of travel counts"), **own}
    return TableSpec(_("Recovery"), Origin.HOUSE, labels=labels)


def recovery_topic(*own: Text) -> Topic:
    """The section on recovery, with a system's own house rules after the shared ones."""
    rules = [(Origin.HOUSE, rule) for rule in (*_SHARED, *own)]
    return Topic("recovery", _("Time and recovery"), rules, ["recovery"])
