"""Messages as they read on a phone."""

import sqlite3
from decimal import Decimal

import pytest

from accountability_partner.display import wording

TELEGRAM_LIMIT = 4096


@pytest.mark.parametrize(
    ("number", "unit", "text"),
    [(1, "books", "1 book"), (1, "doses", "1 dose"), (2, "glasses", "2 glasses"), (1, "glasses", "1 glass")],
)
def test_one_of_a_unit_is_singular(number, unit, text):
    assert wording.amount(Decimal(number), unit) == text


def test_six_days_are_named_by_the_seventh(world):
    days = ["mon", "tue", "wed", "thu", "fri", "sun"]
    assert "except Sat" in world.agree("I'll run", "promise_add", what="Run", cadence="weekdays", days=days)


def test_two_writes_whose_names_begin_alike_are_both_told(world):
    world.promise("Morning: floss")
    world.promise("Morning: stretch")
    assert world.night("03-02", "yes no").splitlines()[2:] == [
        "✓ Morning: floss, today: kept (1-day streak)",
        "✗ Morning: stretch, today: missed",
    ]


def test_two_promises_of_one_name_can_be_told_apart(world):
    world.promise("Run")
    world.promise("Run", "weekly", per_week=2)
    first, second = (line[3:].split(":")[0] for line in world.checkin("03-02").splitlines()[1:3])
    assert first != second


def test_the_log_quotes_each_rows_own_answer(world):
    world.promise("Stretch")
    world.promise("Read")
    world.night("03-02", "stretch yes, read no")
    rows = [line for line in world.type("/promises log").splitlines() if "promised" not in line]
    assert [("yes" in row, "no" in row) for row in rows if "#1" in row] == [(True, False)]


def test_a_stake_that_is_no_money_is_not_called_a_payment(world):
    world.promise(consequence="tell my brother", enforcer_tool="mcp__sms__send", pay_to="Ben")
    text = world.night("03-02", "no")
    assert "tell my brother" in text
    assert "pay" not in text.lower()
    assert "mcp__" not in text


def test_the_reply_to_a_long_checkin_fits_one_message(world):
    for number in range(60):
        world.promise(f"Practise piece {number} " + "slowly and with care " * 4)
    assert len(world.night("03-02", "all done")) <= TELEGRAM_LIMIT
    assert set(world.today()) == {"kept"}


def test_a_long_checkin_can_be_answered_from_its_last_part(world):
    for number in range(60):
        world.promise(f"Practise piece {number} " + "slowly and with care " * 4)
    last_part = "\n".join(world.checkin("03-02").splitlines()[-10:])
    world.say("what is the weather like").reply()
    world.chat("60 yes", quoted=last_part)
    assert world.today()[-1] == "kept"


def test_a_damaged_row_is_named_with_what_to_do(world):
    world.promise()
    world.night("03-02", "yes")
    with sqlite3.connect(world.ledger_file) as db:
        db.execute("UPDATE entries SET kind = 'kpet'")
    world.restart()
    text = world.type("/promises")
    assert "damaged" in text
    assert "backup" in text


def test_money_keeps_its_sign_wherever_it_stands(world):
    goal = {"cadence": "once", "due": "2026-03-20", "start_value": 0, "reach": 500, "unit": "USD"}
    assert "from $0 to $500" in world.agree("I'll save up", "promise_add", what="Save", **goal)
    assert "$100, on track, $400 to go" in world.type("/promises total save 100")
    world.at("03-03 09:00").type("/promises total save 150")
    assert "from $100 to $150" in world.type("/promises month")
