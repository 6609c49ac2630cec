"""Whether a tool's result clearly shows that a consequence was carried out.

Only the result's own status can say so. What it says of a payee, an account or a device is ignored.
"""

from __future__ import annotations

import re
from decimal import Decimal
from enum import Enum, auto

from .. import results
from ..results import Unreadable

LONGEST_TEXT = 10_000  # characters; a longer result is not read as a receipt


class _About(Enum):
    ITSELF = auto()
    SOMETHING_ELSE = auto()
    UNCLEAR = auto()  # it can speak against success, but never for it


# The words of the keys that lead to a value say what it is about.
_OWN = {
    "data", "result", "results", "response", "body", "output", "content", "structured", "attributes", "http",
    "item", "items", "batch", "header", "receipt", "current", "final", "execution", "operation", "action",
    "payment", "payments", "transfer", "transfers", "payout", "payouts", "transaction", "transactions", "tx",
    "charge", "donation", "order", "intent", "capture", "captures", "settlement", "send", "block",
}  # fmt: skip
_OTHERS = {
    "recipient", "payee", "receiver", "beneficiary", "destination", "target", "to", "counterparty",
    "merchant", "nonprofit", "charity", "organization", "campaign", "goal", "subscription",
    "sender", "payer", "source", "from", "actor", "user", "customer", "owner", "profile",
    "account", "wallet", "balance", "balances", "card", "bank", "address", "billing", "shipping", "kyc",
    "entity", "entities", "device", "devices",
    "metadata", "meta", "previous", "old", "email", "notification", "webhook",
}  # fmt: skip
_STATUS = re.compile(r"(?P<of>.*?) ?\b(?:status code|status|state|outcome)")

_FINAL = {
    "completed", "complete", "succeeded", "success", "successful", "sent", "paid", "settled", "confirmed",
    "done", "ok", "executed", "processed", "captured", "finalized", "delivered", "transferred",
    "outgoing_payment_sent", "200", "201",
}  # fmt: skip
# A blocked app is a success. A blocked payment is not.
_FINAL_WITHOUT_MONEY = {
    "blocked", "active", "enabled", "disabled", "locked", "paused", "applied", "added", "created", "updated",
    "posted", "published", "204",
}  # fmt: skip
_BAD_IF_SET = re.compile(
    r".*(?:error|errors|failure)(?:code|message|reason)?|(?:is)?(?:dryrun|simulated|simulation|test|testmode"
    r"|sandbox|preview|reversed|refunded|pending|cancelled|canceled|failed|declined)"
    r"|amountreversed|amountrefunded|nextaction|canceledat|requires.*|needs.*"
)
_MUST_BE_TRUE = re.compile(
    r"(?:is)?(?:success|successful|succeeded|ok|paid|sent|completed|settled|blocked|confirmed)"
)
_RECEIPTS = {"preimage", "paymentpreimage", "txhash", "transactionhash", "txid", "balancetransaction"}
_QUALIFIERS = ("code", "reason", "stage", "phase", "mode", "environment", "network")
_REMARKS = {"message", "detail", "details", "warning", "result", "output", "text", "info"}

# Only at the start: "sent" also ends "ready to be sent".
_SAYS_DONE = re.compile(
    r"(?i)^\W*(?:(?:you |successfully )?(?:transferred|sent|paid|donated)|success|done"
    r"|(?:your |the )?(?:payment|transfer|transaction|donation|payout)\b.{0,120}"
    r"\b(?:sent|complete|completed|succeeded|successful|confirmed|settled))\b"
)
_SAYS_APPLIED = re.compile(
    r"(?i)\b(?:blocked|blocking|locked|added|enabled|disabled|paused|posted|sent|successfully"
    r"|turned o(?:n|ff))\b"
)
_SAYS_OTHERWISE = re.compile(
    r"(?i)\b(?:not|no|never|cannot|unable|\w{1,9}n't|error|fail\w*|declin\w*|den(?:y|ied)|reject\w*|insufficient"
    r"|pending|await\w*|wait\w*|requir\w*|request\w*|approv\w*|allowance|queued|schedul\w*|processing"
    r"|initiated|submitted|draft|quote|invoice|link|simulat\w*|dry.run|test(?:net)?|sandbox|would|will|revers\w*"
    r"|revert\w*|refund\w*|cancel\w*|expired|time(?:d )?out|unknown|unconfirmed|partial\w*|already|held|hold"
    r"|review|verif\w*|code|otp|confirm|please|if"
    r"|nothing|needs?|before|exceed\w*|unsuccessful|ready)\b|\?"
)
_ADDRESS = re.compile(r"https?://\S+")
_STATUS_LINE = re.compile(
    r"(?im)^[-* \t]{0,8}(?:(?:payment|transfer|transaction) )?(?:status|state)[* \t]{0,20}:[* \t]{0,20}(\w+)"
)
_FIRST_STEP = re.compile(r"(?i)\b(?:submitted|initiated|requested)\b")
_ID = re.compile(r"(?:charge|payment|transfer|transaction|donation)?id")
_DESCRIBES = re.compile(
    r"note|memo|description|currency|to|recipient|user(?:name|id)?|created(?:at)?|timestamp"
)
_UNFINISHED = re.compile(
    r"(?i)fail|declin|denied|reject|error|pending|wait|requir|queued|schedul|processing|progress|initiated"
    r"|submitted|draft|revers|revert|return|refund|cancel|expired|unclaimed|unconfirmed|unpaid|held|hold|review"
)


def is_success(result: str, *, money: bool) -> bool:
    try:
        value = results.unwrap(result)
    except Unreadable:
        return False
    signs = {_sign(path, leaf, money) for path, leaf in results.leaves(_unboxed(value))}
    return True in signs and False not in signs


def is_only_sent(result: str) -> bool:
    """A chain's hash with no status: the wallet has handed the transfer on, and it may yet revert."""
    text = results.text_of(result)[:LONGEST_TEXT]
    has_hash = re.search(r"(?i)(?:\b(?:tx|transaction)?_?hash|\btx_?id|\bsignature)\W+\w{16}", text)
    return has_hash is not None and not re.search(r"(?i)status|\bstate\b|\bconfirmed|\bmined|preimage", text)


def is_bare_receipt(result: str, amount: Decimal) -> bool:
    """Some wallets have no status, and answer a payment with its id, its amount and nothing to act on."""
    try:
        record = results.unwrap(result)
    except Unreadable:
        return False
    if not isinstance(record, dict):
        return False
    fields = {"".join(results.key_words(key)): value for key, value in record.items()}
    ids = [fields.pop(name) for name in list(fields) if _ID.fullmatch(name)]
    if len(ids) != 1 or not ids[0] or _SAYS_OTHERWISE.search(str(ids[0])[:200].replace("_", " ")):
        return False
    return fields.pop("amount", None) == amount and all(map(_DESCRIBES.fullmatch, fields))


def _unboxed(value: object) -> object:
    """The only thing in a result is what it is about, whatever its key is called."""
    while isinstance(value, dict) and len(value) == 1:
        ((key, inner),) = value.items()
        if (
            not isinstance(inner, dict)
            or _about(results.key_words(key)) is _About.SOMETHING_ELSE
            or _is_bad(key)
        ):
            break
        value = inner
    return value


def _sign(path: results.Path, value: object, money: bool) -> bool | None:
    """True for a sign of success, False for a sign against it, and None for neither."""
    *above, key = path or ("text",)
    words = results.key_words(key)
    status = _STATUS.fullmatch(" ".join(words))
    subject = [word for each in above for word in results.key_words(each)]
    about = _about((*subject, *(status["of"].split() if status else ())))
    # An error's details may name anything, so only what leads to it says whose error it is.
    if value and (bad := next((at for at, each in enumerate(path) if _is_bad(each)), None)) is not None:
        leads_to_it = tuple(word for each in path[:bad] for word in results.key_words(each))
        return None if _about(leads_to_it) is _About.SOMETHING_ELSE else False
    if about is _About.SOMETHING_ELSE or value is None:
        return None
    if status and about is _About.UNCLEAR:
        return False if _UNFINISHED.search(str(value)) else None
    sign = _is_final(value, money) if status else _sign_of_field("".join(words), value, money)
    return None if sign and about is _About.UNCLEAR else sign


def _about(words: tuple[str, ...]) -> _About:
    if _OWN.issuperset(words):
        return _About.ITSELF
    # In "bank_transfer" it is the last word that counts.
    is_other = not _OTHERS.isdisjoint(words) and words[-1] not in _OWN
    return _About.SOMETHING_ELSE if is_other else _About.UNCLEAR


def _is_bad(key: str) -> bool:
    return _BAD_IF_SET.fullmatch("".join(results.key_words(key))) is not None


def _is_final(status: object, money: bool) -> bool:
    return str(status).lower() in (_FINAL if money else _FINAL | _FINAL_WITHOUT_MONEY)


def _sign_of_field(name: str, value: object, money: bool) -> bool | None:
    if name == "livemode":
        return None if value else False
    if name == "blocked" and value:
        return not money
    if _MUST_BE_TRUE.fullmatch(name) and isinstance(value, bool):
        return value
    if name.endswith(_QUALIFIERS) and _SAYS_OTHERWISE.search(str(value or "")[:200].replace("_", " ")):
        return False
    if name in _RECEIPTS:
        return bool(value)
    return _sign_of_text(value, money) if name in _REMARKS and isinstance(value, str) else None


def _sign_of_text(text: str, money: bool) -> bool | None:
    if len(text) > LONGEST_TEXT:
        return False
    statuses = _STATUS_LINE.findall(text)
    if not all(_is_final(each, money) for each in statuses):
        return False
    text = _ADDRESS.sub("", text)
    if statuses:  # a heading such as "Payment submitted" is older news than its status
        text = _FIRST_STEP.sub("", text)
    if _SAYS_OTHERWISE.search(text) or (money and re.search(r"(?i)\bblocked\b", text)):
        return False
    return bool(statuses or _SAYS_DONE.search(text) or (not money and _SAYS_APPLIED.search(text))) or None
