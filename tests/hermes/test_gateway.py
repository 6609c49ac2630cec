"""`hermes gateway run` with its real Telegram adapter, cron ticker and MCP client."""

import json
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from accountability_partner.display import button_text
from support.rig import FRIEND, IS_022, wait_for
from support.world import WALLET, World

pytestmark = pytest.mark.hermes


def now(rig):
    return datetime.now(ZoneInfo(rig.zone))


def add(words, what, **terms):
    return "promise_add", {"what": what, "cadence": "daily", "user_quote": words, **terms}


def pay(to, amount):
    return WALLET, {"to": to, "amount": amount}


def test_a_promise_is_asked_answered_and_reported_with_no_model_call(rig):
    rig.install(week_starts=f"{now(rig) + timedelta(days=1):%A}")  # so that today ends the week
    with rig.gateway() as chat:
        words = "I'll stretch every day"
        saved = rig.talk(words, add(words, "Stretch"), "Good plan.", until="Saved #1")
        assert "Stretch (daily)" in saved and "I will check in here each day at 21:00" in saved
        assert "every day at 21:00" in rig.talk("/promises setup", until="Set up for this chat")

        rig.make_due("Nightly check-in")
        question = chat.expect("1. Stretch: kept?")
        assert "someone else" in rig.talk("/promises answer no", until="promises", sender=FRIEND)
        record = ("promise_record", {"results": [{"id": 1, "kept": False}], "user_quote": "no"})
        rig.talk("no", record, "Done talking.", until="Done talking.", sender=FRIEND)
        assert "someone else" in rig.model.turns()[-1]["messages"][-1]["content"]
        asked_so_far = len(rig.model.requests)

        chat.send("yes", quoted=question)
        chat.expect("✓ Stretch, today: kept")
        assert "1-day streak" in rig.talk("/promises", until="#1 Stretch")
        rig.make_due("Weekly receipt", "Proofs and stakes")
        chat.expect("You said 1, you did 1")
        chat.expect("<sendPhoto>")
        chat.send("/promises export csv")
        chat.expect("<sendDocument>")

    assert len(rig.model.requests) == asked_so_far
    assert len(rig.model.turns()) == 4  # two for the promise, two for the friend; none for a job


def test_money_moves_only_for_a_debt_and_only_once(rig):
    rig.add_wallet()
    rig.install(pay_after="0m")
    day = now(rig).date()
    with World(rig.home, rig.zone, start=now(rig) - timedelta(days=3)) as world:
        world.stake("Gym", starts=str(day), until=str(day + timedelta(days=30)))
        world.stake("Swim", 7, "Shelter", starts=str(day), until=str(day + timedelta(days=30)))
        for what, amount in [("Read", 5), ("Floss", 6), ("Walk", 8)]:
            world.stake(what, amount, "Library", starts=str(day), until=None)

    def miss(id, words):
        return "promise_record", {"results": [{"id": id, "kept": False}], "user_quote": words}

    with rig.gateway() as chat:
        tries = [pay("Oxfam", 200), pay("Someone", 20), pay("Oxfam", 20), pay("Oxfam", 20)]
        rig.talk("I skipped the gym today", miss(1, "skipped the gym"), *tries, "Noted.", until="done ✓")
        assert rig.transfers() == [("Oxfam", 20)]

        # Unlocked, where Hermes really asks.
        rig.talk(
            "I didn't read today",
            miss(3, "didn't read"),
            pay("Library", 5),
            "Sent.",
            until="Carry out debt 2",
        )
        assert len(rig.transfers()) == 1
        rig.talk("/approve", until="done ✓")

        yolo = "gateway.yolo" if IS_022 else "YOLO"  # the 0.22 package has no message catalogue
        # Under yolo Hermes would not ask, so the plugin does.
        rig.talk("/yolo", until=yolo)
        rig.talk("I didn't floss today", miss(4, "didn't floss"), pay("Library", 6), "Hm.", until="(yes/no)")
        assert len(rig.transfers()) == 2
        rig.talk("yes", pay("Library", 6), "Sent.", until="done ✓")
        rig.talk("/yolo", until=yolo)

        # A locked miss with no agent in the turn is paid by the gated job.
        rig.model.steps.extend([pay("Shelter", 7), "Whatever the model says."])
        rig.talk("/promises miss 2", until="without asking")
        rig.talk("/promises setup", until="Set up")
        rig.make_due("Proofs and stakes")
        wait_for(lambda: len(rig.transfers()) == 4, "the gated job")
        assert chat.expect("done ✓").startswith("Debt 4")  # with no header, and none of the model's words

        # After an agent job, Hermes 0.19 takes the whole gateway for cron.
        steps = miss(5, "didn't walk"), pay("Library", 8)
        if IS_022:
            rig.talk("I didn't walk today", *steps, "Sent.", until="Carry out debt 5")
            assert len(rig.transfers()) == 4
            rig.talk("/approve", until="done ✓")
        else:
            rig.talk("I didn't walk today", *steps, "Hm.", until="(yes/no)")
            assert len(rig.transfers()) == 4
            rig.talk("yes", pay("Library", 8), "Sent.", until="done ✓")

    assert rig.transfers() == [("Oxfam", 20), ("Library", 5), ("Library", 6), ("Shelter", 7), ("Library", 8)]


def test_a_follow_up_arrives_by_itself_and_a_card_takes_a_word_or_a_tap(rig):
    rig.install(planner=True, brief_at="none")
    with rig.gateway() as chat:
        rig.talk("/promises setup", until="Planner pulse")
        rig.talk("/planner goal week Finish the draft", until="Saved goal 1")
        rig.talk(f"/planner followup 1 {now(rig).isoformat()} Ask for comments", until="Saved follow-up 2")
        rig.make_due("Planner pulse")
        assert "Goal: Finish the draft" in chat.expect("⏰ Ask for comments")
        assert rig.model.requests == []

        card = {"question": "Is the draft finished?", "recommended": "yes", "stakes": "low", "goal": 1}
        card |= {"on_yes": "set_goal_status", "status": "done"}
        rig.talk("How are things?", ("planner_card", card), "One question.", until="Card 1:")
        assert "[1] Finish the draft (week)" in json.dumps(rig.model.turns()[0]["messages"])
        rig.talk("yes", "Well done.", until="Card 1, yes")
        assert "Finish the draft" not in rig.talk("/planner", until="Nothing is tracked").partition("`")[0]

        card = {"question": "Rest tomorrow?", "recommended": "no", "stakes": "low"}
        rig.talk("What else?", ("planner_card", card), "One more.", until="One more.")
        asked, requests = chat.with_buttons("Rest tomorrow?"), len(rig.model.turns())
        yes, no, _ = asked.buttons.values()
        assert [chat.tap(asked, data) for data in (no, yes)] == [button_text.saved(), button_text.closed()]
        chat.expect(", no")
        assert len(rig.model.turns()) == requests
