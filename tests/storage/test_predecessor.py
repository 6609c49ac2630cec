"""A predecessor's ledger opens in place."""

from support import files
from support.world import WALLET, mcp


def test_a_predecessors_ledger_opens_in_place_after_a_backup(make_world):
    world, made = make_world(start="03-04 21:05"), {"quote": "I will", "created": "2026-02-23T09:00:00"}
    stake = {"consequence": "send $20 to Oxfam", "enforcer": WALLET, "max_amount": 20.0, "pay_to": "Oxfam"}
    days = [("02-25", 0), ("03-02", 0), ("03-03", 0)]
    files.database(
        world.ledger_file,
        promises=[
            {
                "id": 4,
                "what": "Run",
                "cadence": "daily",
                **made,
                **stake,
                "locked_until": "2026-04-01",
                "locked_at": made["created"],
            },
            {"id": 7, "what": "Read", "cadence": "weekly_limit", **made, "from_a_later_version": 1},
        ],
        reports=[
            {
                "id": n,
                "promise_id": 4,
                "day": f"2026-{day}",
                "kept": kept,
                "quote": "nope",
                "at": f"2026-{day}T21:05:00",
            }
            for n, (day, kept) in enumerate(days, 1)
        ],
        enforcements=[
            {
                "promise_id": 4,
                "period": "2026-03-02",
                "source": WALLET,
                "evidence": "tr_1",
                "at": "2026-03-02T22:00:00",
            }
        ],
        state=[{"key": "pending", "value": "2026-03-04|2026-03-04T21:00:00|7,4"}],
    )
    assert not world.cron().pay(result=mcp("sent"))
    assert world.owed() == ["unknown"]  # March 3; the miss of February is not revived
    assert world.rows()[4]["locked_until"] == "2026-04-01"
    world.say("no yes")
    assert world.today() == ["kept", "missed"]
    assert 'missed, "nope"' in world.type("/promises log all") and "done ✓" in world.type("/promises week")
    assert b"from_a_later_version" in (world.data / "backups" / "ledger-format-0.db").read_bytes()


def test_a_predecessors_oldest_columns_are_enough(world):
    files.predecessor(world.ledger_file, 1, 300)
    assert world.rows()[1]["streak"] == 300
