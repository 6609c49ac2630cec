"""Short answers, taps and commands: what is clear is saved, and the rest is asked about or refused."""

from __future__ import annotations

from collections.abc import Container, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, time
from decimal import Decimal

from ...core import meanings, notices
from ...core.notices import AskedAgain
from ...display import catalogue, command_refusals, example_text, refusals
from ...errors import Refused, Unavailable
from ...language import answers, vocabulary
from ...language.answers import Bare, Value
from ...language.slots import Slot
from ...records import Item, Mark
from ...terms import Promise
from ...values import amounts
from .. import histories, proposals
from ..context import Context
from ..proposals import Outcome
from . import hours, obstacles, recording
from .recording import Marking, Record


@dataclass(frozen=True)
class Said:
    """What an answer says of one item."""

    item: Item
    value: Value
    bare: Bare | None = None
    note: str | None = None
    is_one_of_several: bool = False  # then its entry quotes only its own part of the answer
    dose: time | None = None  # which of the day's `times` was asked about


@dataclass
class Meant:
    """What some answers come to. Nothing is written yet."""

    clear: list[Marking] = field(default_factory=list)
    doubtful: list[Marking] = field(default_factory=list)
    asked_again: list[AskedAgain] = field(default_factory=list)
    refused: list[notices.NotSaved] = field(default_factory=list)

    def with_no_follow_up(self) -> Meant:
        """For where no typed answer is waited for."""
        errors = (refusals.goes_by_its_number(each.history, each.day) for each in self.asked_again)
        refused = [*self.refused, *(notices.NotSaved(str(each)) for each in errors)]
        return replace(self, asked_again=[], refused=refused)


def read(context: Context, given: Sequence[Said], *, asked_again: Container[Item] = ()) -> Meant:
    """One item that cannot be saved does not hold up the others."""
    meant, live = Meant(), {promise.id: promise for promise in histories.undropped(context)}
    for said in given:
        try:
            promise = live.get(said.item.promise_id) or histories.find_open(context, said.item.promise_id)
            meaning = _meaning(context, promise, said, is_second_time=said.item in asked_again)
        except Unavailable:
            raise
        except Refused as error:
            meant.refused.append(notices.NotSaved(str(error)))
            continue
        if isinstance(meaning, AskedAgain):
            meant.asked_again.append(meaning)
        elif _needs_a_yes(context, promise, meaning):
            meant.doubtful.append(meaning)
        else:
            meant.clear.append(meaning)
    swapped = [each for each in meant.clear if _may_be_swapped(context, each, meant.doubtful)]
    clear = [each for each in meant.clear if each not in swapped]
    return replace(meant, clear=clear, doubtful=[*meant.doubtful, *swapped])


def save(context: Context, meant: Meant, quote: str) -> Outcome:
    """What is asked again is left to the caller, which knows how that can be answered."""
    told = recording.write(context, meant.clear, quote)
    if not (meant.doubtful or meant.asked_again):
        told = obstacles.with_question(context, told)
    asked = (proposals.ask(context, Record((marking,)), quote) for marking in meant.doubtful)
    return Outcome([*told, *meant.refused], [action for each in asked for action in each.to_confirm])


def take_command(context: Context, marking: Marking, quote: str) -> Outcome:
    if _needs_a_yes(context, histories.find_open(context, marking.promise_id), marking):
        return proposals.ask(context, Record((marking,)), quote)
    return Outcome(obstacles.with_question(context, recording.write(context, [marking], quote)))


def amount(promise: Promise, day: date, text: str) -> Decimal:
    """As a check-in's answer would be read, for a command or the tab."""
    terms = promise.terms_on(day)
    if terms.goal is None:
        raise refusals.takes_no_amount(promise)
    if (number := answers.amount(text, Slot.of(promise.what, terms), vocabulary.load())) is None:
        raise command_refusals.not_an_amount(text)
    return number


def skip_all(context: Context, day: date, quote: str) -> Outcome:
    """A day off from whatever is due and not kept. One undo takes it all back."""
    days_off = [
        Said(Item(promise.id, day), Mark.OFF)
        for promise in histories.current(context)
        if not (promise.latest.is_once or promise.is_paused(day))
        and histories.since(context, promise, min(day, context.today)).mark(day) not in (None, Mark.KEPT)
    ]
    return save(context, read(context, days_off).with_no_follow_up(), quote)


def _meaning(context: Context, promise: Promise, said: Said, *, is_second_time: bool) -> Marking | AskedAgain:
    (id, day), value = said.item, said.value
    history, terms = histories.since(context, promise, min(day, context.today)), promise.terms_on(day)
    is_firm_no = is_second_time and said.bare is Bare.NO
    if said.bare and terms.abstains and not is_firm_no:
        return AskedAgain(history, day, wants_number=False)
    if said.bare is Bare.NO and terms.limit is not None and not is_firm_no:  # "no coffee" keeps a limit
        return AskedAgain(history, day, wants_number=True)
    if said.bare is Bare.NONE and terms.goal is not None:
        if not meanings.none_is_zero(history, day):
            return AskedAgain(history, day, wants_number=True)
        value = Decimal(0)
    if isinstance(value, Mark) and meanings.wants_number(history, day, value):
        return AskedAgain(history, day, wants_number=True)
    if isinstance(value, Mark):
        marking, own_part = Marking(id, day, value), example_text.word(history.promise.terms_on(day), value)
    else:
        marking = Marking(id, day, amount=value, is_total=True)
        own_part = catalogue.with_separators(amounts.plain(value))
    marking = replace(marking, note=said.note, quote=own_part if said.is_one_of_several else "")
    # The question named the hour, so its answer is about what was done by then.
    if hour := said.dose or terms.by:
        marking = replace(marking, at=context.calendar.moment(day, hour))
    elif terms.times:
        marking = replace(marking, is_whole_day=not hours.is_still_ahead(context, promise, day))
    recording.checked(context, marking, promise)
    return marking


def _may_be_swapped(context: Context, marking: Marking, doubtful: Sequence[Marking]) -> bool:
    """Whether an amount that is wrong for its own item would suit this one."""

    def suits(item: Marking, amount: Decimal) -> bool:
        promise = histories.find_open(context, item.promise_id)
        terms = promise.terms_on(item.day)
        history = histories.since(context, promise, min(item.day, context.today))
        return terms.goal is not None and not (
            meanings.is_out_of_scale(terms, item.day, amount)
            or meanings.is_longer_than_a_day(terms, amount)
            or meanings.is_leap(history, item.day, amount)
        )

    return any(
        each.amount and not suits(each, each.amount) and suits(marking, each.amount) for each in doubtful
    )


def _needs_a_yes(context: Context, promise: Promise, marking: Marking) -> bool:
    """A leap does, a deed out of its time, and what costs a stake if an agent may have typed it."""
    is_plain = promise.is_due(marking.day) and not promise.terms_on(marking.day).by
    if marking.amount is None and is_plain and not context.speaker.is_doubtful:
        return False
    plan = Record((marking,)).plan(context)
    return plan is not None and (not plan.claims or (plan.is_about_money and context.speaker.is_doubtful))
