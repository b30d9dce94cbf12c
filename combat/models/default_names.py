"""Default names for encounters and sides, which are translated for each reader."""

import re
from functools import cache

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext, gettext_noop

DEFAULTS = (gettext_noop("Encounter %(number)s"), gettext_noop("The party"), gettext_noop("Foes"))
_NUMBER = re.compile(r"[0-9]+")


def translated(name: str) -> str:
    """Return a default name in the active language, and any other as it was typed."""
    english = _in_english().get(_NUMBER.sub("#", name)) if "#" not in name else None
    return gettext(english) % {"number": "".join(_NUMBER.findall(name))} if english else name


@cache
def _in_english() -> dict[str, str]:
    names: dict[str, str] = {}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            names |= {gettext(name) % {"number": "#"}: name for name in DEFAULTS}
    return names
