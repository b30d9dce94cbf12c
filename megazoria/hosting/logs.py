import logging
import re

# The routes whose second part is a secret, plain or quoted inside a `next` parameter.
TOKEN = re.compile(r"((?:/|%2F)(?:join|screen|setup)(?:/|%2F))[\w:-]+", re.IGNORECASE)


class TokenHidingFormatter(logging.Formatter):
    """Works on the finished text, so that tracebacks and other libraries' lines are covered."""

    def format(self, record: logging.LogRecord) -> str:
        return TOKEN.sub(r"\1***", super().format(record))
