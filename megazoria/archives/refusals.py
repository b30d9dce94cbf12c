"""Why an archive can't be read or written."""

from collections.abc import Iterator
from contextlib import contextmanager

import msgspec
from django.core.exceptions import ValidationError
from django.db import IntegrityError
from django.utils.translation import gettext_lazy as _

from combat.encounters.formats import UnknownFormat
from megazoria.hosting.failures import is_storage_failure

NEWER = _("This archive is from a newer version of Megazoria. Upgrade this site first.")


class ArchiveRefused(Exception):
    """As text, it is the reason, for people."""


class Unsound(ValueError):
    """A record that no release could have written. As text, it names the field at fault."""


def expect(holds: object, field: str) -> None:
    if not holds:
        raise Unsound(field)


@contextmanager
def blaming(line: int) -> Iterator[None]:
    """Turn whatever an archive's data makes go wrong into a refusal.

    Rows are saved in batches, so the database may refuse one a few lines after it was read.
    """
    try:
        yield
    except UnknownFormat:
        raise ArchiveRefused(NEWER) from None
    # The data is tried on the code that will have to read it, which can fail in any way.
    except Exception as error:
        if isinstance(error, ArchiveRefused) or is_storage_failure(error):
            raise
        is_worded = isinstance(error, Unsound | msgspec.MsgspecError | IntegrityError)
        detail = str(error) if is_worded else repr(error)
        if isinstance(error, ValidationError):
            detail = " ".join(error.messages)
        text = _("By line %(line)s, the archive holds something that can't be played (%(detail)s).")
        raise ArchiveRefused(text % {"line": line, "detail": detail[:200]}) from error
