"""The messages and terms that every system shares. Each system adds its own."""

from dataclasses import KW_ONLY, dataclass

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy, pgettext_lazy

from combat.lib.text import Text
from combat.rules.cover import Cover
from combat.rules.steps import Origin


@dataclass(frozen=True)
class Message:
    """The wording of a step. Stored logs refer to it by key, so a released key stays for good."""

    text: Text
    # A headline's wording for viewers who may not know the statistics behind it.
    brief: Text | None = None
    keywords: KW_ONLY
    # Keys of other messages, for a viewer who knows the step's `target` but not who acted:
    # `felt` if they see that fighter, and `unseen` if that fighter is hidden.
    felt: str = ""
    unseen: str = ""
    # The `Topic.anchor` that explains it.
    topic: str = ""
    # How a headline is styled: "good", "bad", "quiet" or "round".
    tone: str = ""
    # The arguments that are written with their sign.
    signed: tuple[str, ...] = ()
    # For a headline: whether it is for GMs only.
    secret: bool = False


ORIGINS: dict[Origin, Text] = {
    Origin.TEXT: _("Text"),
    Origin.COMPANION: _("Another chapter"),
    Origin.RULING: _("Ruling"),
    Origin.HOUSE: _("House rule"),
}
ORIGIN_MEANINGS: dict[Origin, Text] = {
    Origin.TEXT: _("Stated in the game's own text."),
    Origin.COMPANION: _("Stated in another chapter of the game."),
    Origin.RULING: _("The text is ambiguous or misprinted, and this is our reading."),
    Origin.HOUSE: _("The text is silent and play needs a rule. It is ours, not the author's."),
}

COVERS: dict[Cover, Text] = {
    Cover.NONE: pgettext_lazy("cover", "None"),
    Cover.PARTIAL: pgettext_lazy("cover", "Partial"),
    Cover.GOOD: pgettext_lazy("cover", "Good"),
    Cover.NEARLY_TOTAL: pgettext_lazy("cover", "Nearly total"),
    Cover.TOTAL: pgettext_lazy("cover", "Total"),
}

TERMS: dict[str, Text] = {
    "turns": _("rounds"),
    "until_standing": _("until they stand"),
    "lasting": _("outlasts the fight"),
    "days": _("days"),
    "dead": _("dead"),
    "fled": _("fled"),
    "surrendered": _("surrendered"),
    "unhurt": _("unhurt"),
    "bruised": _("bruised"),
    "wounded": _("wounded"),
    "badly_wounded": _("badly wounded"),
    "unconscious": _("unconscious"),
    "dying": _("dying"),
    "cover.none": _("no cover"),
    "cover.partial": _("partial cover"),
    "cover.good": _("good cover"),
    "cover.nearly_total": _("nearly total cover"),
    "cover.total": _("total cover"),
    "bare_hands": _("bare hands"),
    "name": _("name"),
    "notes": _("notes"),
    "yes": _("yes"),
    "no": _("no"),
}


def _quiet(text: Text) -> Message:
    return Message(text, tone="quiet")


EVENTS = {
    "begun": Message(_("The fight begins."), tone="round"),
    "round": Message(_("Round %(round)s"), tone="round"),
    "round.ended": Message(_("How round %(round)s went"), tone="round"),
    "closed": Message(_("The encounter is closed."), tone="round"),
    "sides": _quiet(_("The sides were changed.")),
    "sides.secret": Message(_("The sides were changed."), tone="quiet", secret=True),
    "note": Message(_("GM: %(text)s")),
    "note.secret": Message(_("GM, in secret: %(text)s"), secret=True),
    "renamed": _quiet(_("%(old)s is now called %(fighter)s.")),
    "renamed.secret": Message(_("%(old)s is now called %(fighter)s."), tone="quiet", secret=True),
    "strikes": Message(_("%(fighter)s strikes from hiding.")),
    "joined": _quiet(_("%(fighter)s joins the encounter.")),
    "arrives": Message(_("%(fighter)s joins the fight.")),
    "appears": Message(_("%(fighter)s comes into sight.")),
    "removed": _quiet(_("%(fighter)s is taken out of the encounter.")),
    "changed_side": Message(_("%(fighter)s changes sides.")),
    "marked.in": Message(_("%(fighter)s is back in the fight.")),
    "marked.dead": Message(_("%(fighter)s dies."), tone="bad"),
    "marked.fled": Message(_("%(fighter)s flees.")),
    "marked.surrendered": Message(_("%(fighter)s surrenders.")),
    "revealed.hidden": _quiet(_("%(fighter)s is hidden from the players.")),
    "revealed.name": _quiet(_("The players can see %(fighter)s.")),
    "revealed.health": _quiet(_("The players can see the health of %(fighter)s.")),
    "revealed.full": _quiet(_("The players can see everything about %(fighter)s.")),
    "condition.added": Message(_("%(fighter)s: %(name)s.")),
    "condition.timed": Message(_("%(fighter)s: %(name)s, until the end of round %(round)s.")),
    "condition.ended": _quiet(_("%(fighter)s: “%(name)s” has ended.")),
    "condition.put_on": Message(_("%(fighter)s: %(name)s.")),
    "condition.for_turns": Message(
        ngettext_lazy(
            "%(fighter)s: %(name)s, for %(count)s round.",
            "%(fighter)s: %(name)s, for %(count)s rounds.",
            "count",
        ),
    ),
    "condition.for_days": Message(
        ngettext_lazy(
            "%(fighter)s: %(name)s, for %(count)s day.",
            "%(fighter)s: %(name)s, for %(count)s days.",
            "count",
        ),
    ),
    "condition.no_room": _quiet(_("%(fighter)s has too many conditions to take “%(name)s”.")),
    "condition.over": _quiet(_("%(fighter)s: “%(name)s” has ended.")),
    "roller.app": _quiet(_("From now on the app rolls for %(fighter)s.")),
    "roller.gm": _quiet(_("From now on the GM rolls real dice for %(fighter)s.")),
    "roller.player": _quiet(_("From now on the player of %(fighter)s rolls their dice.")),
    "whole.auto": Message(_("All that was played automatically in round %(round)s.")),
    "covered": Message(_("%(fighter)s: %(cover)s.")),
    "took_in.tables": _quiet(_("The fight now uses the edited tables.")),
    "took_in.sheet": _quiet(_("The fight now uses the edited sheet of %(fighter)s.")),
    "sheet.created": _quiet(_("The sheet of %(fighter)s was created.")),
    "sheet.edited": Message(_("The sheet of %(fighter)s was edited: %(fields)s.")),
    "sheet.field": Message(_("%(field)s: %(old)s → %(new)s")),
    "sheet.restored": Message(_("%(fighter)s is fully healed."), tone="good"),
}

REFUSALS = {
    "refused": _("That can't be done now."),
    "unchanged": _("That would change nothing."),
    "fighter.unknown": _("That fighter isn't in this encounter."),
    "phase.prepared": _("The fight hasn't begun yet."),
    "phase.closed": _("This encounter is closed."),
    "begin.twice": _("The fight has already begun."),
    "begin.one_side": _("To begin, at least two sides need someone who can fight."),
    "join.full": _("An encounter takes up to %(limit)s fighters."),
    "join.twice": _("%(name)s is already in this encounter."),
    "recruit.refused": _("They can't be added. %(reason)s"),
    "join.nobody": _("Choose at least one character."),
    "leave.too_late": _("The fight has begun. Mark them as fled instead."),
    "side.unknown": _("There is no such side."),
    "side.count": _("An encounter has from 2 to %(limit)s sides."),
    "side.in_use": _("“%(side)s” still has fighters. Move them to another side first."),
    "condition.too_many": _("A fighter can have up to %(limit)s conditions."),
    "condition.on_sheet": _(
        "A condition that outlasts the fight comes from the sheet. Change it once the fight begins."
    ),
    "conditions.days": _("“%(name)s” has days, so it must outlast the fight."),
    "conditions.twice": _("Two conditions are called “%(name)s”."),
    "auto.over": _("Nobody is left to fight."),
    "auto.lurkers": _(
        "Only hidden fighters are left on a side. Have one strike, reveal one, or close the "
        "encounter."
    ),
    "lurking": _("%(fighter)s is lurking. Have them strike, or reveal them, first."),
    "strike.not_lurking": _("%(fighter)s isn't lurking."),
    "strike.out": _("%(fighter)s is out of the fight."),
    "note.length": _("Write a line of up to %(limit)s characters."),
    "rename.length": _("Type a name of up to %(limit)s characters."),
    "rename.in_use": _("Another fighter is already called %(fighter)s."),
    "auto.no_npcs": _("No NPC has anything to do: play is waiting for a player."),
    "dice.own": _("The app doesn't roll for %(names)s. Ask for those dice."),
    "run.asked": _("That is a run of %(metres)s m: %(fighter)s does nothing else this round."),
    "undo.nothing": _("There is nothing to undo."),
    "redo.nothing": _("There is nothing to redo."),
    "log.full": _("An encounter takes up to %(limit)s entries. Close it and go on in a new one."),
    "discard.begun": _("An encounter can't be deleted while it is running. Close it first."),
    "history.full": _(
        "A campaign takes up to %(limit)s MB of fights. Export it to keep them, and then delete "
        "some closed encounters."
    ),
    "encounters.full": _(
        "A campaign takes up to %(limit)s encounters. Export it to keep them, and then delete some."
    ),
    "sheet.busy": _("%(name)s is fighting in “%(encounter)s”. Close that encounter first."),
    "reopen.blocked": _(
        "The fight can't be reopened, because what it handed out can't be taken back. %(reason)s "
        "Undo that, or choose “Let it stand for good” under “Spoils and experience”."
    ),
    "sheet.moved_on": _(
        "The health on the sheet of %(name)s has changed since then, and going back would "
        "overwrite it."
    ),
    "dice.unreadable": _("“%(text)s” doesn't look like dice. Type the faces, such as 4 5 2."),
    "dice.no_such_face": _("A die has no %(face)s: its faces go from 1 to 6."),
    "dice.wrong_count": ngettext_lazy(
        "This roll takes %(wanted)s die, and you typed %(given)s.",
        "This roll takes %(wanted)s dice, and you typed %(given)s.",
        "wanted",
    ),
    "dice.no_such_total": ngettext_lazy(
        "%(dice)s die can't show %(total)s. Type a number from %(low)s to %(high)s.",
        "%(dice)s dice can't add up to %(total)s. Type a total from %(low)s to %(high)s, or "
        "every face.",
        "dice",
    ),
    "bands.empty": _("The table needs at least one row."),
    "bands.out_of_order": _("The bounds must rise: %(bound)s comes after %(previous)s."),
    "bands.never_grows": _("The last bound must be at least 1, and be multiplied by at least 2."),
}

MESSAGES = EVENTS | {key: Message(text) for key, text in REFUSALS.items()}
