"""What the writer of a mail typed, without its subject, its quote and its signature."""

from __future__ import annotations

import re
from typing import NamedTuple

_SUBJECT = re.compile(r"\A\[Subject: .*?\](?:\n\n|\Z)", re.DOTALL)
_SIGNATURE = re.compile(r"^-- ?$", re.MULTILINE)
_GREETING = re.compile(r"\A(?i:hi|hello|hey|dear)(?: \w+)?[,!]?\n")
# A mail app's own last line, in the languages in which answers are read.
_ADVERT = re.compile(
    r"(?:Sent (?:from|with|via)|Get Outlook for|Envoyé de|Enviado d|Inviato da).{1,40}"
    r"|Von meinem .{1,30} gesendet"
)
# "On 1 Jun 2026 at 21:00, <address> wrote:" in any language. A client may wrap it, or leave out the address.
_DATED = r".{0,200}(?:\b20\d\d\b|\d:\d\d)"
_ADDRESSED = r".{0,200}@\S{1,100}>.{0,30}(?:\n.{0,30})?:"
_ABOVE_A_QUOTE = r".{0,200}(?:@.{0,100}\n.{0,30})?:(?=\s*^>)"
_ATTRIBUTION = re.compile(
    rf"^(?={_DATED})(?:.{{0,200}}\n(?!{_DATED}))??(?:{_ADDRESSED}|{_ABOVE_A_QUOTE}) ?$", re.MULTILINE
)
# What a client puts above a mail that it includes without quote marks: a rule, or a header with an address.
_INCLUDED = re.compile(
    r"^(?:-{2,20} ?\w.{0,60}--$|_{10,}$|\*?\w{2,12} ?:.{0,200}@.{0,200}\n\*?\w[\w -]{0,20}:)", re.MULTILINE
)
_QUOTE = re.compile(r"(?:^>.*\n?)+", re.MULTILINE)


class Parts(NamedTuple):
    typed: list[str]  # more than one if the writer answered between the lines of the quote
    quoted: str | None


def split(text: str, writer: str) -> Parts:
    """`writer` is the name that the mail came from."""
    text = _SUBJECT.sub("", text.replace("\r\n", "\n"))
    starts = [found for each in (_ATTRIBUTION, _INCLUDED) if (found := each.search(text))]
    if first := min(starts, key=re.Match.start, default=None):
        above, below = text[: first.start()], text[first.end() :]
        if not below.lstrip().startswith(">"):
            return Parts(_passages(above, writer), text[first.start() :] + "\n")
        text = above + below
    # What the quoted mail itself quoted is not what this one replies to.
    lines = re.findall(r"^> ?(?! ?>)(.*\n)", text + "\n", re.MULTILINE)
    return Parts(_passages(text, writer), "".join(lines) or None)


def _passages(text: str, writer: str) -> list[str]:
    return [typed for each in _QUOTE.split(text) if (typed := _unsigned(each, writer))]


def _unsigned(text: str, writer: str) -> str:
    """With no dashes above it, only a last paragraph is taken for a signature."""
    paragraphs = re.split(r"\n\s*\n", _GREETING.sub("", _SIGNATURE.split(text)[0].strip()).strip())
    if _ADVERT.fullmatch(paragraphs[-1]):
        paragraphs.pop()
    names = "|".join(map(re.escape, [writer, *re.findall(r"[^\W\d_]{2,}", writer)[:1]]))
    # A line with the writer's name alone, perhaps under a "Best regards,".
    if (
        writer
        and len(paragraphs) > 1
        and re.match(rf"(?:.{{1,20}},\n)?[-~ ]*(?i:{names}) *(?:\n|$)", paragraphs[-1])
    ):
        paragraphs.pop()
    return "\n\n".join(paragraphs)
