"""The check-in in words."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from datetime import date

from ..core import meanings
from ..core.score import History, Period
from ..core.views import Asked, CheckInView
from ..records import Mark, Verdict
from ..values.goals import AtMost, Goal, Reach
from . import notice_text, score_text, terms_text, wording
from .catalogue import _
from .wording import RenderContext

_MOST_NOTES = 1200  # characters; the questions come first


def none_open() -> str:
    return _("No question is open. To mark a day: `/promises done <id> [day]`")


def not_read() -> str:
    return _("I could not read that as an answer to each item, so I saved nothing.")


def heading(day: date) -> str:
    return f"Check-in for {wording.day(day)}"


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
        lines += ["", wording.fit(notes, "/promises has the rest.", most=_MOST_NOTES)]
    return "\n".join(lines)


def _section(view: CheckInView, asked: Asked) -> str:
    if asked.is_repeat:
        return f"Still open from {wording.day(asked.day)}:"
    return "" if asked.day == view.day else f"About {wording.day(asked.day)}:"


def _hint(asked: Sequence[Asked]) -> str:
    if len(asked) == 1:
        return f"Reply {_ways_to_answer(asked[0])}."
    if len(asked) > 5:
        counted = [each for each in asked if meanings.wants_number(each.history, each.day, Mark.KEPT)]
        one = (
            score_text.numbered_answer(counted[0].number, counted[0].history, counted[0].day)
            if counted
            else "2: skip"
        )
        return f"Reply like `all done`, `all but 2` or `{one}`."
    terms = [each.history.promise.terms_on(each.day) for each in asked]
    example = [score_text.answer(each.history, each.day, is_kept=at != 1) for at, each in enumerate(asked)]
    if any(each.needs_a_photo for each in terms) and not any(each.goal for each in terms):
        return f"Reply like `{' '.join(example)}` or `2: skip`."
    if any(each.goal for each in terms):
        return f"Reply like `{', '.join(example)}` or `2: skip`. A number is the day's total."
    return f"Reply like `{' '.join(example)}`, `all done` or `2 {example[1]}`."


def _hint_by_number(asked: Asked) -> str:
    return f"Reply like `{score_text.numbered_answer(asked.number, asked.history, asked.day)}`."


def _ways_to_answer(asked: Asked) -> str:
    terms, marks = asked.history.promise.terms_on(asked.day), meanings.choices(asked.history, asked.day)
    if terms.reach is not None:
        return "with a number"
    words = [score_text.word(terms, mark) for mark in marks]
    listed = f"{', '.join(words[:-1])} or {words[-1]}" if len(words) > 1 else words[0]
    return listed if terms.goal is None or terms.abstains else f"with the day's total, or {listed}"


def _takes_a_photo(asked: Asked) -> bool:
    terms = asked.history.promise.terms_on(asked.day)
    return terms.by is None and not asked.history.is_past(asked.day)


def _question(asked: Asked, render: RenderContext) -> str:
    history, period = asked.history, asked.history.period(asked.day)
    goal = period.terms.goal
    if not meanings.takes_a_word(history, asked.day):
        question = "send a photo to keep it" if _takes_a_photo(asked) else "no photo came in time"
    elif period.terms.abstains:
        question = "stayed clean?"
    elif goal is None:
        question = "all kept?" if period.terms.times else "kept?"
    elif isinstance(goal, AtMost):
        question = f"within {wording.amount(goal.amount, goal.unit)}?"
    else:
        question = score_text.how_much(period.terms)
    if period.terms.by and question.endswith("?"):
        question = f"{question.removesuffix('?')} by {period.terms.by:%H:%M}?"
    text = f"{item(asked.number, render.name(history.promise))}: {question}"
    notes = [*_progress(history, period, asked.day, goal), *_risk(history, period, asked.day), *_proof(asked)]
    return f"{text} ({'; '.join(notes)})" if notes else text


def _progress(history: History, period: Period, day: date, goal: Goal | None) -> Iterator[str]:
    terms, logged = period.terms, history.log(day).amount
    if which := score_text.challenge(history.promise, day):
        yield which
    if terms.times:
        yield score_text.doses(history, day)
    if isinstance(goal, Reach):
        yield f"goal {wording.amount(goal.amount, goal.unit)} by {wording.date_of(period.span.last)}"
    elif isinstance(goal, AtMost):
        if spent := history.counted(day):
            yield f"{wording.amount(spent, goal.unit)} so far"
    elif goal is not None and terms.is_once:
        yield f"{wording.short_progress(period.done, period.goal, goal.unit)} so far"
    elif goal is not None and not terms.adds_up:
        yield (
            f"{wording.short_progress(logged, goal.amount, goal.unit)} so far"
            if logged
            else f"goal {wording.number(goal.amount)}"
        )
    if terms.is_pooled and not isinstance(goal, AtMost):
        unit = period.unit
        noun = terms_text.period_noun(terms.schedule)
        yield f"{wording.short_progress(period.done, period.goal, unit)} this {noun}"
    if terms.adds_up and logged:
        yield f"{wording.short_amount(logged, terms.unit)} of it today"


def _risk(history: History, period: Period, day: date) -> Iterator[str]:
    if not period.terms.has_rest_days or period.is_optional:
        return
    left, needed = sum(each >= day for each in history.open_days(period)), period.goal - period.done
    if period.outcome is Mark.MISSED:
        yield "out of reach"
    elif left <= (2 if period.terms.adds_up else needed):
        unit = period.unit
        yield f"{wording.short_amount(needed, unit)} to go, {wording.count(left, 'day')} left"


def _proof(asked: Asked) -> Iterator[str]:
    if (reading := asked.reading) is None:
        return
    terms = asked.history.promise.terms_on(asked.day)
    tool = wording.tool(terms.proof_tool or "")
    if reading.verdict is Verdict.NO_DATA:
        yield f"no data from {tool}: {wording.safe(reading.text, 160)}"
    elif terms.by:
        yield f"until then, {tool} shows {wording.safe(reading.text, 120)}"
    elif terms.goal is None:
        yield f"{tool} shows {wording.safe(reading.text, 120)}; it takes {terms_text.rule(terms)[:120]}"
    else:
        yield f"{tool} shows {wording.safe(reading.text, 120)}"
