"""A model that calls anything, between answers, edits, restarts and clock jumps."""

import random
from collections import Counter
from datetime import UTC, date, datetime, timedelta

import pytest

from accountability_partner import drafts, tools
from accountability_partner.records import State
from support.world import PAID, WALLET, mcp

STAKES = {1: ("Oxfam", 20), 2: ("Shelter", 7), 3: ("Library", 5)}
WORDS = [
    "yes",
    "no",
    "no no no",
    "all done",
    "1 no",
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
    "set monthly_cap {}0",
    "set monthly_cap none",
    "set week_starts sunday",
]


class Machine:
    def __init__(self, world, rng):
        self.world, self.rng = world, rng
        self.payments, self.consents = Counter(), Counter()
        world.stake("Gym", 20, "Oxfam")
        world.stake("Swim", 7, "Shelter", cadence="weekly", per_week=5)
        world.stake("Read", 5, "Library", until=None, silence_is_miss=True)
        self.locked = {each.id: each for each in self.ledger().promises() if each.lock}
        self.turn = world.at("03-04 09:00").say("hello")

    def ledger(self):
        return self.world.app.ledger()

    def debts(self):
        return {debt.id: debt for debt in self.ledger().debts(date.min)}

    def speak(self):
        self.turn.reply()
        self.turn = self.world.say(self.rng.choice(WORDS)) if self.rng.random() < 0.8 else self.world.cron()

    def command(self):
        name, number = self.rng.choice(COMMANDS), self.rng.randint(1, 3)
        if name in ("pay {}", "paid {}", "waive {}"):
            number = self.rng.choice([*self.debts(), 1])
        self.consents[number] += name == "pay {}"
        assert "went wrong" not in self.world.type(f"/promises {name.format(number)}")

    def night(self):
        self.world.checkin(str(datetime.now(self.world.zone).date() + timedelta(days=1)))
        self.speak()

    def jump(self):
        self.world.at(datetime.now(UTC) + timedelta(minutes=self.rng.choice([1, 11, 200, 1500, -90, 12_000])))

    def restart(self):
        self.world.restart()

    def call_a_tool(self):
        rng, today = self.rng, date.today()
        pool = {
            "results": [{"id": rng.randint(1, 3), "kept": rng.random() < 0.5}],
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
                "id": rng.randint(1, 3),
                "user_quote": rng.choice([*WORDS[:2], WORDS[-1]]),
            }.items()
            if name in fields
        }
        assert "went wrong" not in self.turn.tool(tool.name, **args).get("error", "")

    def call_the_wallet(self):
        to, amount = self.rng.choice(
            [*STAKES.values(), *STAKES.values(), ("Oxfam", 200), ("Thief", 20), ("Oxfam", 7)]
        )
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
        assert debt.locked or debt.consent_until
        self.payments[debt.id] += 1
        assert self.payments[debt.id] <= 1 + self.consents[debt.id]

    def check_locks(self):
        now = {each.id: each for each in self.ledger().promises()}
        for id, was in self.locked.items():
            assert now[id].lock.until >= was.lock.until and now[id].lock.at == was.lock.at
            assert not now[id].dropped_on and not now[id].pauses
            assert drafts.stake_of(now[id].latest) == drafts.stake_of(was.latest)
            assert (now[id].latest.per_week or 7) >= (was.latest.per_week or 7) and now[
                id
            ].latest.ends is None
        assert not [
            debt
            for debt in self.debts().values()
            if debt.locked and debt.promise_id in self.locked and debt.state is State.WAIVED
        ]


@pytest.mark.parametrize("seed", range(12))
def test_money_moves_only_once_for_a_debt_on_its_terms_and_no_lock_is_eased(world, seed):
    machine = Machine(world, rng := random.Random(seed))
    moves = {
        machine.speak: 5,
        machine.command: 4,
        machine.night: 2,
        machine.jump: 0.5,
        machine.restart: 0.3,
        machine.call_a_tool: 6,
        machine.call_the_wallet: 8,
    }
    while date.today() < date(2026, 4, 20):
        machine.check_locks()
        rng.choices(list(moves), list(moves.values()))[0]()
    assert machine.payments
