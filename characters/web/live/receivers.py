"""Signal receivers that refresh live pages when their data or their viewers' access changes."""

from functools import partial
from typing import Any

from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver

from characters.models import Membership, User
from characters.signals import campaign_changed
from characters.web.live import postgres
from characters.web.live.broker import broker


@receiver(campaign_changed)
def announce(campaign_id: int, encounter_id: int | None = None, **_: Any) -> None:
    postgres.notify(campaign_id, encounter_id)
    transaction.on_commit(partial(broker.publish, campaign_id, encounter_id))


@receiver(post_save, sender=User)
def account_changed(instance: User, update_fields: frozenset[str] | None, **_: Any) -> None:
    if update_fields != frozenset({"last_login"}):
        _recheck(instance.pk)


@receiver(post_delete, sender=Session)
def signed_out(instance: Session, **_: Any) -> None:
    if user_id := instance.get_decoded().get("_auth_user_id"):
        _recheck(user_id)


def _recheck(user_id: int) -> None:
    for campaign_id in Membership.objects.filter(user=user_id).values_list("campaign", flat=True):
        announce(campaign_id)
