"""The check-in in words."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from datetime import date

from ..core import meanings
from ..core.score import History, Period
from ..core.views import Asked, CheckInView
from ..records import Mark, Verdict
from ..terms import Terms
from ..values.goals import AtMost, Reach
from . import example_text, notice_text, score_text, terms_text, typed, wording
from .catalogue import _, ngettext
from .wording import RenderContext

_MOST_NOTES = 1200  # characters; the questions come first


def none_open() -> str:
    return _("No question is open. To mark a day: `/promises done <id> [day]`")


def not_read() -> str:
    return _("I could not read that as an answer to each item, so I saved nothing.")


def heading(day: date) -> str:
    return _("Check-in for {day}", day=wording.day(day))


def item(number: int, name: str) -> str:
    """How an item's line begins."""
    return f"{number}. {name}"


@notice_text.say.register
def message(view: CheckInView, render: RenderContext) -> str:
    lines = [heading(view.day)]
    if view.proven:
        lines.append(wording.fit(notice_text.lines(view.proven, render), most=_MOST_NOTES))
    section = ""
    for asked in view.asked:
        if (title := _section(view, asked)) != section:
            lines.append(section := title)
        lines.append(_question(asked, render))
    if view.asked:
        lines.append(_hint(view.asked) if view.is_whole else _hint_by_number(view.asked[0]))
    if notes := [*notice_text.lines(view.notices, render), *view.problems]:
        if len(lines) == 1:  # nothing is asked, so it is no check-in
            return wording.fit(notes)
        lines += ["", wording.fit(notes, _("/promises has the rest."), most=_MOST_NOTES)]
    return "\n".join(lines)


def _section(view: CheckInView, asked: Asked) -> str:
    if asked.is_repeat:
        return _("Still open from {day}:", day=wording.day(asked.day))
    return "" if asked.day == view.day else _("About {day}:", day=wording.day(asked.day))


def _hint(asked: Sequence[Asked]) -> str:
    if len(asked) == 1:
        return _ways_to_answer(asked[0])
    skip = f"2: {typed.skip()}"
    if len(asked) > 5:
        counted = (each for each in asked if meanings.wants_number(each.history, each.day, Mark.KEPT))
        one = next(
            (example_text.numbered_answer(each.number, each.history, each.day) for each in counted), skip
        )
        return example_text.reply_like(typed.all_done(), typed.all_but(2), one)
    terms = [each.history.promise.terms_on(each.day) for each in asked]
    example = [example_text.answer(each.history, each.day, is_kept=at != 1) for at, each in enumerate(asked)]
    if any(each.goal for each in terms):
        return wording.sentences(
            example_text.reply_like(", ".join(example), skip), _("A number is the day's total.")
        )
    if any(each.needs_a_photo for each in terms):
        return example_text.reply_like(" ".join(example), skip)
    return example_text.reply_like(" ".join(example), typed.all_done(), f"2 {example[1]}")


def _hint_by_number(asked: Asked) -> str:
    return example_text.reply_like(example_text.numbered_answer(asked.number, asked.history, asked.day))


def _ways_to_answer(asked: Asked) -> str:
    terms, marks = asked.history.promise.terms_on(asked.day), meanings.choices(asked.history, asked.day)
    if terms.reach is not None:
        return _("Reply with a number.")
    words = wording.either([example_text.word(terms, mark) for mark in marks])
    if terms.goal is None or terms.abstains:
        # Translators: {words} is such as "yes, no or skip".
        return _("Reply {words}.", words=words)
    return _("Reply with the day's total, or {words}.", words=words)


def _takes_a_photo(asked: Asked) -> bool:
    terms = asked.history.promise.terms_on(asked.day)
    return terms.by is None and not asked.history.is_past(asked.day)


def _question(asked: Asked, render: RenderContext) -> str:
    history, period = asked.history, asked.history.period(asked.day)
    if meanings.takes_a_word(history, asked.day):
        question = _about(period.terms)
    else:
        question = _("send a photo to keep it") if _takes_a_photo(asked) else _("no photo came in time")
    notes = [*_progress(history, period, asked.day), *_risk(history, period, asked.day), *_proof(asked)]
    text = wording.labelled(item(asked.number, render.name(history.promise)), question)
    return wording.noted(text, wording.clauses(notes))


def _about(terms: Terms) -> str:
    if terms.abstains:
        # Translators: of a promise to give something up.
        return _("stayed clean?")
    if isinstance(terms.goal, AtMost):
        return _("within {amount}?", amount=wording.amount(terms.goal.amount, terms.goal.unit))
    if terms.goal is not None:
        return example_text.how_much(terms, by_its_hour=True)
    if terms.by:
        return _("kept by {time}?", time=wording.clock(terms.by))
    # Translators: "all" are the day's several times, such as doses.
    return _("all kept?") if terms.times else _("kept?")


def _progress(history: History, period: Period, day: date) -> Iterator[str]:
    terms, goal, logged = period.terms, period.terms.goal, history.log(day).amount
    if which := score_text.challenge(history.promise, day):
        yield which
    if terms.times:
        yield score_text.doses(history, day)
    if isinstance(goal, Reach):
        amount = wording.amount(goal.amount, goal.unit)
        yield _("goal {amount} by {date}", amount=amount, date=wording.date_of(period.span.last))
    elif isinstance(goal, AtMost):
        if spent := history.counted(day):
            yield score_text.so_far(wording.amount(spent, goal.unit))
    elif goal is not None and terms.is_once:
        yield score_text.so_far(wording.short_progress(period.done, period.goal, goal.unit))
    elif goal is not None and not terms.adds_up and logged:
        yield score_text.so_far(wording.short_progress(logged, goal.amount, goal.unit))
    elif goal is not None and not terms.adds_up:
        yield score_text.goal_of(wording.number(goal.amount))
    if terms.is_pooled and not isinstance(goal, AtMost):
        score = wording.short_progress(period.done, period.goal, period.unit)
        yield score_text.score_during(score, terms_text.during(terms.schedule))
    if terms.adds_up and logged:
        yield _("{amount} of it today", amount=wording.short_amount(logged, terms.unit))


def _risk(history: History, period: Period, day: date) -> Iterator[str]:
    if not period.terms.has_rest_days or period.is_optional:
        return
    left, needed = sum(each >= day for each in history.open_days(period)), period.goal - period.done
    if period.outcome is Mark.MISSED:
        # Translators: the week's goal can no longer be reached.
        yield _("out of reach")
    elif left <= (2 if period.terms.adds_up else needed):
        days = ngettext("{count} day left", "{count} days left", left)
        yield wording.listed([score_text.to_go(needed, period.unit), days])


def _proof(asked: Asked) -> Iterator[str]:
    if (reading := asked.reading) is None:
        return
    terms = asked.history.promise.terms_on(asked.day)
    tool, seen = wording.tool(terms.proof_tool or ""), wording.safe(reading.text, 120)
    if reading.verdict is Verdict.NO_DATA:
        yield _("no data from {tool}: {reason}", tool=tool, reason=wording.safe(reading.text, 160))
    elif terms.by:
        # Translators: "then" is the deadline.
        yield _("until then, {tool} shows {seen}", tool=tool, seen=seen)
    else:
        yield _("{tool} shows {seen}", tool=tool, seen=seen)
        if terms.goal is None:
            # Translators: {rule} is such as "30 minutes or more".
            yield _("it takes {rule}", rule=terms_text.rule(terms)[:120])
