import unicodedata


def folded(text: str) -> str:
    """`text` without accents, case or extra spaces, for searching, sorting and matching."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return " ".join("".join(c for c in letters if not unicodedata.combining(c)).split())
