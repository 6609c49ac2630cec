"""Keys, seed phrases and passwords among a tool's arguments or in its result. None is saved or shown."""

from __future__ import annotations

import re

HIDDEN = "(hidden)"

_KEY = re.compile(
    r"private_?key|priv_?key|secret|seed|mnemonic|recovery_?(?:phrase|words)|pass_?(?:word|phrase|code|wd)"
    r"|(?:api|access|signing|signer|wallet|admin)_?key|(?:access|auth|bearer|refresh|api)_?token"
    r"|authorization$|macaroon|^(?:pk|pin|wif|xprv)$"
)
_VALUE = re.compile(r"\b(?:[sr]k_(?:live|test)_\w{8}|[xyz]prv\w{50}|nsec1\w{50})|PRIVATE KEY--|[?&]secret=")
_SEED_PHRASE = re.compile(r"(?:[a-z]{3,8} ){11}(?:(?:[a-z]{3,8} ){12})?[a-z]{3,8}")
# A hash, and an address on some chains, have this shape too. So it is a key only under a key's name.
_32_BYTES = re.compile(r"(?:0x)?[0-9a-fA-F]{64}")
_HOLDER = re.compile(r"^(?:key|signer|account|wallet|from|sender)$")
_REMARK = re.compile(r"memo|note|message|text|body|comment|description|reason")


def masked(value: object, key: str = "") -> object:
    name = re.sub(r"[\s-]", "_", key.lower())
    if _KEY.search(name) and value and not isinstance(value, bool):
        return HIDDEN
    if isinstance(value, dict):
        return {each: masked(inner, str(each)) for each, inner in value.items()}
    if isinstance(value, list):
        return [masked(each, key) for each in value]
    return HIDDEN if isinstance(value, str) and _looks_secret(name, value) else value


def masked_in(text: str) -> str:
    """An error may repeat the key that it complains of."""
    if re.search(r"(?i)priv\w*.?key|secret|mnemonic|seed", text):
        return _SEED_PHRASE.sub(HIDDEN, _32_BYTES.sub(HIDDEN, text))
    return text


def are_in(value: object) -> bool:
    return masked(value) != value


def _looks_secret(key: str, text: str) -> bool:
    return bool(
        _VALUE.search(text)
        or (_SEED_PHRASE.fullmatch(text) and not _REMARK.search(key))
        or (_32_BYTES.fullmatch(text) and _HOLDER.match(key))
    )
