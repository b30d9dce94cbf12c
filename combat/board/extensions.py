"""What other features add to the board. Each registers its part as Django starts."""

from collections.abc import Callable, Iterable
from datetime import datetime
from typing import Any

from django.http import HttpResponse

from characters.access import Viewer
from combat.board.forms.actions import ActionForm
from combat.encounters.visibility import VisibleFight

ContextMaker = Callable[[VisibleFight], dict[str, Any]]

# By the name in their URL.
FORMS: dict[str, type[ActionForm]] = {}
# Each gives some of the context of the board, or of the table screen.
ON_THE_BOARD: list[ContextMaker] = []
ON_THE_SCREEN: list[ContextMaker] = []
# Each gives what the table screen shows instead of a fight that last changed then, or else "".
BETWEEN_FIGHTS: list[Callable[[Viewer, datetime | None], str]] = []
# Each takes the arguments of `respond`, and gives a page to answer with instead, or None.
IN_ITS_PLACE: list[Callable[..., HttpResponse | None]] = []


def context(makers: Iterable[ContextMaker], visible: VisibleFight) -> dict[str, Any]:
    return {name: value for maker in makers for name, value in maker(visible).items()}
