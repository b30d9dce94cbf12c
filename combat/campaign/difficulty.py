"""Steps, cues and verdicts in words, for every system."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy, pgettext_lazy

from combat.campaign.messages import Message
from combat.campaign.systems import Topic
from combat.lib.text import Text
from combat.odds.verdicts import Verdict
from combat.rules.steps import Origin

TOPIC = "difficulty"
VERDICTS: dict[Verdict, Text] = {
    Verdict.EASY: pgettext_lazy("verdict", "Easy"),
    Verdict.FAIR: pgettext_lazy("verdict", "Fair"),
    Verdict.DANGEROUS: pgettext_lazy("verdict", "Dangerous"),
    Verdict.DESPERATE: pgettext_lazy("verdict", "Desperate"),
    Verdict.HOPELESS: pgettext_lazy("verdict", "Hopeless"),
}

_FOR_GMS = {
    "step.tougher": ngettext_lazy(
        "%(fighter)s is %(count)s step tougher.", "%(fighter)s is %(count)s steps tougher.", "count"
    ),
    "step.weaker": ngettext_lazy(
        "%(fighter)s is %(count)s step weaker.", "%(fighter)s is %(count)s steps weaker.", "count"
    ),
    "step.none": _("%(fighter)s is as written on their sheet."),
    "cue.strikes": _("%(fighter)s will strike in round %(round)s."),
    "cue.arrives": _("%(fighter)s will arrive in round %(round)s."),
    "cue.none": _("%(fighter)s will wait for the GM."),
    "surprise.set": _("A side will be taken by surprise."),
    "surprise.none": _("Nobody will be taken by surprise."),
}
MESSAGES = {
    **{
        key: Message(text, tone="quiet", topic=TOPIC, secret=True) for key, text in _FOR_GMS.items()
    },
    "step.range": Message(_("A fighter can be at most %(limit)s steps tougher or weaker.")),
    "step.too_hurt": Message(_("%(fighter)s is too badly hurt for that step.")),
    "cue.range": Message(_("Choose a round from %(low)s to %(high)s.")),
}


def topic(step: Text) -> Topic:
    """The section on how hard a fight is, with what a step does in a system."""
    rules = (
        _(
            "A fight is Easy if the party wins 95 times in 100 or more, Fair from 80, Dangerous "
            "from 55, Desperate from 25, and otherwise Hopeless."
        ),
        _(
            "For one encounter, a foe can be up to three steps tougher or weaker. Their sheet "
            "doesn't change."
        ),
        step,
        _(
            "A lurker can be set to strike or arrive as a given round begins. If the fight is "
            "decided sooner, they come at once."
        ),
    )
    return Topic(TOPIC, _("How hard a fight is"), [(Origin.HOUSE, rule) for rule in rules])
