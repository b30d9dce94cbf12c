"""The `megazoria` command: Django's, with plain messages where it would print a traceback."""

import gc
import locale
import os
import signal
import sys
import threading
from io import TextIOWrapper

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import DatabaseError
from django.utils import translation
from django.utils.translation import gettext as _

from megazoria.hosting.schema import Schema

INTERRUPTED, TERMINATED = 130, 143


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "megazoria.settings")
    if isinstance(sys.stdout, TextIOWrapper):
        # The address and the links must reach a pipe or a log at once, whatever its encoding.
        sys.stdout.reconfigure(line_buffering=True, errors="replace")
    if threading.current_thread() is threading.main_thread():
        # Python's default would skip the clean-up of half-written files.
        signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(TERMINATED))
    try:
        # Left to Django, a fault in the settings is reported as "Unknown command".
        _set_up_django()
        translation.activate(_language())
        execute_from_command_line()
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    except DatabaseError as error:
        if "--traceback" in sys.argv:
            raise
        sys.exit(_explain(error))
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)


def _set_up_django() -> None:
    # Importing makes little garbage, and looking for it takes a fifth of a command's start.
    gc.disable()
    try:
        django.setup()
    finally:
        gc.freeze()
        gc.enable()


def _language() -> str:
    """That of messages and of the demo: the site's if it isn't English, or else the terminal's."""
    variables = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    # Windows sets none of them, and names its locales like "Spanish_Spain".
    name = next(filter(None, variables), None) or locale.getlocale()[0] or ""
    codes = settings.LANGUAGE_CODE[:2], locale.normalize(name.partition("_")[0])[:2]
    return next((code for code in codes if code != "en" and code in dict(settings.LANGUAGES)), "en")


def _explain(error: DatabaseError) -> str:
    try:
        if Schema().is_behind and sys.argv[1] not in ("serve", "migrate", "restore"):
            return _("The site in %(folder)s isn't set up yet. Run “megazoria serve” once.") % {
                "folder": settings.DATA_DIR
            }
    except DatabaseError:
        pass
    return _("Can't use the database: %(reason)s") % {"reason": str(error).strip()}
