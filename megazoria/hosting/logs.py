import logging
import re

# The routes whose second part is a secret, plain or quoted inside a `next` parameter.
TOKEN = re.compile(r"((?:/|%2F)(?:join|reset|screen|setup)(?:/|%2F))[\w:-]+", re.IGNORECASE)


class TokenHidingFormatter(logging.Formatter):
    """Hide secret links in the formatted text, which covers tracebacks and libraries' lines."""

    def format(self, record: logging.LogRecord) -> str:
        return TOKEN.sub(r"\1***", super().format(record))


def explain_unknown_host(record: logging.LogRecord) -> bool:
    """Replace Django's traceback and its advice on ALLOWED_HOSTS with the variables to set."""
    complaint = record.getMessage().partition(" You may need")[0]
    record.msg = "%s If that name is this site's, set MEGAZORIA_URL or MEGAZORIA_LAN_ADDRESSES."
    record.args, record.exc_info = (complaint,), None
    return True
