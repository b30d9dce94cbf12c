from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _


class CombatConfig(AppConfig):
    name = "combat"
    verbose_name = _("Equipment and rules")

    def ready(self) -> None:
        from combat import systems  # noqa: F401
        from combat.display import calls, plan, portraits  # noqa: F401
        from combat.fights import linking  # noqa: F401
        from combat.forms import field, ready  # noqa: F401
        from combat.live import receivers  # noqa: F401
        from combat.operations import outfitting, reopening  # noqa: F401
        from combat.operations.upgrading import upgrade_rows

        post_migrate.connect(upgrade_rows, sender=self)
