"""The reader agrees to the name and the day of each of these, so the other fields decide."""

import pytest

from support.planner import propose

OWED = {"what": "the contract", "owed_by": "Dana", "when": "Friday"}
CALL = {"text": "Call the bank", "when": "Friday 6pm"}
CHOICE = {"choice": "SQLite", "when": "Friday"}
GOAL = {"title": "Find an agent", "horizon": "quarter"}


@pytest.mark.parametrize(
    ("words", "tool", "args", "is_saved"),
    [
        ("Dana owes me the contract by Friday", "commit", OWED, True),
        ("I'm waiting on Dana for the contract, Friday", "commit", OWED, True),
        ("I owe Dana the contract by Friday", "commit", OWED, False),
        ("Dana\u2019ll send the contract Friday", "commit", OWED, True),
        ("Dana will need the contract from me by Friday", "commit", OWED, False),
        ("Sam owes me the contract from Dana by Friday", "commit", OWED, False),
        ("Dana owes me the contract by Friday", "commit", OWED | {"when": "Friday 9am"}, False),
        ("remind me Friday at 6 p.m. to call the bank", "followup", CALL, True),
        ("remind me Friday to call the bank", "followup", CALL | {"when": "Friday"}, True),
        ("remind me Friday after work to call the bank", "followup", CALL | {"when": "Friday"}, False),
        ("venerdì sera: call the bank", "followup", CALL | {"when": "Friday"}, False),
        ("remind me Friday at 5:30 to call the bank", "followup", CALL | {"when": "Friday 5:30"}, False),
        ("call the bank Friday at 3pm, it shuts at 6pm", "followup", CALL, False),
        ("this year, from the weekend: find an agent", "goal", GOAL | {"horizon": "week"}, False),
        ("Dan owes me the contract by Friday", "commit", OWED, False),
        ("Le debo the contract a Dana, Friday", "commit", OWED, False),
        ("remind me Friday at 6pm to call the bank", "followup", CALL, True),
        ("on Friday remind me to call the bank at 6pm", "followup", CALL, True),
        ("remind me Friday at 6pm to call the bank", "followup", CALL | {"when": "Friday 06:00"}, False),
        ("remind me Friday at 6pm to call the bank", "followup", CALL | {"when": "Friday"}, False),
        ("remind me Friday to call the bank", "followup", CALL, False),
        (
            "remind me Friday 6pm to call the bank",
            "followup",
            CALL | {"text": "Call the bank, sell 50"},
            False,
        ),
        ("remind me Friday 6pm to call the bank", "followup", CALL | {"goal": 2}, False),
        ("going with SQLite, revisit Friday", "decide", CHOICE, True),
        ("going with SQLite as it is simple, revisit Friday", "decide", CHOICE | {"reason": "simple"}, True),
        ("going with SQLite, revisit Friday", "decide", CHOICE | {"reason": "it is simple"}, False),
        ("this quarter I want to find an agent", "goal", GOAL, True),
        ("this year I want to find an agent", "goal", GOAL, False),
        ("this quarter I want to find an agent", "goal", GOAL | {"follow_up": "Friday"}, False),
    ],
)
def test_a_field_that_the_owner_did_not_say_is_asked_about(world, words, tool, args, is_saved):
    what = next(iter(args.values()))
    world.provider.answer = {"acts": [{"do": "other", "verb": "add", "what": what, "day": "2026-03-06"}]}
    result, reply = propose(world, words, f"planner_{tool}", **args)
    assert result["ok"] == is_saved and reply.endswith("(yes/no)") != is_saved


@pytest.mark.parametrize(
    ("words", "more", "asked"),
    [
        ("I owe Dana the contract by Friday", {}, ""),
        ("Dana will send me the contract by Friday", {}, "Save this promise"),
        ("Dana me debe the contract, Friday", {}, "Save this promise"),
        ("I owe Dana the contract by Friday 6pm", {}, "Save this promise"),
        ("I owe Dana the contract by Friday", {"goal": 2}, "This goes under the goal Finish the draft."),
    ],
)
def test_so_is_a_field_of_what_the_owner_owes(world, words, more, asked):
    terms = {"what": "the contract", "cadence": "once", "due": "2026-03-06"}
    world.provider.answer = {"acts": [{"do": "add", "terms": terms}]}
    result, _ = propose(world, words, "planner_commit", **OWED | {"owed_by": "me"} | more)
    assert result.get("ask", "").startswith(asked) and bool(world.rows()) != bool(asked)
