"""Parts of a live page that a browser is sent once, and keeps for as long as they stay the same."""

from hashlib import blake2b

from django.utils.safestring import SafeString

# Users' text is escaped, so it can hold neither of these.
_MARK, _END = ' data-part="', "<!--/-->"


def part(html: str) -> SafeString:
    """Mark one element, which has attributes and holds no other part."""
    tag, rest = html.strip().split(None, 1)
    digest = blake2b(html.encode(), digest_size=6).hexdigest()
    return SafeString(f'{tag}{_MARK}{digest}" {rest}{_END}')


def without(html: str, held: frozenset[str]) -> tuple[str, frozenset[str]]:
    """Return the page with a stub for each part that is held, and the digests of all its parts."""
    *pieces, last = html.split(_END)
    kept, digests = [], []
    for piece in pieces:
        start, _, rest = piece.partition(_MARK)
        before, _, tag = start.rpartition("<")
        digests.append(digest := rest[: rest.index('"')])
        stub = f'{before}<{tag} data-same="{digest}"></{tag}>'
        kept.append(stub if digest in held else piece + _END)
    return "".join([*kept, last]), frozenset(digests)


def frame_without(frame: bytes, held: frozenset[str]) -> tuple[bytes, frozenset[str]]:
    text, digests = without(frame.decode(), held)
    return text.encode(), digests
