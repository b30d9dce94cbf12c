from importlib import import_module

from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _

# Importing these connects their signals, and registers their forms, links and uses of pictures.
REGISTERING = (
    "board.portraits",
    "checks.calls",
    "checks.screen",
    "encounters.linking",
    "field.drawing",
    "field.forms.places",
    "inventory.operations.outfitting",
    "inventory.operations.reopening",
    "preparing.forms.adding",
    "preparing.forms.lineup",
    "preparing.views.preparing",
    "systems",
)


class CombatConfig(AppConfig):
    name = "combat"
    verbose_name = _("Equipment and rules")

    def ready(self) -> None:
        from combat.operations.upgrading import upgrade_rows

        for module in REGISTERING:
            import_module(f"combat.{module}")
        post_migrate.connect(upgrade_rows, sender=self)
