"""Awarding experience, and asking for, allowing and refusing raises.

Errors are as in `ledger`. Read a `RaiseRequest` inside `Campaign.changing` before passing it here.
"""

from collections.abc import Iterable

from django.core.exceptions import ValidationError
from django.db.models import Sum
from django.utils.translation import gettext as _

from characters.models import Campaign, Character
from characters.signals import campaign_changed
from combat.campaign.game import game_of
from combat.inventory.goods import EXPERIENCE, OUTSIDE, Holder, Transfer, pack_of
from combat.inventory.operations import ledger
from combat.models import LedgerEntry, RaiseRequest


def awards(characters: Iterable[Character], points: int) -> list[Transfer]:
    """Return the moves that give each character these points, to record along with others."""
    return [Transfer(EXPERIENCE, points, OUTSIDE, Holder.pack(each)) for each in characters]


def award(
    campaign: Campaign, actor: str, characters: Iterable[Character], points: int, reason: str = ""
) -> LedgerEntry:
    moves = awards(characters, points)
    return ledger.record(campaign, actor, moves, reason, kind=ledger.Kind.AWARD)


def ask(
    campaign: Campaign, actor: str, character: Character, key: str, level: int, reason: str = ""
) -> RaiseRequest:
    """Ask to raise a statistic to `level`, with experience that no other request has claimed."""
    with campaign.changing():
        cost, requests = cost_today(campaign, character.pk, key, level), character.raise_requests
        if requests.filter(statistic=key, refused=False).exists():
            raise ValidationError(_("That raise is already waiting for the GM."))
        claimed = requests.filter(refused=False).aggregate(sum=Sum("cost", default=0))["sum"]
        free = max(pack_of(campaign, character).experience - claimed, 0)
        if cost > free:
            message = _("That raise costs %(cost)s, and %(name)s has %(free)s to spend.")
            raise ValidationError(message % {"cost": cost, "name": character, "free": free})
        requests.filter(statistic=key).delete()
        campaign_changed.send(RaiseRequest, campaign_id=campaign.pk)
        return requests.create(statistic=key, level=level, cost=cost, actor=actor, reason=reason)


def allow(campaign: Campaign, actor: str, request: RaiseRequest) -> LedgerEntry:
    """Spend the experience and raise the sheet. A running fight takes it in like any other edit."""
    key, level, pack = request.statistic, request.level, Holder.pack(request.character)
    cost = cost_today(campaign, request.character_id, key, level)
    if cost != request.cost:
        message = _("That raise now costs %(cost)s, so it has to be asked for again.")
        raise ValidationError(message % {"cost": cost})
    request.delete()
    move = Transfer(EXPERIENCE, cost, pack, OUTSIDE, statistic=key, level=level)
    return ledger.record(campaign, actor, [move], request.reason, kind=ledger.Kind.RAISE)


def refuse(campaign: Campaign, request: RaiseRequest, answer: str = "") -> None:
    request.refused, request.answer = True, answer
    request.save()
    campaign_changed.send(RaiseRequest, campaign_id=campaign.pk)


def withdraw(campaign: Campaign, request: RaiseRequest) -> None:
    request.delete()
    campaign_changed.send(RaiseRequest, campaign_id=campaign.pk)


def cost_today(campaign: Campaign, character_id: int, key: str, level: int) -> int:
    """Return the cost of a raise to `level`, if that is still the next one on the stored sheet."""
    game, character = game_of(campaign), campaign.characters.get(pk=character_id)
    if character.dead or character.archived:
        raise ValidationError(_("%(name)s is dead or archived.") % {"name": character})
    statistic = game.system.advancement.find(character.stats, key, game.tables)
    if statistic is None or level != statistic.level + 1 or level > statistic.highest:
        message = _("The sheet of %(name)s has changed, and that is no longer its next level.")
        raise ValidationError(message % {"name": character})
    return statistic.cost
