"""One form for every screen of guided creation. Its answers travel in the page's address."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from django import forms
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from characters.access import Viewer
from characters.emblems import EMBLEMS
from characters.models import Character, Invite
from characters.models.campaign import MAX_NAME
from characters.text import folded
from combat.campaign import narration
from combat.campaign.emblems import emblem_named
from combat.campaign.game import game_of
from combat.campaign.recruiting import uid_of
from combat.heroes import making
from combat.heroes.making import Hero, Levels
from combat.lib.text import Text
from combat.rules.heroes import MAX_LEVEL, Allowance, LifeChoice, Trade
from combat.sheets.forms import require_free_name
from combat.web.names import cleaned_name
from combat.web.numbers import WholeNumberField

WAY, POINTS, NAME = "way", "points", "name"
LIFE_TABLES = {"childhood": "childhoods", "youth": "youths", "trade": "trades"}
# The screens after the first, for each way to make a hero.
WAYS = {
    "life": (*LIFE_TABLES, POINTS, NAME),
    "ready": ("ready", NAME),
    "points": ("kit", POINTS, NAME),
}
QUESTIONS = {
    WAY: _("Who will you be?"),
    "childhood": _("Where did you grow up?"),
    "youth": _("Where did your youth go?"),
    "trade": _("How did you live?"),
    "ready": _("Choose a hero"),
    "kit": _("What do you carry?"),
    POINTS: _("What are you good at?"),
    NAME: _("What do they call you?"),
}
# Names the choices for which the levels were set. Under other choices they start again.
BASIS = "basis"
SCORE, SKILL = "score-", "skill-"
CHOOSE = {
    "required": _("Choose one."),
    "invalid_choice": _("That is no longer offered. Choose another."),
}


@dataclass(frozen=True)
class Card:
    """One answer to a screen's question."""

    title: Text
    line: Text
    emblem: str
    kit: Text = ""

    @property
    def glyph(self) -> str:
        return EMBLEMS.get(self.emblem, EMBLEMS["book"]).glyph


@dataclass(frozen=True)
class Share:
    """The fields for characteristics, or for skills. `left` is None if there is no budget."""

    title: Text
    usual: list[forms.BoundField]
    others: list[forms.BoundField]
    total: int
    left: int | None


class HeroForm(forms.Form):
    """`step` is the screen that was asked for, or an earlier one that still needs an answer."""

    def __init__(self, data: Mapping[str, Any], viewer: Viewer) -> None:
        self.answers: dict[str, str] = {name: data[name] for name in data}
        super().__init__(self.answers, label_suffix="")
        self.viewer, self.game = viewer, game_of(viewer.campaign)
        self.maker, self.outfitter = self.game.system.heroes, making.Outfitter(self.game)
        self.way = data.get(WAY, "")
        # A table that the GM has emptied asks no question.
        self.steps = [WAY, *WAYS.get(self.way, WAYS["life"])]
        self.steps = [step for step in self.steps if step in (POINTS, NAME) or self.cards(step)]
        self.asked: str = data["step"] if data.get("step") in QUESTIONS else WAY
        if self.asked not in self.steps:
            # The first screen's button can't know which way will be chosen.
            self.asked = self.steps[1]
        for step in self.steps:
            if cards := self.cards(step):
                choices = [(key, card.title) for key, card in cards.items()]
                self.fields[step] = forms.ChoiceField(choices=choices, error_messages=CHOOSE)
        if POINTS in self.steps:
            self._add_levels()
        self.fields[NAME] = forms.CharField(label=_("Name"), max_length=MAX_NAME)
        self.fields["emblem"] = forms.ChoiceField(choices=[(k, k) for k in EMBLEMS], required=False)
        if self.way == "ready" and self.asked == NAME and NAME not in data:
            self._suggest_name()

    @cached_property
    def step(self) -> str:
        earlier = self.steps[: self.steps.index(self.asked)]
        return next((step for step in earlier if self.problems(step)), self.asked)

    def cards(self, step: str) -> Mapping[str, Card]:
        if step == WAY:
            return {
                "life": Card(_("Live a life"), _("Three choices, and no rules to know."), "book"),
                "ready": Card(_("Take a ready hero"), _("Pick one, and play."), "helmet"),
                "points": Card(_("Share out points"), _("Set every level yourself."), "hammer"),
            }
        if step == "ready":
            cards = {
                key: Card(each.name, each.about, emblem_named(each.equipped[0]))
                for key, each in self.game.system.cast.characters().items()
                if each.is_hero
            }
            note = _("Already in the party, and waiting for a player.")
            waiting = self._unplayed.items()
            return cards | {key: replace(cards[key], title=e.name, kit=note) for key, e in waiting}
        return {key: self._card(step, row) for key, row in self._rows(step).items()}

    @property
    def claimed(self) -> Character | None:
        """The campaign's own hero whom the player takes over, in place of a new one."""
        return self._unplayed.get(self.answers.get("ready", "")) if self.way == "ready" else None

    @property
    def path(self) -> list[LifeChoice]:
        """The choices of a life path that have been made, up to the screen that is shown."""
        return self.chosen(self.steps[: self.steps.index(self.step) + 1])

    @cached_property
    def hero(self) -> Hero | None:
        """What the answers up to this screen make, if they make anyone yet."""
        if self.step == WAY or (self.step in ("ready", "kit") and self.problems(self.step)):
            return None
        if own := self.claimed:
            story = str(self.cards("ready")[self.answers["ready"]].line)
            return Hero(own.stats, self.outfitter.kit_of(own), story, own.emblem)
        if self.way == "ready":
            with translation.override(self.viewer.campaign.language):
                ready = self.game.system.cast.characters()[self.answers["ready"]]
            card = self.cards("ready")[self.answers["ready"]]
            return Hero(
                ready.stats, self.outfitter.kit([*ready.equipped, *ready.spare]), str(card.line)
            )
        trade = self._rows("trade").get(self.answers.get("kit" if self.way == POINTS else "trade"))
        if self.step in (POINTS, NAME):
            levels = self._levels()
        else:
            levels = self._start(self.path)
            trade = trade if self.step in ("trade", "kit") else None
        has_kit = trade or self.step in (POINTS, NAME)
        kit = self.outfitter.kit(trade.kit if trade else ()) if has_kit else None
        weapon = kit.weapon.frozen() if kit and kit.weapon else None
        with translation.override(self.viewer.campaign.language):
            stats = self.maker.stats(*levels, weapon, self.game.tables)
        story = " ".join(self._text(choice.story) for choice in self.path)
        emblem = trade.emblem if trade and self.path and trade.emblem in EMBLEMS else ""
        return Hero(stats, kit, story, emblem, levels)

    @property
    def shares(self) -> Iterator[Share]:
        if POINTS not in self.steps:
            return
        titles = _("Characteristics"), _("Skills")
        for title, (prefix, levels, allowance) in zip(titles, self._parts(), strict=True):
            fields = {key: self[prefix + key] for key in levels}
            usual = [each for key, each in fields.items() if levels[key] or each.errors]
            others = [each for each in fields.values() if each not in usual]
            left = allowance.left(levels) if self.game.tables.budget.checked else None
            if self.way == POINTS:
                usual, others = list(fields.values()), []
            yield Share(title, usual, others, allowance.total, left)

    @property
    def kept(self) -> list[tuple[str, str]]:
        """The answers that this screen doesn't ask for, and passes on."""
        known = (*QUESTIONS, BASIS, *self.fields)
        names = (name for name in known if name not in self._fields_of(self.step))
        return [(name, self.answers[name]) for name in dict.fromkeys(names) if name in self.answers]

    def problems(self, step: str) -> list[Any]:
        """Return what is wrong with one screen's answers."""
        over = self.non_field_errors() if step == POINTS else ()
        wrong = [self[name] for name in self._fields_of(step)]
        lead = "%(label)s: %(error)s" if step == POINTS else "%(error)s"
        return [*over, *(lead % {"label": f.label, "error": e} for f in wrong for e in f.errors)]

    def clean_name(self) -> str:
        name = cleaned_name(self.fields[NAME], self.cleaned_data[NAME])
        require_free_name(self.claimed or Character(campaign=self.viewer.campaign), name)
        return name

    def clean(self) -> None:
        problems = (
            _("Characteristics can add up to %(total)s. Take %(over)s off."),
            _("Skills can add up to %(total)s. Take %(over)s off."),
        )
        for problem, share in zip(problems, self.shares, strict=False):
            if share.left is not None and share.left < 0:
                self.add_error(None, problem % {"total": share.total, "over": -share.left})

    @cached_property
    def _unplayed(self) -> dict[str, Character]:
        """The ready heroes in the party whom any player may take, by key."""
        viewer, cast = self.viewer, self.game.system.cast.characters()
        keys = {uid_of(key): key for key in cast if cast[key].is_hero and not viewer.is_gm}
        promised = Invite.objects.usable().filter(character__isnull=False).values("character")
        # Private notes may be a former player's.
        free = viewer.unplayed_characters().filter(uid__in=keys, locked=False, private_notes="")
        return {keys[each.uid]: each for each in free.exclude(pk__in=promised)}

    def _rows(self, step: str) -> dict[Any, Any]:
        table = LIFE_TABLES.get("trade" if step == "kit" else step)
        return {row.key: row for row in getattr(self.game.tables, table)} if table else {}

    def _card(self, step: str, row: LifeChoice) -> Card:
        items = self.outfitter.kit(row.kit).items if isinstance(row, Trade) else []
        names = [self.outfitter.name(item) for item in items]
        if step == "kit":
            title, emblem = (
                (names[0], emblem_named(items[0].key)) if items else (_("Bare hands"), "fist")
            )
            return Card(title, " · ".join(names[1:]), emblem or row.emblem)
        return Card(self._text(row.name), self._text(row.story), row.emblem, " · ".join(names))

    def _text(self, text: str) -> str:
        return narration.stock_name(text, self.game.system)

    def chosen(self, steps: list[str]) -> list[LifeChoice]:
        rows = (self._rows(s).get(self.answers.get(s)) for s in steps if s in LIFE_TABLES)
        return list(filter(None, rows))

    def _start(self, path: list[LifeChoice]) -> Levels:
        return making.ordinary(self.game) if self.way == POINTS else making.lived(self.game, path)

    def _add_levels(self) -> None:
        """Add a field for each level. What a life path gave can't be taken away."""
        tables, path = self.game.tables, self.chosen(self.steps)
        self._starts, budget = self._start(path), tables.budget
        basis = " ".join([self.way, *(choice.key for choice in path)])
        is_stale = self.answers.get(BASIS, basis) != basis
        names = self.maker.characteristics(tables), self.maker.skills(tables)
        limits = (budget.lowest, budget.highest), (0, budget.highest_level)
        for prefix, starts, labels, (low, high) in zip(
            (SCORE, SKILL), self._starts, names, limits, strict=True
        ):
            for key, start in starts.items():
                least, most = (low if self.way == POINTS else start), high
                if not budget.checked:
                    least, most = min(low, 1), MAX_LEVEL
                self.fields[prefix + key] = WholeNumberField(
                    label=labels[key],
                    help_text=self.maker.uses.get(key, "") if prefix == SCORE else "",
                    min_value=least,
                    max_value=most,
                )
                if is_stale or prefix + key not in self.answers:
                    self.answers[prefix + key] = str(start)
        self.answers[BASIS] = basis

    def _levels(self) -> Levels:
        """Return the levels that were set. One that can't be read counts as where it started."""
        self.is_valid()
        scores, skills = (
            {key: self.cleaned_data.get(prefix + key, start) for key, start in starts.items()}
            for prefix, starts in zip((SCORE, SKILL), self._starts, strict=True)
        )
        return Levels(scores, skills)

    def _parts(self) -> Iterator[tuple[str, dict[str, int], Allowance]]:
        return zip((SCORE, SKILL), self._levels(), making.allowances(self.game), strict=True)

    def _fields_of(self, step: str) -> list[str]:
        if step == POINTS:
            return [name for name in self.fields if name.startswith((SCORE, SKILL))]
        return [NAME, "emblem"] if step == NAME else [step]

    def _suggest_name(self) -> None:
        card = self.cards("ready").get(self.answers.get("ready", ""))
        party = self.viewer.campaign.characters.filter(kind=Character.Kind.PLAYER)
        if card and (self.claimed or not party.filter(folded_name=folded(str(card.title)))):
            self.answers[NAME] = str(card.title)
