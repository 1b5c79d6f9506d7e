import logging
import re

_TOKENS = re.compile(
    r"(/join/|/s/|/accounts/first/|/accounts/reset/[^/\s]+/|/webhooks/[0-9]+/|://[^:/\s]+:(?=\S*@))[^/@\s'\"]+"
)


class Discreet(logging.Formatter):
    """An address can hold an invitation's token, a share link's, or a password."""

    def format(self, record: logging.LogRecord) -> str:
        return _TOKENS.sub(r"\1…", super().format(record))
