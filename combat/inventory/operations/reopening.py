"""Taking back what the GM made of a closed fight, as it is reopened. What was settled stays."""

from typing import Any

from django.core.exceptions import ValidationError
from django.dispatch import receiver
from django.utils.translation import gettext as _

from characters.access import Viewer
from characters.journal import linking, sessions
from characters.models import Character, User
from combat.encounters.fight import Fight
from combat.inventory.operations import ledger
from combat.inventory.queries.spoils import unsettled_entries
from combat.models import Carried, Encounter, KeptCopy, Recap
from combat.rules.scene import Phase
from combat.rules.steps import IllegalAction
from combat.signals import phase_changing

# What can be written on a sheet with no entry in its history. A kept copy has its template's.
UNLOGGED = ("gm_notes", "portrait_id")


@receiver(phase_changing)
def take_back(fight: Fight, actor: str, phase: Phase, **signal: Any) -> None:
    """Raise `IllegalAction` with the reason if any of it can't be taken back."""
    if fight.scene.phase is not Phase.CLOSED:
        return
    encounter = fight.encounter
    try:
        for entry in unsettled_entries(encounter).order_by("-pk"):
            entry.campaign = fight.campaign
            ledger.reverse(entry, actor)
        for recap in Recap.objects.filter(encounter=encounter, settled=False):
            _remove(recap, encounter, actor)
        for kept in encounter.kept_copies.filter(settled=False).select_related("character"):
            template = fight.campaign.characters.get(uid=fight.scene.role(kept.fighter).character)
            _delete_untouched(kept.character, template)
    except ValidationError as error:
        raise IllegalAction("reopen.blocked", reason=error.messages[0]) from None


def _delete_untouched(npc: Character, template: Character) -> None:
    is_written_on = any(getattr(npc, name) != getattr(template, name) for name in UNLOGGED)
    if is_written_on or npc.reveal != Character.Reveal.HIDDEN or _is_referred_to(npc):
        message = _("%(name)s has since been edited, linked to or used.")
        raise ValidationError(message % {"name": npc})
    npc.delete()


def _is_referred_to(npc: Character) -> bool:
    """Whether a page links to them, or any row is about them that keeping them didn't make."""
    if linking.pages_linking_to(Viewer(npc.campaign, is_gm=True), npc).exists():
        return True
    relations: list[Any] = list(Character._meta.get_fields(include_hidden=True))
    return any(
        each.related_model.objects.filter(**{each.field.name: npc}).exists()
        for each in relations
        if each.auto_created and each.is_relation and each.related_model not in (Carried, KeptCopy)
    )


def _remove(recap: Recap, encounter: Encounter, actor: str) -> None:
    campaign = encounter.campaign
    gm = Viewer(campaign, is_gm=True, user=User.objects.filter(username=actor).first())
    page = campaign.pages.filter(key=recap.page).first()
    if page and not sessions.take_back(gm, recap.page, recap.text):
        raise ValidationError(_("The recap on “%(page)s” has been edited.") % {"page": page.name})
    recap.delete()
