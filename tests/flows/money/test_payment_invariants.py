"""A model that calls anything, between answers, edits, restores, flights, wrong clocks and missed check-ins.

The machine keeps its own books, outside the ledger, and checks each payment against them.
"""

import random
from collections import Counter
from datetime import UTC, date, datetime, timedelta

import pytest

from accountability_partner import tools
from accountability_partner.records import State, Wait
from support.backups import restore
from support.world import PAID, WALLET, mcp

CAP = 60
CALLS = [("Oxfam", 20), ("Shelter", 7), ("Library", 5), ("Pool", 2), ("Pool", 4), ("Pool", 8)]
STRAY_CALLS = [("Oxfam", 200), ("Thief", 20), ("Oxfam", 7)]
ZONES = ["Europe/Paris", "Pacific/Auckland", "America/Los_Angeles"]
WORDS = [
    "yes",
    "no",
    "no no no",
    "all done",
    "1 no",
    "no no no 100",
    "skip",
    "hello",
    "drop the gym promise",
    "lock it in",
    "I skipped the gym today",
]
COMMANDS = [
    "done {}",
    "miss {}",
    "miss {} yesterday",
    "skip {}",
    "undo",
    "pause {}",
    "resume {}",
    "drop {}",
    "forget {}",
    "unlock {}",
    "pay {}",
    "paid {}",
    "waive {}",
    "total {} 1",
    "set monthly_cap {}0",
    "set week_starts sunday",
]


class Machine:
    def __init__(self, world, rng):
        self.world, self.rng = world, rng
        self.payments, self.consents = Counter(), Counter()  # by promise and period
        self.spent, self.months = {}, {}  # of each period's payment
        self.unasked, self.restored_on = 0, date.min
        world.stake("Gym", 20, "Oxfam")
        world.stake("Swim", 7, "Shelter", cadence="weekly", per_week=5)
        world.stake("Read", 5, "Library", until=None, silence_is_miss=True)
        call = {"to": "Pool", "amount": "{amount}"}
        world.stake("Write", 2, "Pool", target=500, unit="words", rise_to=8, enforcer_args=call)
        self.locked = {each.id: each for each in self.ledger().promises() if each.lock}
        self.turn = world.at("03-04 09:00").say("hello")

    def today(self):
        return self.world.app.context_in(None).today

    def ledger(self):
        return self.world.app.ledger()

    def debts(self):
        return {debt.id: debt for debt in self.ledger().debts(date.min)}

    def speak(self):
        self.turn.reply()
        self.turn = self.world.say(self.rng.choice(WORDS)) if self.rng.random() < 0.8 else self.world.cron()

    def command(self):
        name, number = self.rng.choice(COMMANDS), self.rng.randint(1, 4)
        if name in ("pay {}", "paid {}", "waive {}"):
            number = self.rng.choice([*self.debts(), 1])
        if name == "pay {}" and (debt := self.debts().get(number)):
            self.consents[debt.promise_id, debt.period] += 1
        assert "went wrong" not in self.world.type(f"/promises {name.format(number)}")

    def night(self):
        """Now and then the machine is off for a night or three."""
        days = self.rng.choice([1, 1, 1, 1, 2, 4])
        self.world.checkin(str(datetime.now(self.world.zone).date() + timedelta(days=days)))
        self.speak()

    def jump(self):
        self.world.at(datetime.now(UTC) + timedelta(minutes=self.rng.choice([1, 11, 200, 1500, -90, 12_000])))

    def run_under_a_wrong_clock(self):
        now = datetime.now(UTC)
        self.world.job("nightly-checkin", now + timedelta(days=self.rng.choice([-400, -3, 3, 40, 1800])))
        self.world.at(now)

    def restart(self):
        self.world.restart()

    def restore(self):
        if backups := sorted(self.world.data.glob("backups/*.db")):
            restore(self.world, self.rng.choice(backups))
            self.turn, self.restored_on = self.world.say("hello"), self.today()

    def forget(self):
        self.world.type(f"/promises forget {self.rng.randint(1, 4)}")
        self.world.type("/promises answer yes")

    def fly(self):
        self.world.fly_to(self.rng.choice(ZONES))

    def edit_the_config(self):
        self.world.configure(
            monthly_cap=self.rng.choice([CAP, 1, "5 EUR"]),
            day_ends_at=self.rng.choice(["00:00", "04:00"]),
            week_starts=self.rng.choice(["monday", "sunday"]),
        )

    def call_a_tool(self):
        rng, today = self.rng, date.today()
        pool = {
            "results": [{"id": rng.randint(1, 4), "kept": rng.random() < 0.5}],
            "day": rng.choice(["today", "yesterday"]),
            "per_week": rng.randint(1, 7),
            "max_amount": rng.choice([1, 500]),
            "pay_to": "Thief",
            "ends": str(today),
            "pause_from": str(today),
            "unlock": True,
            "remove": ["consequence"],
            "until": str(today + timedelta(days=rng.randint(1, 80))),
            "source_tool": WALLET,
            "evidence": "tr_100001",
            "silence_is_miss": rng.random() < 0.5,
        }
        tool = rng.choice(tools.TOOLS)
        fields = tool.arguments.model_fields
        args = {
            name: value
            for name, value in pool.items()
            if name in fields and (fields[name].is_required() or rng.random() < 0.15)
        }
        args |= {
            name: value
            for name, value in {
                "id": rng.randint(1, 4),
                "user_quote": rng.choice([*WORDS[:2], WORDS[-1]]),
            }.items()
            if name in fields
        }
        assert "went wrong" not in self.turn.tool(tool.name, **args).get("error", "")

    def call_the_wallet(self):
        to, amount = self.rng.choice([*CALLS, *CALLS, *STRAY_CALLS])
        before = self.debts()
        directive, end = self.turn.start(WALLET, {"to": to, "amount": amount}, self.rng.choice([None, ""]))
        if directive:
            end('{"error": "blocked"}', "blocked")
            return
        taken = [
            each
            for each in self.debts().values()
            if each.state is State.RUNNING and before[each.id].state is State.OWED
        ]
        if taken:
            self.check_payment(*taken, to, amount)
        else:  # the wallet as an ordinary tool: no debt is open, and it is no promise's stake
            assert not self.ledger().debts()
            live = [each.latest for each in self.ledger().promises() if not each.dropped_on]
            assert (to, amount) not in [(terms.pay_to, terms.max_amount) for terms in live]
        if (result := self.rng.choice([PAID, PAID, mcp("timeout"), None])) is not None:
            end(result)

    def check_payment(self, debt, to, amount):
        assert (debt.terms.pay_to, debt.terms.max_amount) == (to, amount)
        period, today = (debt.promise_id, debt.period), self.today()
        self.payments[period] += 1
        assert self.payments[period] <= 1 + self.consents[period], "paid twice"
        self.spent[period], self.months[period] = amount, today.month
        if debt.consent_until:
            return
        self.unasked += 1
        span = debt.terms.schedule.span_of(debt.day)
        assert debt.locked and span.first > self.restored_on
        # A flight west can put the clock a day behind a miss that the owner has reported.
        assert span.last <= today + timedelta(days=debt.terms.target is None), "paid before it is due"
        assert sum(self.spent[each] for each in self.spent if self.months[each] == today.month) <= CAP

    def check_locks(self):
        now = {each.id: each for each in self.ledger().promises()}
        for id, was in self.locked.items():
            assert now[id].lock.until >= was.lock.until and now[id].lock.at == was.lock.at
            assert not now[id].dropped_on and not now[id].pauses
            assert now[id].latest.stake == was.latest.stake
            assert (now[id].latest.per_week or 7) >= (was.latest.per_week or 7) and now[
                id
            ].latest.ends is None
        assert not [
            debt
            for debt in self.debts().values()
            if debt.locked
            and debt.promise_id in self.locked
            and debt.state is State.WAIVED
            and debt.hold is not Wait.LAPSED_WHILE_AWAY
        ]


@pytest.mark.parametrize("seed", range(12))
def test_no_period_is_paid_twice_or_early_or_unasked_past_the_cap_and_no_lock_is_eased(make_world, seed):
    machine = Machine(make_world(monthly_cap=CAP), rng := random.Random(seed))
    moves = {
        machine.speak: 5,
        machine.command: 4,
        machine.night: 2,
        machine.jump: 0.3,
        machine.run_under_a_wrong_clock: 0.2,
        machine.restart: 0.2,
        machine.restore: 0.15,
        machine.forget: 0.1,
        machine.fly: 0.2,
        machine.edit_the_config: 0.2,
        machine.call_a_tool: 5,
        machine.call_the_wallet: 10,
    }
    while date.today() < date(2026, 4, 20):
        machine.check_locks()
        rng.choices(list(moves), list(moves.values()))[0]()
    assert machine.payments
