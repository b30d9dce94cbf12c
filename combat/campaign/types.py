"""Type parameters for a rule system's own classes. Code for any system leaves them out."""

from typing import Any

from typing_extensions import TypeVar

StateT = TypeVar("StateT", default=Any)
FighterT = TypeVar("FighterT", default=Any)
SheetT = TypeVar("SheetT", default=Any)
TablesT = TypeVar("TablesT", default=Any)
