"""What the owner is told about the people whom they have invited."""

from __future__ import annotations

from collections.abc import Sequence

from ..core import people
from ..core.people import Person, Stage
from ..errors import Refused
from ..terms import Promise
from ..values import languages
from . import catalogue, score_text, wording
from .catalogue import _, ngettext
from .notice_text import say
from .wording import RenderContext


def nobody() -> str:
    return _("Nobody is invited yet. To have a friend hold you to a promise: `/promises invite <name>`")


def needs_setup() -> str:
    return _("Nothing is sent to anyone until you type /promises setup.")


def link(person: Person, bot: str, code: str) -> str:
    text = ngettext(
        "Send {person} this link. It works once, for {count} day. I will tell you when they agree.",
        "Send {person} this link. It works once, for {count} days. I will tell you when they agree.",
        people.INVITATION_LASTS.days,
        person=_name(person),
    )
    return f"{text}\nhttps://t.me/{bot}?start={people.START}{code}"


def code_sent(person: Person) -> str:
    return _(
        "In a few minutes {person} gets a code at {address}. If they agree, they give it to you, and you "
        "type: {command}",
        person=_name(person),
        address=_address(person),
        command="`/promises people accept <code>`",
    )


def language_set(person: Person) -> str:
    assert person.language is not None
    # Translators: {language} is a language's own name for itself, such as "Deutsch".
    text = _("Language for {person}: {language}.", person=_name(person), language=_language(person.language))
    if person.stage is Stage.AGREED or not person.is_one_way:
        return text
    command = wording.code(f"/promises invite {person.name} {person.chat} {person.language}")
    again = _("To send the invitation again in that language: {command}", command=command)
    return wording.sentences(text, again)


def has_blocked(person: Person) -> str:
    return _(
        "⚠ My messages do not reach {person}, who may have blocked the bot. Until they unblock it, "
        "they see nothing and can dispute nothing.",
        person=_name(person),
    )


def not_delivered(person: Person, error: str) -> str:
    who, error = _who(person), wording.safe(error, 200)
    if person.stage is Stage.AGREED:
        return _("⚠ A message to {person} could not be delivered: {error}", person=who, error=error)
    return _("⚠ The invitation to {person} could not be delivered: {error}", person=who, error=error)


def listing(everyone: Sequence[Person], promises: Sequence[Promise], render: RenderContext) -> str:
    lines = [_row(person, promises, render) for person in everyone]
    for promise in promises:
        for part in people.TERMS:
            name = getattr(promise.latest, part)
            if name and not any(person.is_called(name) for person in everyone):
                lines.append(
                    "- " + wording.labelled(wording.safe(name, 40), _uninvited(part, render.name(promise)))
                )
    if not lines:
        return nobody()
    return wording.fit(
        [*lines, _("To remove someone: {command}", command="`/promises people remove <name>`")]
    )


@say.register
def _joined(notice: people.Joined, render: RenderContext) -> str:
    person, who = notice.person, _who(notice.person)
    if notice.promises:
        parts = _standing(person, notice.promises, render)
        # Translators: {parts} is such as "supporter of Run; referee of Stretch".
        return _("{person} has agreed to help: {parts}.", person=who, parts=parts)
    if person.is_one_way:
        advice = _("Tell me of which promise they should be the supporter.")
    else:
        advice = _("Tell me of which promise they should be the supporter or referee.")
    return wording.sentences(_("{person} has agreed to help, and sees nothing yet.", person=who), advice)


@say.register
def _left(notice: people.Left, render: RenderContext) -> str:
    person, has_agreed = _name(notice.person), notice.person.stage is Stage.AGREED
    names = wording.joined([render.name(each) for each in notice.promises])
    if notice.was_removed and names:
        return _("{person} is removed, and no longer sees {names}.", person=person, names=names)
    if notice.was_removed:
        return _("{person} is removed.", person=person)
    if has_agreed and names:
        return _("{person} has left, and no longer sees {names}.", person=person, names=names)
    if has_agreed:
        return _("{person} has left.", person=person)
    if names:
        return _("{person} has said no, and no longer sees {names}.", person=person, names=names)
    return _("{person} has said no.", person=person)


@say.register
def _disputed(notice: people.Disputed, render: RenderContext) -> str:
    promise, referee = notice.history.promise, wording.safe(notice.referee, 40)
    slots = {"person": referee, "name": render.name(promise), "day": render.full_day(notice.day)}
    if people.is_a_miss(notice.history, notice.day):
        text = _("✗ {person} disputes {name} on {day}, so it is a miss.", **slots)
    else:
        text = _("✗ {person} disputes {name} on {day}, so that day does not count.", **slots)
    if notice.is_binding:
        return wording.sentences(text, _("Only {person} can take that back.", person=referee))
    terms = promise.terms_on(notice.day)
    is_a_number = terms.reach is not None or terms.sums_to_target
    action = f"total {promise.id} <amount>" if is_a_number else f"done {promise.id}"
    command = f"`/promises {action} {notice.day}`"
    return wording.sentences(text, _("To overrule that: {command}", command=command))


@say.register
def _withdrawn(notice: people.DisputeWithdrawn, render: RenderContext) -> str:
    return _(
        "✓ {person} took back the dispute of {name} on {day}: {result}.",
        person=wording.safe(notice.referee, 40),
        name=render.name(notice.history.promise),
        day=render.full_day(notice.day),
        result=score_text.day_result(notice.history, notice.day),
    )


def not_invited(name: str, everyone: Sequence[Person]) -> Refused:
    name, known = wording.safe(name, 40), wording.joined([_name(each) for each in everyone])
    return Refused(
        wording.sentences(
            _("Nobody called {person} is invited.", person=name),
            _("You have invited {people}.", people=known) if everyone else None,
            # Translators: "them" is the one person who is not invited.
            _("To invite them: {command}", command=f"/promises invite {name}"),
        )
    )


def has_not_agreed(person: Person) -> Refused:
    return Refused(
        _("{person} has not agreed yet. Name them on the promise once they have.", person=_name(person))
    )


def cannot_referee(person: Person) -> Refused:
    return Refused(
        _(
            "{person} cannot answer where they are, so can be a supporter but no referee.",
            person=_name(person),
        )
    )


def is_disputed(referee: str) -> Refused:
    return Refused(
        _("{person} has disputed that day, so no proof counts for it.", person=wording.safe(referee, 40))
    )


def already_agreed(person: Person) -> Refused:
    return Refused(
        _("{person} has agreed already. For someone else, choose another name.", person=_name(person))
    )


def target_is_taken(person: Person) -> Refused:
    # Translators: the owner gave an address at which someone else is invited already.
    return Refused(_("That is where {person} is invited.", person=_name(person)))


def not_a_name(longest: int) -> Refused:
    return Refused(
        ngettext(
            "A name needs a letter, and has at most {count} character.",
            "A name needs a letter, and has at most {count} characters.",
            longest,
        )
    )


def not_a_target(text: str) -> Refused:
    return Refused(
        _(
            "I cannot send to {address}. Name one place on a platform that Hermes has, like "
            "email:tom@example.com or discord:123456.",
            address=wording.quoted(text),
        )
    )


def not_a_language(text: str) -> Refused:
    known = wording.either([f"{code} ({_language(code)})" for code in languages.NAMES])
    return Refused(
        _("I do not speak {text}. Choose one: {languages}.", text=wording.quoted(text), languages=known)
    )


def too_many(most: int) -> Refused:
    return Refused(
        ngettext(
            "{count} person is invited already. Remove someone first.",
            "{count} people are invited already. Remove someone first.",
            most,
        )
    )


def wrong_code() -> Refused:
    return Refused(
        ngettext(
            "That is not the code of an open invitation. A code works once, for {count} day.",
            "That is not the code of an open invitation. A code works once, for {count} days.",
            people.INVITATION_LASTS.days,
        )
    )


def no_telegram() -> Refused:
    return Refused(
        _(
            "A link needs Hermes's gateway to be running with Telegram. To reach someone one-way instead: "
            "{command}, with a target like email:tom@example.com",
            command="`/promises invite <name> <target>`",
        )
    )


def job_title(person: Person) -> str:
    """In their language, because Hermes puts it above each message to them."""
    with catalogue.speaking(person.language or catalogue.language()):
        return _("News for {person}", person=_name(person))


def _name(person: Person) -> str:
    return wording.safe(person.name, 40)


def _address(person: Person) -> str:
    return wording.safe(person.chat or "", 200)


def _language(code: str) -> str:
    _english, own = languages.NAMES[code]
    return own


def _who(person: Person) -> str:
    if person.is_one_way:
        return f"{_name(person)} ({_address(person)})"
    return f"{_name(person)} (@{wording.safe(person.handle, 40)})" if person.handle else _name(person)


def _row(person: Person, promises: Sequence[Promise], render: RenderContext) -> str:
    facts = [_standing(person, promises, render)]
    if person.language and person.language != catalogue.language():
        facts.append(_("language: {language}", language=_language(person.language)))
    return "- " + wording.labelled(_who(person), wording.clauses(facts))


def _standing(person: Person, promises: Sequence[Promise], render: RenderContext) -> str:
    if person.stage is not Stage.AGREED:
        ends = (person.since + people.INVITATION_LASTS).astimezone(render.zone)
        return _("invited until {date}", date=wording.date_of(ends.date()))
    parts = []
    if supported := [render.name(each) for each in promises if person.is_called(each.latest.supporter)]:
        parts.append(_("supporter of {names}", names=wording.joined(supported)))
    if refereed := [render.name(each) for each in promises if person.is_called(each.latest.referee)]:
        parts.append(_("referee of {names}", names=wording.joined(refereed)))
    return wording.clauses(parts) or _("has agreed, and is on no promise")


def _uninvited(part: str, name: str) -> str:
    if part == "referee":
        return _("referee of {name}, but not invited", name=name)
    return _("supporter of {name}, but not invited", name=name)
