class ArchiveRefused(Exception):
    """An archive can't be read or written. As text, it is the reason, for people."""


class Unsound(ValueError):
    """A record that no release could have written. As text, it names the field at fault."""


def expect(holds: object, field: str) -> None:
    if not holds:
        raise Unsound(field)
