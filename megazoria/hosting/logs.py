import logging
import re

# The routes whose second part is a secret, plain or quoted inside a `next` parameter.
TOKEN = re.compile(r"((?:/|%2F)(?:join|reset|screen|setup)(?:/|%2F))[\w:-]+", re.IGNORECASE)


class TokenHidingFormatter(logging.Formatter):
    """Works on the finished text, so that tracebacks and other libraries' lines are covered."""

    def format(self, record: logging.LogRecord) -> str:
        return TOKEN.sub(r"\1***", super().format(record))


def explain_unknown_host(record: logging.LogRecord) -> bool:
    """Django's advice is to edit a setting, under a traceback. Here it is a variable."""
    complaint = record.getMessage().partition(" You may need")[0]
    record.msg = "%s If that name is this site's, set MEGAZORIA_URL or MEGAZORIA_LAN_ADDRESSES."
    record.args, record.exc_info = (complaint,), None
    return True
