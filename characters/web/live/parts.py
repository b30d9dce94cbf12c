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


def without(html: bytes, held: frozenset[bytes]) -> tuple[bytes, frozenset[bytes]]:
    """Return the page with a stub for each part that is held, and the digests of all its parts."""
    mark, end = _MARK.encode(), _END.encode()
    *pieces, last = html.split(end)
    kept, digests = [], []
    for piece in pieces:
        start, _, rest = piece.partition(mark)
        digests.append(digest := rest[: rest.index(b'"')])
        if digest in held:
            kept.append(b'%b data-same="%b"></%b>' % (start, digest, start.rpartition(b"<")[2]))
        else:
            kept += piece, end
    return b"".join([*kept, last]), frozenset(digests)
