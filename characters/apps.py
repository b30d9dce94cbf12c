from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _


class CharactersConfig(AppConfig):
    name = "characters"
    verbose_name = _("Campaigns and characters")

    def ready(self) -> None:
        # Importing these connects their signals, and registers their uses of pictures.
        from characters.journal import linking, upgrading, uses  # noqa: F401
        from characters.pictures import portraits  # noqa: F401
        from characters.web.live import receivers  # noqa: F401

        linking.register_own()
        post_migrate.connect(upgrading.upgrade_all, sender=self)
