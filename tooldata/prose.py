"""What a tool says in words about its own result: that it failed, or that there is more."""

from __future__ import annotations

import re

_FAILURE = re.compile(
    r"(?i)\b(error|errors|failed|failure|exception|traceback|unauthori[sz]ed|forbidden|denied|expired"
    r"|unable|cannot|could not|couldn't|invalid|timed out|not connected|rate limit|unavailable"
    r"|log ?in|sign in|authenticate)\b"
)
_PARTIAL = re.compile(
    r"(?i)\b(?:showing (?:the )?(?:first )?(\d{1,9}) of (\d{1,9})|more (?:results )?available"
    r"|next (?:page|cursor))|^[\w ]{1,40}: (\d{1,9})/(\d{1,9})$|RESULT TRUNCATED",
    re.MULTILINE,
)


def is_failure(line: str) -> bool:
    return bool(_FAILURE.search(line[:300]))


def is_partial(text: str) -> bool:
    for found in _PARTIAL.finditer(text):
        shown, total = found[1] or found[3], found[2] or found[4]
        if shown is None or int(shown) < int(total):
            return True
    return False
