"""Surprise, deeds and stunts in words, for every system."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from combat.campaign.messages import Message
from combat.campaign.systems import TableSpec, Topic
from combat.lib.text import Text
from combat.rules.deeds import Deed
from combat.rules.steps import Origin

TOPIC = "something-else"

DEEDS: dict[Deed, Text] = {
    Deed.BREAK_FREE: _("Break free from"),
    Deed.LET_GO: _("Let go of"),
    Deed.FIRST_AID: _("First aid"),
    Deed.HELP: _("Help a friend"),
    Deed.GRAB: _("Grab"),
    Deed.KNOCK_DOWN: _("Knock down"),
}
# The tags on a fighter's row, by the field of the fighter that each stands for.
TERMS: dict[str, Text] = {
    "surprised": _("surprised"),
    "helpers": _("helped"),
    "grabbing": _("holding a foe"),
}

_EVENTS = {
    "helps": _("%(fighter)s helps %(other)s."),
    "grab.done": _("%(fighter)s grabs %(other)s."),
    "grab.failed": _("%(fighter)s fails to grab %(other)s."),
    "knock_down.done": _("%(fighter)s knocks %(other)s down."),
    "knock_down.failed": _("%(fighter)s fails to knock %(other)s down."),
    "knock_down.margin": _("Knocking down takes a margin of %(margin)s"),
    "break_free.done": _("%(fighter)s breaks free from %(other)s."),
    "break_free.failed": _("%(fighter)s fails to break free from %(other)s."),
    "hold.strength": _("%(fighter)s: %(roll)s + strength %(strength)s = %(total)s"),
    "lets_go": _("%(fighter)s lets go of %(other)s."),
    "aid.given": _("%(fighter)s gives %(other)s first aid."),
    "aid.failed": _("%(fighter)s tries first aid on %(other)s, in vain."),
    "aid.stabilised": _("%(other)s is no longer dying."),
    "aid.stun": _("%(fighter)s: stun %(old)s → %(stun)s."),
    "aid.needs": ngettext_lazy(
        "First aid needs %(count)s success at %(face)s+",
        "First aid needs %(count)s successes at %(face)s+",
        "count",
    ),
    "stunt.proposed": _("%(fighter)s wants to try: “%(words)s”"),
    "stunt.dropped": _("%(fighter)s doesn't get to try: “%(words)s”"),
    "stunt.tried": _("%(fighter)s tries: “%(words)s”"),
    "stunt.failed": _("%(fighter)s’s stunt fails."),
    "stunt.worked": _("%(fighter)s’s stunt works."),
    "stunt.outcome": _("%(fighter)s’s stunt works: %(words)s"),
}
_REFUSALS = {
    "deed.unable": _("%(fighter)s can't do that now."),
    "deed.gone": _("%(other)s is no longer in the fight."),
    "deed.too_far": _("%(other)s is more than a walk away from %(fighter)s."),
    "deed.too_big": _("%(other)s is too big to grab or knock down."),
    "deed.domination": _("That takes winning the exchange: it is a way to spend successes."),
    "help.no_friend": _("Only a friend can be helped."),
    "help.enough": _("%(other)s already has all the help that counts."),
    "aid.once": _("%(other)s has already had first aid in this fight."),
    "aid.tried": _("%(fighter)s has already done what they could for %(other)s."),
    "aid.needless": _("First aid would do nothing for %(other)s."),
    "aid.engaged": _("%(fighter)s is engaged, and can't give first aid."),
    "hold.none": _("There is no such hold."),
    "hold.hands_full": _("%(fighter)s is already holding someone."),
    "hold.already": _("%(other)s is already held."),
    "down.already": _("%(other)s is already down."),
    "spend.grab_distance": _("A grab needs grapple distance. Close in first."),
    "stunt.cover_is_a_place": _(
        "On the field, %(fighter)s has the cover of where they stand. Move them, or edit the place."
    ),
}
MESSAGES = {
    "surprised": Message(_("%(fighter)s is taken by surprise."), topic="surprise"),
    **{key: Message(text, topic=TOPIC) for key, text in _EVENTS.items()},
    **{key: Message(text) for key, text in _REFUSALS.items()},
}


def surprise_table(**labels: Text) -> TableSpec:
    return TableSpec(_("Surprise"), Origin.HOUSE, labels=labels)


def deeds_table(**own: Text) -> TableSpec:
    labels = {"helpers": _("The most helpers that count"), **own}
    return TableSpec(_("Something else"), Origin.HOUSE, labels=labels)


def surprise_topic(effect: Text) -> Topic:
    when = _(
        "A fighter is surprised by the first attack of a foe who strikes from hiding. The GM can "
        "also begin a fight with a side surprised, by everyone, for the first round. That side "
        "then neither moves nor attacks."
    )
    rules = [(Origin.HOUSE, rule) for rule in (when, effect)]
    return Topic("surprise", _("Surprise"), rules, ["surprise"])


def deeds_topic(*own: Text) -> Topic:
    """The section on deeds and stunts, which begins with a system's own rules for them."""
    rules = (
        *own,
        _(
            "On a field, the other person must be within a walk and 3 m. Whoever holds a foe can't "
            "move, and the hold ends when they let go, or either of the two is out."
        ),
        _(
            "First aid can't be given by someone engaged. It ends Bleeding and Burning, stabilises "
            "the dying, removes no wound, and works once on a patient in each fight. Once only one "
            "side stands, everyone can try it once on each patient, from any distance."
        ),
        _(
            "A stunt is anything else, in the player's words. The GM chooses the check, if any, "
            "whom it affects, and what success does: harm, a condition, a move, or cover."
        ),
    )
    return Topic(TOPIC, _("Something else"), [(Origin.HOUSE, rule) for rule in rules], ["deeds"])
