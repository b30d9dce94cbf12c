"""The rules of the field in our own words, for every system's reference."""

from django.utils.translation import gettext_lazy as _

from combat.campaign.systems import Topic
from combat.lib.text import Text
from combat.rules.steps import Origin

SHARED = (
    _(
        "An encounter may have a field: a plan in metres, with no grid. Distance is the straight "
        "line between two fighters. Someone who isn't on it is measured by typing."
    ),
    _(
        "Whoever is in a place has its cover against anyone outside it. Where places overlap, the "
        "best cover counts."
    ),
    _(
        "A fighter moves up to their speed and still acts, or twice that and does nothing else. "
        "A person's speed is 6 m."
    ),
    _(
        "Melee needs the two within 3 m. Attacking someone farther away first moves the attacker "
        "towards them, and strikes only if a walk reaches."
    ),
    _(
        "The GM may put anyone anywhere at any time. For one attack, they may overrule a measured "
        "distance or cover, or rule that a foe is within reach."
    ),
)


def topic(*own: Text) -> Topic:
    """The field's section, with a system's own house rules after the shared ones."""
    return Topic("field", _("The field"), [(Origin.HOUSE, rule) for rule in (*SHARED, *own)])
