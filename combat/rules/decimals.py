"""Numbers as people type them, with a decimal comma or a decimal point."""

import re

_AMBIGUOUS = re.compile(r"[+-]?(?!0+[.,])[0-9]{1,3}[.,][0-9]{3}")


def is_ambiguous(number: str) -> bool:
    """Whether it is like "1.500": fifteen hundred in Spain, and one and a half in Britain."""
    return bool(_AMBIGUOUS.fullmatch(number))
