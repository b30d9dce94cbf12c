from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class CharactersConfig(AppConfig):
    name = "characters"
    verbose_name = _("Campaigns and characters")

    def ready(self) -> None:
        # These register their uses of pictures.
        from characters import portraits  # noqa: F401
        from characters.journal import uses  # noqa: F401
