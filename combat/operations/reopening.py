"""Taking back all that the GM made of a closed fight, as it is reopened."""

from django.core.exceptions import ValidationError
from django.db.models import Q
from django.utils.translation import gettext as _

from characters.access import Viewer
from characters.journal import sessions
from characters.models import Character, User
from combat.models import Encounter, Recap
from combat.operations import ledger
from combat.rules.steps import IllegalAction


def take_back(encounter: Encounter, actor: str) -> None:
    """Raise `IllegalAction` with the reason if any of it can't be. Call it in a transaction."""
    try:
        ledger.reverse_for(encounter, actor)
        for kept in encounter.kept_copies.select_related("character"):
            _delete_unused(kept.character)
        for recap in Recap.objects.filter(encounter=encounter):
            _remove(recap, encounter, actor)
    except ValidationError as error:
        raise IllegalAction("reopen.blocked", reason=error.messages[0]) from None


def _delete_unused(npc: Character) -> None:
    rows = npc.campaign.ledger_rows.filter(Q(giver=npc) | Q(taker=npc))
    uses = npc.participations, npc.entries, npc.check_rolls, rows
    if any(each.exists() for each in uses):
        message = _(
            "%(name)s has since been edited, put in an encounter or a check, or given something."
        )
        raise ValidationError(message % {"name": npc})
    npc.delete()


def _remove(recap: Recap, encounter: Encounter, actor: str) -> None:
    campaign = encounter.campaign
    gm = Viewer(campaign, is_gm=True, user=User.objects.filter(username=actor).first())
    page = campaign.pages.filter(key=recap.page).first()
    if page and not sessions.take_back(gm, recap.page, recap.text):
        raise ValidationError(_("The recap on “%(page)s” has been edited.") % {"page": page.name})
    recap.delete()
