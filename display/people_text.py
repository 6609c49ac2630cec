"""What the owner is told about the people whom they have invited."""

from __future__ import annotations

from collections.abc import Sequence

from ..core import people
from ..core.people import Person, Stage
from ..errors import Refused
from ..terms import Promise
from . import score_text, wording
from .catalogue import _
from .notice_text import say
from .wording import RenderContext

_LASTS = wording.count(people.INVITATION_LASTS.days, "day")


def nobody() -> str:
    return _("Nobody is invited yet. To have a friend hold you to a promise: `/promises invite <name>`")


def needs_setup() -> str:
    return _("Nothing is sent to anyone until you type /promises setup.")


def link(person: Person, bot: str, code: str) -> str:
    url = f"https://t.me/{bot}?start={people.START}{code}"
    return (
        f"Send {_name(person)} this link. It works once, for {_LASTS}. "
        f"I will tell you when they agree.\n{url}"
    )


def code_sent(person: Person) -> str:
    return (
        f"In a few minutes {_name(person)} gets a code at {wording.safe(person.chat or '', 200)}. If they "
        "agree, they give it to you, and you type: `/promises people accept <code>`"
    )


def has_blocked(person: Person) -> str:
    return (
        f"⚠ My messages do not reach {_name(person)}, who may have blocked the bot. Until they unblock it, "
        "they see nothing and can dispute nothing."
    )


def not_delivered(person: Person, error: str) -> str:
    what = "A message" if person.stage is Stage.AGREED else "The invitation"
    return f"⚠ {what} to {_who(person)} could not be delivered: {wording.safe(error, 200)}"


def listing(everyone: Sequence[Person], promises: Sequence[Promise], render: RenderContext) -> str:
    lines = [f"- {_who(person)}: {_standing(person, promises, render)}" for person in everyone]
    for promise in promises:
        for part in people.TERMS:
            name = getattr(promise.latest, part)
            if name and not any(person.is_called(name) for person in everyone):
                lines.append(f"- {wording.safe(name, 40)}: {part} of {render.name(promise)}, but not invited")
    return wording.fit([*lines, "To remove someone: `/promises people remove <name>`"]) if lines else nobody()


@say.register
def _joined(notice: people.Joined, render: RenderContext) -> str:
    person, text = notice.person, f"{_who(notice.person)} has agreed to help"
    if notice.promises:
        return f"{text}, as {_standing(person, notice.promises, render)}."
    part = "supporter" if person.is_one_way else "supporter or referee"
    return f"{text}, and sees nothing yet. Tell me of which promise they should be the {part}."


@say.register
def _left(notice: people.Left, render: RenderContext) -> str:
    person = notice.person
    if notice.was_removed:
        text = f"{_name(person)} is removed"
    else:
        text = f"{_name(person)} has {'left' if person.stage is Stage.AGREED else 'said no'}"
    if not notice.promises:
        return f"{text}."
    return f"{text}, and no longer sees {wording.joined([render.name(each) for each in notice.promises])}."


@say.register
def _disputed(notice: people.Disputed, render: RenderContext) -> str:
    promise, referee = notice.history.promise, wording.safe(notice.referee, 40)
    result = "it is a miss" if people.is_a_miss(notice.history, notice.day) else "that day does not count"
    text = f"✗ {referee} disputes {render.name(promise)} on {render.full_day(notice.day)}, so {result}."
    if notice.is_binding:
        return f"{text} Only {referee} can take that back."
    terms = promise.terms_on(notice.day)
    is_a_number = terms.reach is not None or terms.sums_to_target
    command = f"total {promise.id} <amount>" if is_a_number else f"done {promise.id}"
    return f"{text} To overrule that: `/promises {command} {notice.day}`"


@say.register
def _withdrawn(notice: people.DisputeWithdrawn, render: RenderContext) -> str:
    history, referee = notice.history, wording.safe(notice.referee, 40)
    day = f"{render.name(history.promise)} on {render.full_day(notice.day)}"
    return f"✓ {referee} took back the dispute of {day}: {score_text.day_result(history, notice.day)}."


def not_invited(name: str, everyone: Sequence[Person]) -> Refused:
    name = wording.safe(name, 40)
    known = f" You have invited {wording.joined([_name(each) for each in everyone])}." if everyone else ""
    return Refused(f"Nobody called {name} is invited.{known} To invite them: /promises invite {name}")


def has_not_agreed(person: Person) -> Refused:
    return Refused(f"{_name(person)} has not agreed yet. Name them on the promise once they have.")


def cannot_referee(person: Person) -> Refused:
    return Refused(f"{_name(person)} cannot answer where they are, so can be a supporter but no referee.")


def is_disputed(referee: str) -> Refused:
    return Refused(f"{wording.safe(referee, 40)} has disputed that day, so no proof counts for it.")


def already_agreed(person: Person) -> Refused:
    return Refused(f"{_name(person)} has agreed already. For someone else, choose another name.")


def target_is_taken(person: Person) -> Refused:
    return Refused(f"That is where {_name(person)} is invited.")


def not_a_name(longest: int) -> Refused:
    return Refused(f"A name needs a letter, and has at most {longest} characters.")


def not_a_target(text: str) -> Refused:
    return Refused(
        f"I cannot send to {wording.quoted(text)}. Name one place on a platform that Hermes has, like "
        "email:tom@example.com or discord:123456."
    )


def too_many(most: int) -> Refused:
    return Refused(f"{most} people are invited already. Remove someone first.")


def wrong_code() -> Refused:
    return Refused(f"That is not the code of an open invitation. A code works once, for {_LASTS}.")


def no_telegram() -> Refused:
    return Refused(
        "A link needs Hermes's gateway to be running with Telegram. To reach someone one-way instead: "
        "`/promises invite <name> <target>`, with a target like email:tom@example.com"
    )


def job_title(person: Person) -> str:
    return f"News for {_name(person)}"


def _name(person: Person) -> str:
    return wording.safe(person.name, 40)


def _who(person: Person) -> str:
    if person.is_one_way:
        return f"{_name(person)} ({wording.safe(person.chat or '', 200)})"
    return f"{_name(person)} (@{wording.safe(person.handle, 40)})" if person.handle else _name(person)


def _standing(person: Person, promises: Sequence[Promise], render: RenderContext) -> str:
    if person.stage is not Stage.AGREED:
        ends = (person.since + people.INVITATION_LASTS).astimezone(render.zone)
        return f"invited until {wording.date_of(ends.date())}"
    parts = []
    for part in people.TERMS:
        if names := [render.name(each) for each in promises if part in person.parts_in(each.latest)]:
            parts.append(f"{part} of {wording.joined(names)}")
    return "; ".join(parts) or "has agreed, and is on no promise"
