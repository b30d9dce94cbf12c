from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class CombatConfig(AppConfig):
    name = "combat"
    verbose_name = _("Equipment and rules")

    def ready(self) -> None:
        from combat.live import receivers  # noqa: F401
