"""Letting a campaign's days pass, and taking them back."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import msgspec
from django.db.models import Q, QuerySet

from characters.models import Campaign, Character
from characters.models.formats import digest_of
from combat.campaign.game import game_of
from combat.days.queries import today
from combat.encounters import storage
from combat.encounters.formats import StoredKind, upgraded
from combat.models import Interval, Participant
from combat.models.days import MAX_INTERVALS, MAX_PATIENTS
from combat.operations import sheets
from combat.operations.history import Stale
from combat.rules import recovery
from combat.rules.conditions import health_for_sheet
from combat.rules.recovery import Regimen
from combat.rules.seam import Outcome
from combat.rules.steps import Event, IllegalAction, Who, step


@dataclass(frozen=True)
class Itinerary:
    """How the days are spent. The last two fields go by character id."""

    days: int
    # The party's. An NPC isn't with them, so is left as they are unless they are an exception.
    regimen: Regimen = Regimen.REST
    # Someone whose regimen is None is left as they are.
    exceptions: Mapping[int, Regimen | None] = field(default_factory=dict)
    stabilised: Collection[int] = ()


class Patient(NamedTuple):
    character: Character
    fighter: Any
    dying: bool

    @property
    def in_party(self) -> bool:
        return self.character.kind == Character.Kind.PLAYER


class Patients:
    """The living, named characters whom days could change, and those in a running fight."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign, self.game, self.today = campaign, game_of(campaign), today(campaign)
        self.fighting = list(
            _in_fights(campaign)
            .select_related("character", "encounter__campaign")
            .order_by("encounter", "character__sort_key")
        )
        hurt = (
            campaign.characters.filter(archived=False, dead=False)
            .exclude(Q(kind=Character.Kind.TEMPLATE) | Q(health={}))
            .exclude(pk__in=_in_fights(campaign).values("character"))
            # The party comes first.
            .order_by("-kind", "sort_key", "pk")
        )
        listed = list(hurt.prefetch_related("carried")[: MAX_PATIENTS + 1])
        self.too_many = len(listed) > MAX_PATIENTS
        self.hurt = list(filter(self._can_change, map(self._patient, listed[:MAX_PATIENTS])))

    def _patient(self, character: Character) -> Patient:
        fighter = self.game.fighter(character)
        dying = self.game.system.rules.is_dying(fighter, self.game.tables)
        return Patient(character, fighter, dying)

    def _can_change(self, patient: Patient) -> bool:
        """Whether days could change this patient's health, which also counts grenades used."""
        pk = patient.character.pk
        longest = (Itinerary(recovery.MAX_DAYS, exceptions={pk: each}) for each in Regimen)
        return patient.dying or any(
            self.outcome(patient, each).state != patient.fighter for each in longest
        )

    @property
    def digest(self) -> str:
        """Changes with anything that would make a preview untrue."""
        hurt = [(each.character.pk, each.character.health, each.dying) for each in self.hurt]
        fighting = [row.character_id for row in self.fighting]
        return digest_of([self.today, hurt, fighting, storage.digest(self.game.tables)])

    def outcome(self, patient: Patient, itinerary: Itinerary) -> Outcome[Any]:
        """Return the patient's fighter after the days. Nothing is saved."""
        rules, tables, pk = self.game.system.rules, self.game.tables, patient.character.pk
        first = Outcome(patient.fighter)
        if pk in itinerary.stabilised:
            first = recovery.stabilise(rules, patient.fighter, tables)
        regimen = itinerary.exceptions.get(pk, itinerary.regimen if patient.in_party else None)
        if regimen is None:
            return first
        then = recovery.pass_days(rules, first.state, itinerary.days, regimen, tables)
        return Outcome(then.state, first.events + then.events)


def let_pass(campaign: Campaign, actor: str, itinerary: Itinerary) -> Interval:
    """Let days pass, and heal those who rest."""
    with campaign.changing():
        patients = Patients(campaign)
        if patients.too_many:
            raise IllegalAction("days.crowded", limit=MAX_PATIENTS)
        if campaign.intervals.count() >= MAX_INTERVALS:
            raise IllegalAction("days.full", limit=MAX_INTERVALS)
        changes = {}
        for patient in patients.hurt:
            character, outcome = patient.character, patients.outcome(patient, itinerary)
            if outcome.state != patient.fighter:
                health = msgspec.to_builtins(health_for_sheet(outcome.state))
                changes[str(character.uid)] = {"before": character.health, "after": health}
                _write(character, health, actor, *outcome.events)
        return campaign.intervals.create(
            actor=actor, days=itinerary.days, until=patients.today + itinerary.days, changes=changes
        )


def moved_on(interval: Interval) -> list[Character]:
    """Return those whose recovery can't be undone: they are fighting, or have changed since."""
    fighting = set(_in_fights(interval.campaign).values_list("character", flat=True))
    kind = game_of(interval.campaign).system.rules.Health

    def is_as_left(character: Character) -> bool:
        left = msgspec.convert(_health(interval, character, "after"), kind)
        return not character.dead and msgspec.convert(character.health, kind) == left

    return [each for each in _changed_by(interval) if each.pk in fighting or not is_as_left(each)]


def undo(campaign: Campaign, actor: str, interval_id: int) -> list[Character]:
    """Take back the latest days, and return those who keep their health because they `moved_on`.

    Raises `Stale` if that interval isn't the latest.
    """
    with campaign.changing():
        interval = campaign.intervals.order_by("until").last()
        if interval is None or interval.pk != interval_id:
            raise Stale
        kept = moved_on(interval)
        for character in _changed_by(interval).exclude(pk__in=[each.pk for each in kept]):
            event = Event(step("days.undone", fighter=Who(1, character.name), count=interval.days))
            _write(character, _health(interval, character, "before"), actor, event)
        interval.delete()
        return kept


def _in_fights(campaign: Campaign) -> QuerySet[Participant]:
    return Participant.objects.filter(encounter__campaign=campaign, fighting=True)


def _changed_by(interval: Interval) -> QuerySet[Character]:
    return interval.campaign.characters.filter(uid__in=list(interval.changes))


def _health(interval: Interval, character: Character, when: str) -> Any:
    stored = interval.changes[str(character.uid)][when]
    return upgraded(stored, StoredKind.HEALTH, interval.format, interval.campaign.system)


def _write(character: Character, health: Any, actor: str, *events: Event) -> None:
    Character.objects.filter(pk=character.pk).update(health=health)
    sheets.record(character, actor, *events)
