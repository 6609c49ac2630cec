"""What a person typed, without all that Hermes wraps around it."""

from __future__ import annotations

import html
import re
from typing import NamedTuple

from . import mail

EDITED = "[The user edited an earlier message. It now reads:]\n"
FORWARDED = "[The user forwarded this, or a part of it:]\n"

_NOTICE = re.compile(
    r"\[(?:IMPORTANT:|System|SYSTEM|ASYNC DELEGATION|Continuing toward|Session was just|Heartbeat"
    r"|/learn|/loop|/plan|OUT-OF-BAND|CONTEXT COMPACTION)"
)
_SKILL, _SKILL_WORDS = "[IMPORTANT: The user has invoked the", "alongside the skill invocation: "
_STEER_START, _STEER_END = "[OUT-OF-BAND USER MESSAGE", "[/OUT-OF-BAND USER MESSAGE]"
_REVIEW = "Review the conversation above"
_SUFFIX = re.compile(r"\n\n(?:--- (?:Attached Context|Context Warnings) ---|\[Image attached)")
_REPLY = re.compile(r'\[Replying to[^"\n]{0,200}: "')
_NOTES = re.compile(r"(?:\[(?:The user sent|Triggering message|voice message)[^\n]*\](?:\n\n|\Z))*")
_IMAGE, _THREAD_END = "[The user sent an image~", "[End of thread context]\n\n"
_PILL = re.compile(r'(?:<p>)?<a href="https://matrix\.to/#/([^"]+)">([^<]+)</a>')
_NAME = re.compile(r"\[[^\]\n]{1,80}\] ")
_VOICE = re.compile(r'"([^"]*)"(?=\n\n|\Z)')


class Incoming(NamedTuple):
    words: str | None  # None if the person's own words are absent, or cannot be told apart
    quoted: str | None = None
    is_notice: bool = False
    is_review: bool = False
    edit: str | None = None  # what an earlier message now reads
    mixed: str | None = None  # a text in which the person's words cannot be told from someone else's


def unwrap(content: object, platform: str = "", name: str = "") -> Incoming:
    text = _text(content)
    if text.startswith(_REVIEW):
        return Incoming(None, is_review=True)
    if EDITED in text:
        return Incoming(None, edit=text.rpartition(EDITED)[2].strip())
    if FORWARDED in text:
        return Incoming(None, mixed=text.partition(FORWARDED)[2].strip())
    if text.startswith(_SKILL):
        _, found, typed = text.rpartition(_SKILL_WORDS)
        return Incoming(typed.partition("\n\n[")[0].strip() or None if found else None)
    if platform != "email" and "[" not in text and "\n\n" not in text and not text.startswith('"'):
        return Incoming(text.strip() or None)
    if _NOTICE.search(text):
        return Incoming(None, is_notice=True)
    if "[Content of " in text:  # a file's text runs into its caption with no marker between
        return Incoming(None, mixed="")
    text = _SUFFIX.split(text, maxsplit=1)[0]
    if platform == "email":
        return _peel_mail(text, name)
    return _peel(text)


def without_mention(text: str, content: object, bot: str) -> str:
    """Of a Matrix message. Hermes takes out the bot's address, but not its name or the colon after it."""
    names = [bot.removeprefix("@").partition(":")[0]]
    page = content.get("formatted_body") if isinstance(content, dict) else None
    pill = _PILL.match(str(page or "").rpartition("</mx-reply>")[2])
    if pill and pill[1].replace("%40", "@").replace("%3A", ":") == bot:
        names.append(html.unescape(pill[2]))
        text = text.removeprefix(f"{names[-1]} ")
    return re.sub(rf"(?i)\A(?:{'|'.join(map(re.escape, names))})?[:,]\s+", "", text)


def joined_lines(history: object, opening: object) -> list[str]:
    """What the user has sent since the model last spoke, but for the message that opened the turn."""
    lines: list[str] = []
    for row in reversed(history if isinstance(history, list) else []):
        text = _text(row.get("content"))
        if row.get("role") == "user":
            lines[:0] = text.splitlines()
        elif row.get("role") != "tool":
            break
        elif text.endswith(_STEER_END):  # 0.19 puts it after the last tool's result
            lines[:0] = text.rpartition(_STEER_START)[2].splitlines()
    opened_with = set(_text(opening).splitlines())
    return [line for line in lines if line not in opened_with]


def agent_has_asked(history: object) -> bool:
    """Whether the agent's last reply ends in a question, or nearly."""
    for row in reversed(history if isinstance(history, list) else []):
        if row.get("role") == "assistant":
            return not {"?", "\uff1f", "\u061f"}.isdisjoint(_text(row.get("content"))[-500:])
    return False


def _text(content: object) -> str:
    if isinstance(content, list):
        parts = (part.get("text") for part in content if isinstance(part, dict))
        return "\n".join(part for part in parts if isinstance(part, str))
    return content if isinstance(content, str) else ""


def _peel_mail(text: str, name: str) -> Incoming:
    text = text.rpartition("~]\n\n")[2] if _IMAGE in text else text
    typed, quoted = mail.split(_NOTES.sub("", text, count=1), name)
    if len(typed) == 1:
        return Incoming(typed[0], quoted)
    return Incoming(None, mixed="\n".join(typed))


def _peel(text: str) -> Incoming:
    """What is wrapped is not escaped, so each wrapper is cut at the last place where it could end."""
    text, quoted = text.rstrip() + "\n\n", None
    ends = ["[New message]\n", _THREAD_END]
    if _IMAGE in text:
        ends.append("~]\n\n")
    if reply := _REPLY.match(text):
        if (end := text.rfind('"]\n\n')) < 0:
            return Incoming(None, mixed="")
        quoted = text[reply.end() : end]
        ends.append('"]\n\n')
    text = text[max((text.rfind(end) + len(end) for end in ends if end in text), default=0) :]
    if notes := _NOTES.match(text):
        text = text[notes.end() :]
    spoken = ""
    if voice := _VOICE.match(text):
        spoken, text = voice[1] + "\n", text[voice.end() :].lstrip()
    if name := _NAME.match(text):
        text = text[name.end() :]
    if text.startswith("["):
        return Incoming(None, quoted, mixed="")
    return Incoming((spoken + text).strip() or None, quoted)
