import unicodedata


def folded(text: str) -> str:
    """`text` without accents, case or extra spaces, for searching, sorting and matching."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return " ".join("".join(c for c in letters if not unicodedata.combining(c)).split())


def search_words(query: str) -> list[str]:
    """As many as a person would type, in a form that any database can be asked for."""
    return folded(query.replace("\0", "")[:200]).split()[:10]
