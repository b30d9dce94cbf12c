"""Megazoria's rounds, blow by blow."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext
from msgspec.structs import replace

from combat.board import telling
from combat.board.moments import Effect, Moment, Teller, argument, step_argument
from combat.campaign import narration
from combat.encounters.visibility import Result, VisibleFight
from combat.rules.pool.words import Kind, Severity, Zone
from combat.rules.steps import Named, Roll, Term, Who
from combat.systems.pool import figures

VERDICTS = {
    "exchange.won": Effect.NO_BLOW,
    "shot.hits": Effect.NO_BLOW,
    "exchange.tied": Effect.TIE,
    "exchange.held_off": Effect.MISS,
    "shot.misses": Effect.MISS,
}
CHOICES = {"spent", "all_in", "all_in.declined", "initiative.won", "initiative.tied"}
FAILED_TRIES = {"take.failed", "break.failed"}
EFFECTS = {
    Severity.LIGHT: Effect.LIGHT,
    Severity.SERIOUS: Effect.WOUND,
    Severity.CRITICAL: Effect.HEAVY,
    Severity.MORTAL: Effect.HEAVY,
}
HOW = {Kind.PUNCTURE: "point", Kind.SLASH: "edge", Kind.BLUNT: "weight"}
# By the key of a human zone, or the name of a stock creature's.
ZONES = {
    Zone.HEAD: gettext_noop("the head"),
    Zone.NECK: gettext_noop("the neck"),
    Zone.TRUNK: gettext_noop("the body"),
    Zone.BELLY: gettext_noop("the belly"),
    **dict.fromkeys((Zone.WEAPON_ARM, Zone.OFF_ARM), gettext_noop("the arm")),
    **dict.fromkeys((Zone.LEAD_LEG, Zone.REAR_LEG), gettext_noop("the leg")),
    **dict.fromkeys(("forelegs", "hind legs", "legs"), gettext_noop("the legs")),
    "flank": gettext_noop("the flank"),
    "tail": gettext_noop("the tail"),
    "coils": gettext_noop("the coils"),
    "wings": gettext_noop("the wings"),
}

Pair = tuple[int, int]


class PoolTeller(Teller):
    """Keeps a round's rolls and verdicts, and tells each exchange once it is resolved."""

    ends_of_a_round = frozenset({"tiring"})

    def __init__(self, visible: VisibleFight, round: int) -> None:
        super().__init__(visible, round)
        self.begin_round()

    def begin_round(self) -> None:
        # By who rolled them, and by the ids of the attacker and their foe.
        self.rolls: dict[int, list[Result]] = defaultdict(list)
        self.verdicts: dict[Pair, Result] = {}
        self.choices: dict[Pair, list[Result]] = defaultdict(list)
        self.exchanges: dict[Pair, Moment] = {}
        self.bows: dict[int, Named] = {}

    def takes(self, result: Result) -> bool:
        key, fighter = result.headline.key, argument(result, "fighter")
        foe = argument(result, "target") or argument(result, "foe")
        if key in ("rolled", "mended", "evades", "evades.not"):
            self.rolls[fighter.id].append(result)
        elif key == "shot.declared" and not result.brief:
            self.bows[fighter.id] = argument(result, "weapon")
        elif key in VERDICTS:
            self.judge(fighter, foe, result)
        elif key in CHOICES:
            self.choices[fighter.id, foe.id].append(result)
        elif key in ("blow", "blow.harmless"):
            self.hit(self.exchange(fighter, foe, result), result)
        elif key in ("direct", "direct.harmless"):
            self.hit(self.tell(Moment(result, self.round, target=foe)), result)
        elif key.startswith(("dominate.", "take.", "break.", "initiative.taken")):
            self.blow = self.exchange(fighter, foe, result)
            self.blow.results.append(result)
            if key.startswith(("take.", "break.")):
                # Of several tries at a weapon, the last is the news.
                self.blow.also = [e for e in self.blow.also if e.headline.key not in FAILED_TRIES]
            if key != "initiative.taken":
                self.blow.also.append(result)
        else:
            if key in ("tiring", "round"):
                self.end_round()
            return False
        return True

    def judge(self, fighter: Who, foe: Who, verdict: Result) -> None:
        """A mended roll can turn a melee round, and then the first verdict no longer holds."""
        old = self.verdicts.get((foe.id, fighter.id))
        if old and not (_is_shot(old) or _is_shot(verdict)):
            del self.verdicts[foe.id, fighter.id]
        self.verdicts[fighter.id, foe.id] = verdict

    def exchange(self, fighter: Who, foe: Who, lead: Result) -> Moment:
        """Return the moment of one fighter's attack on another, with their dice if it is new."""
        pair = fighter.id, foe.id
        if pair in self.exchanges:
            return self.exchanges[pair]
        moment = self.exchanges[pair] = self.tell(Moment(lead, self.round, fighter, foe))
        # Whoever answers an all-in has no verdict of their own.
        verdict = self.verdicts.get(pair) or self.verdicts.get((foe.id, fighter.id))
        if verdict is None:
            return moment
        moment.from_afar = _is_shot(verdict)
        own, other = argument(verdict, "own"), argument(verdict, "other")
        if pair not in self.verdicts:
            own, other = other, own
        rolls = self.roll_of(fighter, foe, own), self.roll_of(foe, fighter, other)
        moment.dice = rolls[0][1], rolls[1][1]
        moment.scores = (own if rolls[0][0] else None), (other if rolls[1][0] else None)
        moment.results = [*filter(None, (rolls[0][0], rolls[1][0])), verdict, *self.choices[pair]]
        spent = [each for each in self.choices[pair] if each.headline.key == "spent"]
        if not verdict.brief:
            moment.scores = own, other
        elif spent and not VERDICTS[verdict.headline.key]:
            moment.notes.append(_("won by %(count)s") % {"count": argument(spent[-1], "successes")})
        return moment

    def roll_of(self, fighter: Who, foe: Who, successes: int) -> tuple[Result | None, Roll | None]:
        """Return the fighter's last roll that counted so against this foe, if it is visible."""
        for result in reversed(self.rolls[fighter.id]):
            roll = _read_against(result, foe)
            if (roll.total if roll else 0) == successes and not result.brief:
                return result, roll
        return None, None

    def hit(self, moment: Moment, blow: Result) -> None:
        severity = None if blow.brief else argument(blow, "severity")
        effect = EFFECTS[severity.key] if severity else Effect.WOUND
        effect = Effect.HARMLESS if blow.headline.key.endswith("harmless") else effect
        self.blow = moment
        moment.results.append(blow)
        if effect > moment.effect:
            moment.lead, moment.effect = blow, effect

    def fell(self, blow: Moment, fall: Result) -> None:
        super().fell(blow, fall)
        blow.lead = next(filter(_is_blow, reversed(blow.results)), blow.lead)

    def read(self, results: Iterable[Result]) -> list[Moment]:
        told = super().read(results)
        for moment in told:
            if _is_blow(moment.lead):
                self.describe(moment)
            elif moment.also and not moment.fells:
                moment.lead, *moment.also = moment.also
        return told

    def end_round(self) -> None:
        """Tell the exchanges that came to nothing, and put the round's best blows last."""
        for (id, foe_id), verdict in self.verdicts.items():
            effect = VERDICTS[verdict.headline.key]
            answered = effect is Effect.TIE and (foe_id, id) in self.exchanges
            if (id, foe_id) not in self.exchanges and not answered:
                names = argument(verdict, "fighter"), argument(verdict, "foe")
                self.exchange(*names, verdict).effect = effect
        exchanges = sorted(self.exchanges.values(), key=lambda moment: moment.effect)
        first = next((n for n, each in enumerate(self.told) if each in exchanges), 0)
        others = [each for each in self.told[first:] if each not in exchanges]
        self.told[first:] = [*exchanges, *others]
        self.begin_round()

    def describe(self, moment: Moment) -> None:
        """Say what struck where, and draw it."""
        lead, blows = [moment.lead], list(filter(_is_blow, moment.results))
        weapon = step_argument(lead, ("face", "face.chosen"), "weapon")
        kind = step_argument(lead, ("face", "face.chosen", "shot.blow"), "kind")
        how = HOW[kind.key] if kind else ""
        if moment.from_afar and moment.by:
            weapon, how = weapon or self.bows.get(moment.by.id), f"{how} shot"
        zone = argument(moment.lead, "zone")
        names = {"strike": telling.strike(weapon, how), "zone": self.the(zone)}
        moment.strike = _("%(strike)s to %(zone)s") % names
        if (count := len(blows)) > 1:
            wording = ngettext("%(count)s blow", "%(count)s blows", count)
            moment.notes.append(wording % {"count": count})
        if moment.hurts and not (moment.lead.brief or moment.fells):
            severity = self.say(argument(moment.lead, "severity"))
            moment.notes.append(_("a %(severity)s wound") % {"severity": severity})
        if moment.fells:
            moment.also = []
        moment.figure = self.draw(moment.target, blows)

    def the(self, zone: Named | Term) -> str:
        name = self.say(zone)
        stock = (each for key, each in ZONES.items() if self.say(Named(key)) == name)
        wording = ZONES.get(zone.key) if isinstance(zone, Term) else next(stock, None)
        return _(wording) if wording else f"“{name}”"

    def say(self, word: Named | Term) -> str:
        return narration.words(word, self.system)

    def draw(self, target: Who | None, blows: list[Result]) -> str:
        fighter, tables = self.visible.fighters.get(target.id if target else 0), self.visible.tables
        if fighter is None:
            return ""
        struck = {argument(each, "zone"): "stopped" for each in blows}
        struck |= {argument(e, "zone"): "wounded" for e in blows if argument(e, "severity")}
        paths: dict[str, str] = defaultdict(str)
        for zone, outline in figures.outlines(tables.chart(fighter.sheet.body).zones).items():
            paths[struck.get(tables.name_of_zone(zone), "whole")] += outline
        return format_html(
            '<svg class="struck" viewBox="0 0 60 120" aria-hidden="true"><path d="{}"/>'
            '<path class="stopped" d="{}"/><path class="wounded" d="{}"/></svg>',
            *(paths[each] for each in ("whole", "stopped", "wounded")),
        )


def _is_shot(verdict: Result) -> bool:
    return verdict.headline.key.startswith("shot.")


def _is_blow(result: Result) -> bool:
    return result.headline.key in ("blow", "blow.harmless", "direct", "direct.harmless")


def _read_against(result: Result, foe: Who) -> Roll | None:
    """Return a roll with the dice marked that succeed against this foe, of all whom it faced."""
    roll = next(iter(result.headline.rolls), None)
    for step in result.steps:
        args: dict[str, Any] = step.args
        if roll and step.key == "successes" and args["foe"].id == foe.id:
            faces = roll.faces[: args["dice"]]
            marked = tuple(n for n, face in enumerate(faces) if face >= args["threshold"])
            return replace(roll, faces=faces, marked=marked, total=args["successes"])
    return roll
