"""What a lock does not allow, and why one cannot be made."""

from __future__ import annotations

from datetime import date
from enum import Enum, auto
from typing import assert_never

from ..errors import Refused
from ..terms import Promise
from . import wording
from .catalogue import _


class Barred(Enum):
    """What a lock does not allow."""

    DROP = auto()
    FORGET = auto()
    UNLOCK = auto()
    EASE = auto()
    PAUSE = auto()
    OVERRULE = auto()
    DISPUTE = auto()
    REFEREE = auto()
    SICK_DAY = auto()
    OLD_DAY = auto()
    LOWER_CAP = auto()
    LONGER_HOLD = auto()
    DISALLOW = auto()
    SETTING = auto()
    UNINSTALL = auto()
    IMPORT = auto()


def locked(promise: Promise, until: date, barred: Barred) -> Refused:
    slots = {"name": wording.safe(promise.what, wording.NAME_LENGTH), "date": wording.date_of(until)}
    match barred:
        case Barred.DROP:
            text = _("{name} is locked in until {date}, so it cannot be dropped.", **slots)
        case Barred.FORGET:
            text = _("{name} is locked in until {date}, so it cannot be forgotten.", **slots)
        case Barred.UNLOCK:
            text = _("{name} is locked in until {date}, so it can no longer be unlocked.", **slots)
        case Barred.EASE:
            text = _(
                "{name} is locked in until {date}, so it can only be made harder, "
                "and its stake cannot change.",
                **slots,
            )
        case Barred.PAUSE:
            text = _(
                "{name} is locked in until {date}, so it cannot be paused. For a sick day: {command}",
                command=f"/promises skip {promise.id}",
                **slots,
            )
        case Barred.OVERRULE:
            text = _(
                "{name} is locked in until {date}, so your word cannot overrule a miss "
                "that the data decided.",
                **slots,
            )
        case Barred.DISPUTE:
            text = _(
                "{name} is locked in until {date}, so only its referee can take a dispute back.", **slots
            )
        case Barred.REFEREE:
            text = _("{name} is locked in until {date}, so its referee cannot be removed.", **slots)
        case Barred.SICK_DAY:
            text = _(
                "{name} is locked in until {date}, so it allows 2 sick days in any 30, and those are taken.",
                **slots,
            )
        case Barred.OLD_DAY:
            text = _(
                "{name} is locked in until {date}, so what is more than 7 days old cannot be changed.",
                **slots,
            )
        case Barred.LOWER_CAP:
            text = _("{name} is locked in until {date}, so monthly_cap cannot be lowered.", **slots)
        case Barred.LONGER_HOLD:
            text = _("{name} is locked in until {date}, so pay_after cannot be raised.", **slots)
        case Barred.DISALLOW:
            text = _("{name} is locked in until {date}, so its proof tool has to stay allowed.", **slots)
        case Barred.SETTING:
            text = _("{name} is locked in until {date}, so that setting cannot change.", **slots)
        case Barred.UNINSTALL:
            text = _("{name} is locked in until {date}, so the check-ins cannot be removed.", **slots)
        case Barred.IMPORT:
            text = _(
                "{name} is locked in until {date}, so nothing can be imported into it. Nothing was imported.",
                **slots,
            )
        case _:
            assert_never(barred)
    return Refused(text, about=promise.id)


def lock_ends_before_it_starts(until: date, starts: date) -> Refused:
    return Refused(
        _(
            "The lock would end on {last_date}, before the promise starts on {first_date}.",
            last_date=wording.date_of(until, with_year=True),
            first_date=wording.date_of(starts, with_year=True),
        )
    )


def import_in_cool_off(promise: Promise) -> Refused:
    return Refused(
        _(
            "{name} has just been locked in, so nothing was imported. "
            "Type {command}, import, and lock it again.",
            name=wording.safe(promise.what, wording.NAME_LENGTH),
            command=f"/promises unlock {promise.id}",
        )
    )


def lock_not_asked_for(id: int, until: date) -> Refused:
    return Refused(
        _(
            "A lock has to be asked for plainly. To ask for this one: {command}",
            command=f"/promises lock {id} {until}",
        )
    )


def lock_only_extends(until: date) -> Refused:
    return Refused(
        _("It is already locked until {day}, and a lock can only be extended.", day=wording.day(until))
    )


def lock_out_of_range(until: date, latest: date) -> Refused:
    return Refused(
        _(
            "A lock cannot end on {date}. Choose a day from tomorrow to {last_date}.",
            date=wording.date_of(until, with_year=True),
            last_date=wording.date_of(latest, with_year=True),
        )
    )


def lock_needs_a_stake() -> Refused:
    return Refused(
        _(
            "A lock needs a consequence, the tool that carries it out, and either the exact call or an "
            "amount and a recipient. Add those to the promise first."
        )
    )


def nothing_to_lock(promise: Promise) -> Refused:
    return Refused(
        _(
            "{name} is over, so there is nothing to lock.",
            name=wording.safe(promise.what, wording.NAME_LENGTH),
        )
    )


def not_locked(promise: Promise) -> Refused:
    return Refused(_("{name} is not locked in.", name=wording.safe(promise.what, wording.NAME_LENGTH)))
