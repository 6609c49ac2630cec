"""Whether a tool's result clearly shows that a consequence was carried out."""

from __future__ import annotations

import re

from . import results
from .results import Unreadable

_FINAL = {"completed", "complete", "succeeded", "success", "successful", "sent", "paid", "settled",
          "confirmed", "done", "ok", "executed", "outgoing_payment_sent", "200", "201"}  # fmt: skip
# A blocked app is a success. A blocked payment is not.
_FINAL_WITHOUT_MONEY = {"blocked", "active", "enabled", "locked", "applied", "added", "created"}
_BAD_IF_SET = re.compile(
    r".*(?:error|errors|failure)(?:code|message|reason)?|dryrun|simulated|simulation|test|testmode"
    r"|sandbox|preview|reversed|amountreversed|refunded|amountrefunded|pending|nextaction|canceledat"
    r"|cancelled|canceled|failed|declined|requires.*|needs.*"
)
_MUST_BE_TRUE = {"success", "ok", "paid", "sent", "completed", "settled", "blocked", "confirmed"}
_RECEIPTS = {"preimage", "txhash", "transactionhash", "txid", "balancetransaction"}
# Only at the start: "sent" also ends "ready to be sent".
_SAYS_DONE = re.compile(
    r"(?i)^\W*(?:(?:successfully )?(?:transferred|sent|paid|donated)|success|done"
    r"|(?:your |the )?(?:payment|transfer|transaction|donation|payout)\b.{0,120}"
    r"\b(?:sent|complete|completed|succeeded|successful))\b"
)
_SAYS_BLOCKED = re.compile(r"(?i)\b(?:blocked|blocking|locked|added|enabled|disabled|paused|posted)\b")
_SAYS_OTHERWISE = re.compile(
    r"(?i)\b(?:not|no|never|cannot|unable|\w+n't|error|fail\w*|declin\w*|den(?:y|ied)|reject\w*|insufficient"
    r"|pending|await\w*|wait\w*|requir\w*|request\w*|approv\w*|allowance|queued|schedul\w*|processing"
    r"|initiated|submitted|draft|quote|invoice|link|simulat\w*|dry.run|test(?:net)?|sandbox|would|will|revers\w*"
    r"|revert\w*|refund\w*|cancel\w*|expired|time(?:d )?out|unknown|unconfirmed|partial\w*|already|held|hold"
    r"|review|verif\w*|code|otp|confirm|please|if"
    r"|nothing|needs?|before|exceed\w*|unsuccessful|ready)\b|\?"
)
_QUALIFIERS = ("code", "reason", "stage", "phase", "mode", "environment", "network")
_REMARKS = {"message", "detail", "details", "warning", "result", "output", "text", "info"}


def is_success(result: str, *, money: bool) -> bool:
    try:
        value = results.unwrap(result)
    except Unreadable:
        return False
    signs = [
        _sign("".join(results.key_words(path[-1])) if path else "text", path, leaf, money)
        for path, leaf in results.leaves(value)
    ]
    return True in signs and False not in signs


def _sign(name: str, path: results.Path, value: object, money: bool) -> bool | None:
    """True for a sign of success, False for a sign against it, and None for neither."""
    if value and any(_BAD_IF_SET.fullmatch("".join(results.key_words(key))) for key in path):
        return False
    if name.endswith(("status", "state", "statuscode", "outcome")) and value is not None:
        return str(value).lower() in (_FINAL if money else _FINAL | _FINAL_WITHOUT_MONEY)
    if name == "livemode":
        return None if value else False
    if name == "blocked" and value:
        return not money
    if name in _MUST_BE_TRUE and isinstance(value, bool):
        return value
    if name.endswith(_QUALIFIERS) and _SAYS_OTHERWISE.search(str(value or "").replace("_", " ")):
        return False
    if name in _RECEIPTS:
        return bool(value)
    if name in _REMARKS and isinstance(value, str):
        if _SAYS_OTHERWISE.search(value) or (money and re.search(r"(?i)\bblocked\b", value)):
            return False
        return bool(_SAYS_DONE.search(value) or (not money and _SAYS_BLOCKED.search(value))) or None
    return None
