"""Made-up history up to today, with a promise of every kind. The same day gives the same history."""

import random
from dataclasses import replace
from datetime import time, timedelta
from decimal import Decimal

from accountability_partner.core.speakers import Role, Speaker
from accountability_partner.flows import owner
from accountability_partner.flows.money import debts, payment_log
from accountability_partner.records import By, Debt, Entry, Kind, State
from accountability_partner.terms import Lock, Promise, Terms, Version
from accountability_partner.values.periods import Span
from support.world import WALLET

STAKE = {
    "consequence": "send $20 to GiveDirectly",
    "enforcer_tool": WALLET,
    "max_amount": Decimal(20),
    "currency": "USD",
    "pay_to": "GiveDirectly",
}
NOTES = ["felt great", "knee a bit sore", "in the hotel room", "with Sam", "nearly forgot"]


class Past:
    """Writes straight to the ledger, which takes a moment where living through it would take minutes."""

    def __init__(self, app):
        self.call = app.context(Speaker(Role.PERSON))
        self.ledger, self.today = self.call.ledger, self.call.today

    def ago(self, days):
        return self.today - timedelta(days)

    def evening(self, day):
        return min(self.call.calendar.moment(day, time(21, 5)), self.call.now)

    def promise(self, what, days_ago, said="I will", **terms):
        first = self.ago(days_ago)
        version = Version(first, Terms(what, **terms), said, self.evening(first - timedelta(1)))
        return self.ledger.add(Promise(0, (version,), first))

    def lock(self, id, days_ago, days_left):
        lock = Lock(self.ago(-days_left), self.evening(self.ago(days_ago)), "lock it in", caps="100 USD")
        self.ledger.set_lock(id, lock)

    def fill(self, id, answer, until=1):
        """`answer(day)` gives the fields of each due day's entry, or None."""
        promise = next(each for each in self.ledger.promises() if each.id == id)
        due = filter(promise.is_due, Span(promise.first_day, self.ago(until)).days())
        answers = {day: fields for day in due if (fields := answer(day))}
        self.ledger.append(
            [Entry(id, day, at=self.evening(day), **{"by": By.OWNER} | each) for day, each in answers.items()]
        )

    def paid_debt(self, id, day):
        terms = next(each.latest for each in self.ledger.promises() if each.id == id)
        debt = Debt(id, str(day), day, terms, State.DONE, self.evening(day), tool=WALLET)
        self.ledger.add_debt(debt)
        payment_log.note_sent(replace(self.call, now=self.evening(day)), debt)


def said(kind, quote, note=None):
    return {"kind": kind, "quote": quote, "note": note}


def amount(number, kind=Kind.TOTAL):
    return {"kind": kind, "quote": str(number), "amount": Decimal(str(number))}


def write(app):
    past, dice = Past(app), random.Random(7)
    with past.ledger.transaction():
        for add in (_stretch, _run, _gym, _code, _read, _takeaway, _weight, _others):
            add(past, dice)
        owner.note_word(past.call)
    debts.update(past.call, past.ledger.promises())


def write_goals(world):
    for line in (
        "goal life Stay strong and well --why I want to hike at seventy",
        "goal year Run a half marathon --parent 1",
        "goal week Book the race --parent 2",
        "goal quarter Launch the side project",
        *(f"attach {goal} {promise}" for goal, promise in [(1, 1), (1, 3), (2, 2), (4, 4)]),
    ):
        world.type(f"/planner {line}")


def _stretch(past, dice):
    id = past.promise("Stretch", 420, "I'll stretch every day or send $20 to GiveDirectly", **STAKE)
    misses = [past.ago(days) for days in (330, 301, 288, 287, 240, 199, 171, 170, 122, 64, 41, 16)]

    def answer(day):
        if day in misses:
            return said(Kind.MISSED, "no")
        if past.ago(150) <= day <= past.ago(142):
            return said(Kind.OFF, "skip", "on holiday")
        if day < past.ago(60) and dice.random() < 0.04:
            return None
        return said(Kind.KEPT, "yes", dice.choice(NOTES) if dice.random() < 0.15 else None)

    past.fill(id, answer)
    past.lock(id, 30, 40)
    for day in misses[-5:]:
        past.paid_debt(id, day)


def _run(past, dice):
    def runs(day):
        return dice.random() < (0.1, 0.9, 0.15, 0.8, 0.1, 0.95, 0.5)[day.weekday()]

    id = past.promise("Run", 400, "I'll run 15 km a week", cadence="weekly", target=Decimal(15), unit="km")
    past.fill(id, lambda day: amount(round(dice.uniform(3.6, 8), 1) if runs(day) else 0))


def _gym(past, dice):
    id = past.promise("Gym", 380, "Gym three times a week", cadence="weekly", per_week=3)

    def answer(day):
        went = dice.random() < (0.85, 0.15, 0.8, 0.2, 0.7, 0.55, 0.2)[day.weekday()]
        return said(Kind.KEPT, "yes") if went else said(Kind.MISSED, "no")

    past.fill(id, answer)


def _code(past, dice):
    tool = "mcp__git__git_log"
    words = "I'll ship code every weekday, one commit counts"
    id = past.promise("Ship code", 200, words, cadence="weekdays", proof_tool=tool, rule="commits >= 1")

    def answer(_):
        if dice.random() < 0.1:
            return said(Kind.MISSED, "no", "meetings all day")
        return {"kind": Kind.KEPT, "by": By.DATA, "tool": tool, "quote": f"{dice.randint(2, 9)} commits"}

    past.fill(id, answer, until=0)


def _read(past, dice):
    stake = {"consequence": "buy the team coffee"}
    id = past.promise(
        "Read", 90, "20 pages a day, or the coffee is on me", target=Decimal(20), unit="pages", **stake
    )
    past.fill(
        id,
        lambda day: said(Kind.MISSED, "no") if day == past.ago(3) else amount(_pages(past, dice, day)),
        until=2,
    )


def _pages(past, dice, day):
    return dice.randint(20 if day > past.ago(15) else 13, 44)


def _takeaway(past, dice):
    words = "Under $120 a month on takeaway"
    id = past.promise("Takeaway", 240, words, cadence="monthly", limit=Decimal(120), unit="USD")
    past.fill(id, lambda day: amount(dice.randint(16, 34) if day.day in (3, 10, 17, 24) else 0))


def _weight(past, dice):
    terms = {"start_value": Decimal(84), "reach": Decimal(79), "unit": "kg", "due": past.ago(-52)}
    id = past.promise("Weight", 110, "From 84 down to 79 kg", cadence="once", **terms)

    def answer(day):
        passed = (day - past.ago(110)).days
        reading = round(84 - passed * 0.033 + dice.uniform(-0.3, 0.3), 1)
        return amount(reading, Kind.VALUE) if passed % 7 == 3 else None

    past.fill(id, answer)


def _others(past, dice):
    past.promise("Send the tax return", 12, "I'll send the tax return", cadence="once", due=past.ago(-1))
    plants = past.promise("Water the plants", 100, "Every third day", every=3, counted_from=past.ago(100))
    past.fill(plants, lambda _: said(Kind.KEPT, "yes") if dice.random() < 0.9 else said(Kind.MISSED, "no"))
    showers = past.promise("Cold showers", 260, "A cold shower every day", ends=past.ago(200))
    past.fill(showers, lambda _: said(Kind.KEPT, "brr") if dice.random() < 0.5 else said(Kind.MISSED, "no"))
    past.ledger.drop(showers, past.ago(200))
