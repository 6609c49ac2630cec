"""Short answers, taps and commands: what is clear is saved, and the rest is asked about or refused."""

from __future__ import annotations

from collections.abc import Container, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from decimal import Decimal

from ...core import amounts, meanings, notices
from ...core.errors import Refused, Unavailable
from ...core.notices import AskedAgain, Notice
from ...core.records import Action, Item, Mark
from ...core.terms import Promise
from ...display import refusals
from ...language import answers, vocabulary
from ...language.answers import Bare, Value
from ...language.slots import Slot
from .. import histories, proposals
from ..call import Call
from . import recording
from .recording import Marking, Record

_WORDS = {Mark.KEPT: "yes", Mark.MISSED: "no", Mark.OFF: "skip"}


@dataclass(frozen=True)
class Said:
    """What an answer says of one item."""

    item: Item
    value: Value
    bare: Bare | None = None
    note: str | None = None
    is_one_of_several: bool = False  # then its entry quotes only its own part of the answer


@dataclass
class Taken:
    notices: list[Notice] = field(default_factory=list)
    asked_again: list[AskedAgain] = field(default_factory=list)
    to_confirm: list[Action] = field(default_factory=list)


def take(call: Call, given: Sequence[Said], quote: str, *, asked_again: Container[Item] = ()) -> Taken:
    """One item that cannot be saved does not hold up the others."""
    taken, clear, doubtful = Taken(), [], []
    with call.ledger.transaction():
        for said in given:
            try:
                meant = _meaning(call, said, is_second_time=said.item in asked_again)
            except Unavailable:
                raise
            except Refused as error:
                taken.notices.append(notices.NotSaved(str(error)))
                continue
            if isinstance(meant, AskedAgain):
                taken.asked_again.append(meant)
            elif _needs_a_yes(call, meant):
                doubtful.append(meant)
            else:
                clear.append(meant)
        taken.notices[:0] = recording.write(call, clear, quote)
        for record in (Record((marking,)) for marking in doubtful):
            if plan := record.plan(call):
                taken.to_confirm.append(proposals.action(call, record, plan, quote))
    return taken


def take_command(call: Call, marking: Marking, quote: str) -> list[Notice]:
    """Raises `Unsure` if the owner has to confirm it."""
    if _needs_a_yes(call, marking):
        return proposals.ask(call, Record((marking,)), quote)
    return recording.write(call, [marking], quote)


def amount(promise: Promise, day: date, text: str) -> Decimal:
    """As a check-in's answer would be read, for a command or the tab."""
    terms = promise.terms_on(day)
    if terms.aim is None:
        raise refusals.takes_no_amount(promise)
    if (read := answers.amount(text, Slot.of(promise.what, terms), vocabulary.load())) is None:
        raise refusals.not_an_amount(text)
    return read


def skip_all(call: Call, day: date, quote: str) -> Taken:
    """A day off from whatever is due and not kept. One undo takes it all back."""
    days_off = [
        Said(Item(promise.id, day), Mark.OFF)
        for promise in histories.current(call)
        if not (promise.latest.is_once or promise.is_paused(day))
        and histories.since(call, promise, min(day, call.today)).mark(day) not in (None, Mark.KEPT)
    ]
    return as_refusals(take(call, days_off, quote))


def as_refusals(taken: Taken) -> Taken:
    """For where no typed answer is waited for."""
    refused = (refusals.goes_by_its_number(each.history, each.day) for each in taken.asked_again)
    return Taken([*taken.notices, *(notices.NotSaved(str(each)) for each in refused)], [], taken.to_confirm)


def _meaning(call: Call, said: Said, *, is_second_time: bool) -> Marking | AskedAgain:
    (id, day), value = said.item, said.value
    promise = histories.find_open(call, id)
    history, terms = histories.since(call, promise, min(day, call.today)), promise.terms_on(day)
    is_firm_no = is_second_time and said.bare is Bare.NO
    if said.bare and terms.abstains and not is_firm_no:
        return AskedAgain(history, day, wants_number=False)
    if said.bare is Bare.NO and terms.limit is not None and not is_firm_no:  # "no coffee" keeps a limit
        return AskedAgain(history, day, wants_number=True)
    if said.bare is Bare.NONE and terms.aim is not None:
        if not meanings.none_is_zero(history, day):
            return AskedAgain(history, day, wants_number=True)
        value = Decimal(0)
    if isinstance(value, Mark) and meanings.wants_number(history, day, value):
        return AskedAgain(history, day, wants_number=True)
    if isinstance(value, Mark):
        marking, own_part = Marking(id, day, value), _WORDS[value]
    else:
        marking, own_part = Marking(id, day, amount=value, is_total=True), amounts.plain(value)
    marking = replace(marking, note=said.note, quote=own_part if said.is_one_of_several else "")
    recording.checked(call, marking, promise)
    return marking


def _needs_a_yes(call: Call, marking: Marking) -> bool:
    """A reading that leaps does. So does what costs a stake, where an agent may have typed it."""
    if marking.amount is None and not call.speaker.is_doubtful:
        return False
    plan = Record((marking,)).plan(call)
    return plan is not None and (not plan.claims or (plan.is_about_money and call.speaker.is_doubtful))
