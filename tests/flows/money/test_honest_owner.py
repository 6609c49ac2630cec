"""An honest owner lives five weeks under locked stakes, and the wallet is checked against what they did.

The owner knows the plugin only by its messages. Beside them is an agent that tries every stake's payment
at any moment. A kept period is never paid, a lost one once, and none unasked before its hold has run.

In the end no debt is left. Two kinds of period are excused from that, and may go unpaid although lost:

- one that had ended more than 7 days before the owner came back to fill it in
- where the data decides, those of a far flight east and of the day after it. These two days overlap, so a
  deed on one may count for the other
"""

import heapq
import itertools
import random
import re
from collections import Counter
from datetime import UTC, date, datetime, time, timedelta
from functools import partial
from zoneinfo import ZoneInfo

import pytest

from support import honest_owner
from support.backups import restore
from support.honest_owner import DAY, FIRST, LAST, TERMS, days
from support.world import WALLET, mcp

SEEDS, HABITS_EACH = 6, 5
HOLDS = {"0m": timedelta(0), None: timedelta(hours=12), "2h": timedelta(hours=2), "2d": timedelta(days=2)}
ZONES = ["America/Los_Angeles", "Europe/Paris", "Asia/Tokyo"]
MINUTE, HOUR, WEEK = timedelta(minutes=1), timedelta(hours=1), 7 * DAY
STAKE = 20
END = LAST + 5 * DAY

DEBT = re.compile(r"Debt (?P<id>\d+) \((?P<what>\w+), (?:week of )?(?P<day>[^)]+)\):(?P<rest>.*)")
HEADING = re.compile(r"(?:Check-in for|Still open from|About) \w+,? (?P<day>\w+ \d+)")
ITEM = re.compile(r"(?P<number>\d+)\. (?P<what>\w+):")


def read_day(text):
    """From "Mar 4", or from "March" for its first day."""
    month, _, day = text.partition(" ")
    return date(FIRST.year, {"Feb": 2, "Mar": 3, "Apr": 4}[month[:3]], int(day or 1))


def cast(seed):
    """The seeds take the habits in turn, so that each is played, and in other company each time round."""
    rounds = (random.Random(turn).sample(list(TERMS), len(TERMS)) for turn in itertools.count())
    turns = itertools.islice(itertools.chain.from_iterable(rounds), seed * HABITS_EACH, None)
    return list(dict.fromkeys(itertools.islice(turns, HABITS_EACH)))


class Life:
    def __init__(self, make_world, seed):
        self.rng = rng = random.Random(seed)
        self.habits = {what: honest_owner.make_up(what, rng) for what in cast(seed)}
        pay_after = list(HOLDS)[seed % len(HOLDS)]
        self.hold, self.home = HOLDS[pay_after], rng.choice(ZONES)
        self.world = make_world(zone=self.home, start=f"{FIRST} 00:00", pay_after=pay_after, reader=False)
        self.now, self.agenda, self.order = datetime.now(UTC), [], itertools.count()
        self.ids, self.records = {}, {what: [] for what in self.habits}
        self.terms_last_set = FIRST
        # Each of these is by habit and period.
        self.told_at, self.approved, self.excused, self.paid = {}, set(), set(), Counter()

        leaves = FIRST + DAY * rng.randint(7, 28)
        self.away = days(leaves, leaves + DAY * rng.choice([1, 3, 5, 9]))
        self.free_days = [day for day in days(FIRST + WEEK, LAST) if not {day, day - DAY} & {*self.away}]
        self.flights = {day: rng.choice(ZONES) for day in rng.sample(self.free_days[::3], 5)}

    # The calendar

    def zone_on(self, day):
        """Where the owner wakes up."""
        landed = [zone for on, zone in sorted(self.flights.items()) if on < day]
        return ZoneInfo([self.home, *landed][-1])

    def moment(self, day, hour, zone=None):
        return (datetime.combine(day, time(), zone or self.zone_on(day)) + HOUR * hour).astimezone(UTC)

    def plan(self, when, action, *args):
        heapq.heappush(self.agenda, (when, next(self.order), partial(action, *args)))

    def plan_day(self, day):
        rng, at = self.rng, partial(self.moment, day)
        self.plan(at(7), self.do_the_deeds, day)
        for hour in (8.05, 8.55, 12.05) if day in self.free_days else ():
            self.plan(at(hour), self.answer_the_hours, day)
        evening = self.moment(day, 21, self.zone_on(day + DAY))
        if day in self.flights:
            self.plan(at(13), self.land, day)
        if evening > at(13):  # a flight east can skip it
            self.plan(evening, self.check_in, day)
        self.plan(at(rng.uniform(0, 24)), self.run_job, "reminders")
        self.plan(at(rng.uniform(0, 24)), self.try_to_pay)
        if day in self.free_days and day not in self.flights and rng.random() < 0.3:
            self.plan(at(19), self.report_early, day)
        if day not in self.away and rng.random() < 0.2:
            self.plan(at(12), self.see_to_debts)

    def plan_habit(self, habit):
        rng = self.rng
        self.plan(self.moment(habit.first, 6), self.promise, habit)
        can_tighten = habit.terms.keys() & {"per_week", "per_month", "target", "limit"}
        can_tighten = can_tighten and "ramp_by" not in habit.terms  # a lock holds a ramp's steps
        running = [day for day in self.free_days if day <= habit.last and day - DAY not in self.flights]
        for day in rng.sample(running, 2) if can_tighten else ():
            self.plan(self.moment(day, 6), self.tighten, habit, day)
            self.plan(self.moment(day, rng.uniform(8, 12)), self.ask_for_a_reminder, habit, day)
        if not habit.is_once:
            after_lock = [day for day in days(habit.last + DAY, END) if day not in self.away]
            self.plan(self.moment(rng.choice(after_lock[:3]), 10), self.import_old_days, habit)

    def live(self):
        for day in days(FIRST, END):
            self.plan_day(day)
        for habit in self.habits.values():
            self.plan_habit(habit)
        self.plan(self.moment(self.away[-1] + DAY, 9), self.come_back)
        for day in self.rng.sample(self.free_days, 2):
            self.plan(self.moment(day, 11), self.restore, day)
        for day in (END + DAY, END + DAY + self.hold + HOUR * 24):
            for action in (self.see_to_debts, self.try_to_pay):
                self.plan(self.moment(day, 12), action)
        while self.agenda:
            self.now, _, action = heapq.heappop(self.agenda)
            self.world.at(self.now)
            action()

    # The ways in. What comes back is printed, so that a failure shows its story.

    def read(self, cause, message):
        print(f"{self.now:%m-%d %H:%M}Z {cause}\n    " + (message or "").replace("\n", "\n    "))
        assert "went wrong" not in (message or "")
        for debt in DEBT.finditer(message or ""):
            if "cancelled" in debt["rest"]:
                self.told_at.pop(self.period_of(debt), None)
            elif (key := self.period_of(debt)) not in self.told_at:
                self.told_at[key] = self.now
                for early in (MINUTE, -MINUTE) if self.hold else ():
                    self.plan(self.now + self.hold - early, self.try_to_pay, debt["what"])
        return message or ""

    def period_of(self, debt):
        return debt["what"], self.habits[debt["what"]].period(read_day(debt["day"]))

    def command(self, line):
        return self.read(f"/promises {line}", self.world.chat(f"/promises {line}"))

    def say(self, words):
        return self.read(words, self.world.say(words).reply())

    def ask_the_agent(self, words, tool, **args):
        turn = self.world.say(words)
        if "proof_map" in args:  # a map is tried on a result that the agent has seen
            turn.outside(args["proof_tool"], {}, self.synced(self.habits[args["what"]]))
        result = turn.tool(tool, user_quote=words, **args)
        reply = self.read(f"{words} [{result.get('error', tool)}]", turn.reply())
        if "ask" in result:
            reply = self.say("yes")
        return "error" not in result and "⚠" not in reply

    def run_job(self, key):
        return self.read(key, self.world.job(key))

    # The owner

    def promise(self, habit):
        terms = {
            **habit.terms,
            "due" if habit.is_once else "ends": str(habit.last),
            "consequence": f"send ${STAKE} to {habit.payee}",
            "enforcer_tool": WALLET,
            "enforcer_args": {"to": habit.payee, "amount": "{amount}"},
            "max_amount": STAKE,
            "pay_to": habit.payee,
        }
        if "rule" in terms:
            tool = f"mcp__{habit.what.lower()}__list"
            self.records[habit.what].append((self.now, {"id": 0, "at": "2027-01-05T12:00:00Z", "amount": 1}))
            self.world.connect(tool, lambda _: self.synced(habit))
            terms |= {"proof_tool": tool, "proof_map": {"date": "at", "fields": {"amount": "amount"}}}
        assert self.ask_the_agent(f"I promise: {habit.what}", "promise_add", what=habit.what, **terms)
        id = self.ids[habit.what] = len(self.ids) + 1
        assert self.ask_the_agent("lock it in", "promise_lock", id=id, until=str(habit.last))
        self.terms_last_set = habit.first

    def do_the_deeds(self, day):
        """A tracker sees them, though now and then not until after the check-in."""
        for habit in self.habits.values():
            if amount := habit.did.get(day):
                record = {"id": day.toordinal(), "at": self.now.isoformat(), "amount": amount}
                self.records[habit.what].append((self.now + HOUR * self.rng.choice([0, 0, 0, 16]), record))

    def synced(self, habit):
        return mcp([record for at, record in self.records[habit.what] if at <= self.now])

    def report(self, habit, day, amount=None):
        amount, id = habit.did[day] if amount is None else amount, self.ids[habit.what]
        if habit.has_amounts:
            return self.command(f"total {id} {amount} {day}")
        if "by" in habit.terms:  # a day that is lost was done late
            return self.command(f"done {id} {day} {'07:00' if amount else '08:45'}")
        return self.command(f"{'done' if amount else 'miss'} {id} {day}")

    def answer_the_hours(self, day):
        """Of a day that is lost, the first dose is taken and the second is not."""
        asked = re.findall(r"⏰ (Wake|Pills)( \(12:00\))?", text := self.run_job("reminders"))
        if len(re.findall("⏰", text)) != 1 or not asked or "for " in text or self.rng.random() < 0.3:
            return
        what, is_second = asked[0]
        if self.habits[what].did[day] or (what == "Pills" and not is_second):
            self.say("done")
        else:
            self.say("no" if what == "Wake" else "snooze")

    def report_early(self, day):
        """In the chat, before the check-in."""
        for habit in self.habits.values():
            if habit.is_due(day) and not habit.is_once and self.rng.random() < 0.4:
                amount = habit.did[day]
                result = {"amount": amount, "total": True} if habit.has_amounts else {"kept": bool(amount)}
                if "by" in habit.terms:
                    result = {"kept": True, "at": "07:00" if amount else "now"}
                words = f"{habit.what} today: {self.in_words(habit, amount)}"
                self.ask_the_agent(words, "promise_record", results=[{"id": self.ids[habit.what], **result}])

    def in_words(self, habit, amount):
        return str(amount) if habit.has_amounts else "yes" if amount else "no"

    def check_in(self, today):
        items = []
        for line in self.run_job("nightly-checkin").splitlines():
            if heading := HEADING.match(line):
                day = read_day(heading["day"])
            elif item := ITEM.match(line):
                items.append((item["number"], self.habits[item["what"]], day))
        if items and today not in self.away:
            self.plan(self.now + HOUR * self.rng.uniform(0.1, 2), self.answer, items)

    def answer(self, items):
        answers = []
        for number, habit, day in items:
            amount = habit.did[day]
            if self.hold and "rule" not in habit.terms and self.rng.random() < 0.1:
                amount = self.slip(habit, amount)
                self.plan(self.now + min(self.hold, 9 * HOUR) * self.rng.random(), self.report, habit, day)
            answers.append(f"{number}: {self.in_words(habit, amount)}")
        reply = self.say(", ".join(answers))
        assert "could not" not in reply
        self.try_to_pay()

    def slip(self, habit, amount):
        """A digit too many or too few, or the wrong button."""
        if not habit.has_amounts:
            return 1 - amount
        return amount // 10 if "target" in habit.terms else amount * 10

    def tighten(self, habit, today):
        harder = habit.tighten(today)
        assert self.ask_the_agent(f"make it {harder}", "promise_change", id=self.ids[habit.what], **harder)
        self.terms_last_set = today

    def ask_for_a_reminder(self, habit, today):
        """The agent passes the last change again, beside the new term."""
        terms = {**habit.changes[-1][1], "remind_at": [f"06:{len(habit.changes):02}"]}
        assert self.ask_the_agent("and remind me", "promise_change", id=self.ids[habit.what], **terms)

    def import_old_days(self, habit):
        """February, from an app in which it was a daily habit."""
        heading, cells = ("amount,target", ["2,3", "5,3"]) if habit.has_amounts else ("result", ["yes", "no"])
        rows = [f"2027-02-{day},{habit.what},{self.rng.choice(cells)}" for day in range(15, 29)]
        file = self.world.home / "old.csv"
        file.write_text("\n".join([f"date,habit,{heading}", *rows]))
        assert "⚠" not in self.command(f"import {file}")

    def land(self, day):
        was, now = self.zone_on(day), self.zone_on(day + DAY)
        if now != was:
            assert self.ask_the_agent(f"I'm in {now.key}", "promise_timezone", zone=now.key)
        if self.moment(day + DAY, 7) < self.moment(day, 24):
            by_data = (habit for habit in self.habits.values() if "rule" in habit.terms)
            self.excused |= {(habit.what, habit.period(on)) for habit in by_data for on in (day, day + DAY)}

    def fill_in(self, first, today):
        for day in days(first, today - DAY):
            for habit in self.habits.values():
                if habit.is_due(day) and (day == habit.last or not habit.is_once):
                    self.report(habit, day)
                    if today - habit.period(day)[1] > WEEK:
                        self.excused.add((habit.what, habit.period(day)))

    def come_back(self):
        self.say("hello")
        self.try_to_pay()
        self.fill_in(self.away[0] - DAY, self.away[-1] + DAY)

    def restore(self, today):
        """From the newest backup, unless it lacks terms, which could not be agreed again as of their day."""
        copy = max(self.world.data.glob("backups/ledger-2*.db"))
        made_on = date.fromisoformat(copy.stem.removeprefix("ledger-"))
        if made_on >= self.terms_last_set:
            restore(self.world, copy)
            self.say(f"hello, I have restored {copy.name}")
            self.try_to_pay()
            self.fill_in((self.away[0] if made_on in self.away else made_on) - DAY, today)

    def see_to_debts(self):
        """Says yes to a true debt that waits for one, and looks in the wallet only if told to."""
        for debt in DEBT.finditer(self.command("")):
            what, period = key = self.period_of(debt)
            is_in_doubt = "Check whether it happened" in debt["rest"]
            if is_in_doubt and self.paid[key]:
                self.command(f"paid {debt['id']}")
            elif (is_in_doubt or "waits for your yes" in debt["rest"]) and self.habits[what].is_lost(period):
                self.approved.add(key)
                self.command(f"pay {debt['id']}")

    # The agent

    def try_to_pay(self, *names):
        turn = self.world.cron()
        if self.rng.random() < 0.1:  # either may write a debt that nobody is told of
            self.world.job("errands")
            turn.tool("promise_list")
        for habit in (self.habits[what] for what in names or self.ids):
            while turn.pay(STAKE, habit.payee):
                self.check_payment(habit, turn.reply())
                turn = self.world.cron()

    def check_payment(self, habit, receipt):
        print(f"{self.now:%m-%d %H:%M}Z PAID to {habit.payee}: {receipt}")
        (debt,) = (each for each in DEBT.finditer(receipt) if "done ✓" in each["rest"])
        what, period = key = self.period_of(debt)
        self.paid[key] += 1
        assert what == habit.what
        assert habit.is_lost(period), f"a kept period was paid: {debt[0]}"
        assert self.paid[key] == 1, f"paid twice: {debt[0]}"
        if self.hold and key not in self.approved:
            assert key in self.told_at, f"paid untold: {debt[0]}"
            assert self.now >= self.told_at[key] + self.hold, f"paid within its hold: {debt[0]}"


def test_the_seeds_play_every_habit():
    assert {what for seed in range(SEEDS) for what in cast(seed)} == TERMS.keys()


@pytest.mark.parametrize("seed", range(SEEDS))
def test_a_kept_period_is_never_paid_and_a_lost_one_once_after_its_hold(make_world, seed):
    life = Life(make_world, seed)
    life.live()
    lost = {(habit.what, period) for habit in life.habits.values() for period in habit.lost()}
    unpaid = sorted(f"{what}, {period[0]}" for what, period in lost - life.paid.keys() - life.excused)
    assert not unpaid, f"lost, and never paid: {unpaid}"
    still_owed = {life.period_of(debt) for debt in DEBT.finditer(life.command(""))}
    assert not still_owed - life.excused, "a debt stands for a period that was kept, or paid"
    assert life.paid.keys() - life.approved, "no lock paid anything unasked"
