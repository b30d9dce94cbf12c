"""The messages about the field, which every system shares."""

from django.utils.translation import gettext_lazy as _

from combat.campaign.messages import Message

EVENTS = {
    "walks": Message(_("%(fighter)s moves %(metres)s m."), topic="field"),
    "runs": Message(_("%(fighter)s runs %(metres)s m."), topic="field"),
    "walks.towards": Message(_("%(fighter)s moves %(metres)s m towards %(foe)s."), topic="field"),
    "runs.towards": Message(_("%(fighter)s runs %(metres)s m towards %(foe)s."), topic="field"),
    "within_reach": Message(
        _("The GM rules that %(foe)s is within reach of %(fighter)s."), topic="field", tone="quiet"
    ),
    "put": Message(_("%(fighter)s is moved %(metres)s m."), tone="quiet"),
    "put.on": Message(_("%(fighter)s is put on the field."), tone="quiet"),
    "put.off": Message(_("%(fighter)s is taken off the field."), tone="quiet"),
    "field.laid_out": Message(_("The sides face each other, %(metres)s m apart."), tone="quiet"),
    "field.removed": Message(_("The field is put away."), tone="quiet"),
    "field.picture": Message(_("The field's picture is changed."), tone="quiet"),
    "field.rescaled": Message(_("The field's scale is changed."), tone="quiet"),
    "place.set": Message(_("“%(name)s” is marked on the field."), tone="quiet"),
    "place.removed": Message(_("“%(name)s” is taken off the field."), tone="quiet"),
}
EVENTS |= {
    f"{key}.secret": Message(EVENTS[key].text, tone="quiet", secret=True)
    for key in ("place.set", "place.removed")
}

REFUSALS = {
    "field.none": _("This encounter has no field."),
    "field.out_of_bounds": _(
        "At that scale something would be under 0.1 m, or over %(limit)s m from the centre."
    ),
    "place.unknown": _("That place is no longer on the field."),
    "place.too_many": _("A field takes up to %(limit)s places."),
    "place.in_use": _("Another place already has that name."),
    "move.not_placed": _("%(fighter)s isn't on the field yet. The GM can put them on it."),
    "move.too_far": _("That is %(metres)s m, and %(fighter)s can run at most %(most)s m a round."),
    "move.out": _("%(fighter)s is out of the fight."),
    "move.not_now": _("Moves are made while everyone declares, before the rolls."),
    "move.engaged": _("%(fighter)s is engaged, and can leave only by spending a success."),
    "move.held": _("%(fighter)s can't move."),
}

MESSAGES = EVENTS | {key: Message(text) for key, text in REFUSALS.items()}
