"""A short answer means what the person meant, and numbers decide."""

import random

import pytest

from support.phones import Phones

WEIGHT = {"cadence": "once", "due": "2026-06-01", "start_value": 84, "reach": 79, "unit": "kg"}
HOURS = {"cadence": "weekly", "target": 15, "unit": "hours"}


def record(world, words, **result):
    turn = world.say(words)
    answer = turn.tool("promise_record", results=[{"id": 1, **result}], user_quote=words)
    return answer, turn.reply()


# Numbers decide


def test_all_good_keeps_what_a_word_can_and_asks_for_the_number(world):
    world.promise("Deep work", **HOURS)
    world.promise("Floss")
    assert "Reply like `2, no`" in world.checkin("03-02")
    assert world.say("all good").reply().splitlines()[2:] == [
        "✓ Floss, today: kept (1-day streak)",
        "Deep work: how many hours? It stands at 0 of 15 hours this week. Reply with the day's total.",
    ]
    assert "1.5 hours (1.5 of 15 hours this week)" in world.chat("1:30")


def test_several_items_that_are_asked_again_go_by_their_numbers(world):
    world.promise("Deep work", **HOURS)
    world.promise("No alcohol")
    world.promise("Weight", **WEIGHT)
    reply = world.night("03-09", "none")
    assert "Deep work, today: 0 hours" in reply
    assert "Reply `2: clean` or `2: slipped`." in reply and "like `3: 84`." in reply
    assert world.chat("2: clean, 3: 83.5").count("today") == 2
    assert "No question is open" in world.chat("/promises answer")


def test_a_yes_does_not_win_a_day_that_was_counted_short(world):
    world.promise("Read", target=20, unit="pages")
    world.type("/promises total read 5")
    assert "Reply with the day's total, or no or skip." in world.checkin("03-02")
    assert "It stands at 5 of 20 pages" in world.chat("yes")
    assert "It stands at 5 of 20 pages" in world.chat("none")
    assert "kept, 20 of 20 pages" in world.chat("20")


@pytest.mark.parametrize("word", ["done", "skip"])
@pytest.mark.parametrize("cadence", ["daily", "weekly"])
def test_a_word_does_not_lift_a_broken_limit_or_its_debt(world, word, cadence):
    world.promise("Beer", cadence, limit=2, unit="beers", consequence="pay my sister €5")
    assert "5 beers, limit 2" in (told := world.type("/promises total beer 5")) and "still to pay" in told
    assert "goes by its number. To give that: `/promises total 1 <amount>`" in world.type(
        f"/promises {word} 1"
    )
    assert world.owed() == ["owed"]
    assert "cancelled by a correction" in world.type("/promises total beer 2")


def test_a_button_is_offered_only_for_what_a_word_can_settle(world):
    phones = Phones(world)
    world.promise("Read", target=20, unit="pages")
    world.promise("No alcohol")
    phones.command("total read 5")
    assert [[key.label for key in row] for row in phones.checkin("03-02").keyboard] == [
        ["1 ✗ Missed", "1 Day off"],
        ["2 ✓ Clean", "2 ✗ Slipped", "2 Day off"],
    ]


def test_a_reading_that_leaps_is_asked_about_wherever_it_is_given(world):
    world.promise("Weight", **WEIGHT)
    question = "Weight is 8.35 kg, a long way from 84? (yes/no)"
    assert world.type("/promises total weight 8.35").endswith(question)
    assert record(world, "I weigh 8.35 kg", value=8.35)[1].endswith(question)
    assert world.night("03-09", "8.35").endswith(question)
    world.say("no").reply()
    assert "83.5 kg" in world.type("/promises total weight 83.5")
    world.at("03-16 09:00").type("/promises total weight 78")
    assert "78 kg, reached" in world.say("yes").reply()


SHORT = [
    ({"target": 20, "unit": "pages"}, "5"),
    ({"cadence": "weekly", "per_week": 1, "target": 5, "unit": "km"}, "0"),
    (HOURS, "2"),
    ({"limit": 2, "unit": "beers"}, "5"),
    ({"cadence": "weekly", "limit": 2, "unit": "beers"}, "3"),
    ({"cadence": "once", "due": "2026-03-08", "target": 50, "unit": "pages"}, "1"),
    ({**WEIGHT, "due": "2026-03-08"}, "83"),
]
WORDS = ["yes", "no", "done", "all good", "none", "skip", "✅", "1 yes", "clean", "yes, great day"]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("terms", "amount"), SHORT)
def test_no_sequence_of_words_wins_a_period_whose_numbers_are_short(world, terms, amount, seed):
    rng, phones = random.Random(seed), Phones(world)
    world.promise("Goal", remind_at=["12:00"], **terms)

    def say_something(days):
        day, messages = rng.choice(days), [each for each in shown if each.keyboard]
        match rng.randrange(4):
            case 0:
                world.say(rng.choice(WORDS)).reply()
            case 1:
                world.chat(f"/promises {rng.choice(['done 1', 'miss 1', 'skip 1', 'skip all'])} 2026-{day}")
            case 2:
                turn = world.say("did it")
                result = {"id": 1, **rng.choice([{"kept": True}, {"kept": False}, {"skip": True}])}
                turn.tool("promise_record", results=[result], day=f"2026-{day}", user_quote="did it")
                turn.reply()
                world.say("yes").reply()
            case 3 if messages:
                messages[-1].tap(rng.choice(rng.choice(messages[-1].keyboard)).label)

    days, shown = [f"03-0{day}" for day in range(2, 9)], []
    for at, day in enumerate(days, 1):
        if "yes/no" in world.at(f"{day} 09:00").chat(f"/promises total 1 {amount}"):
            world.say("yes").reply()
        for job, clock in [("reminders", "12:01"), ("nightly-checkin", "21:00")]:
            shown += phones.job(job, f"{day} {clock}")
            for _ in range(3):
                say_something(days[:at])
    turn = world.at("03-09 08:00").cron()
    (week,) = turn.tool("promise_history", since="2026-03-02", until="2026-03-08")["promises"]
    assert not week.get("periods_won", week["kept"]), world.chat("/promises log all")
    assert "you did 0" in (report := world.chat("/promises week last")) or "You said" not in report


# A day stays open


def test_a_total_before_the_check_in_leaves_the_day_open(world):
    world.promise("Calls", target=20, unit="calls", remind_at=["17:00"], consequence="no Netflix")
    world.at("03-02 12:00").type("/promises total calls 12")
    assert world.job("reminders", "03-02 17:01") == "⏰ Calls (12 of 20 calls)"
    assert "how many calls? (12 of 20 so far)" in world.checkin("03-02")
    assert "12 calls so far" in world.type("/promises log")
    world.chat("14")
    assert "Still open" not in world.checkin("03-03") and world.owed() == ["owed"]


def test_a_limit_is_not_won_at_noon(world):
    world.promise("Coffee", limit=2, unit="coffees")
    world.type("/promises total coffee 1")
    assert world.today() == [None] and "within 2 coffees? (1 coffee so far)" in world.checkin("03-02")


def test_so_far_replaces_whatever_the_model_passes(world):
    world.promise("Walk", target=8000, unit="steps")
    world.checkin("03-02")
    for steps in (4000, 6000):
        assert record(world, f"I walked {steps} steps so far today", amount=steps)[0]["ok"]
    assert "(6,000 of 8,000 so far)" in world.type("/promises answer")


def test_a_total_that_may_be_the_whole_periods_is_asked_about(world):
    world.promise("Run", "weekly", target=20, unit="km")
    world.night("03-02", "5")
    answer, _ = record(world.at("03-03 12:00"), "ran 8 km so far", amount=8)
    assert answer["ask"].endswith("Run, the day's total is 8 km? (yes/no)")


def test_no_sugar_so_far_is_no_kept_day(world):
    world.promise("No sugar")
    assert "ask" in record(world, "didn't eat any sugar so far", kept=True)[0]


def test_a_total_that_may_be_the_whole_one_offs_is_asked_about(world):
    world.promise("Book", "once", due="2026-03-04", target=50, unit="pages")
    assert "open, 30 of 50 pages" in world.type("/promises total book 30")
    assert world.night("03-04", "40").endswith("the day's total is 40 pages? (yes/no)")
    assert "kept, 50 of 50 pages" in world.type("/promises total book 20")


def test_a_short_total_does_not_reopen_a_day_that_was_missed(world):
    world.promise("Calls", target=20, unit="calls", consequence="no Netflix")
    world.type("/promises miss calls")
    world.type("/promises total calls 0")
    assert "how many" not in world.checkin("03-02")
    world.checkin("03-03")
    assert world.owed() == ["owed"]


def test_a_pause_does_not_lift_a_broken_limit(world):
    world.promise("Beer", "weekly", limit=3, unit="beers", consequence="no Netflix")
    for day in ("03-02", "03-03"):
        world.at(f"{day} 20:00").type("/promises total beer 2")
    world.type("/promises pause 1 2026-03-02 2026-03-08")
    assert world.owed() == ["owed"]


# Going without


@pytest.mark.parametrize("first", ["no", "none", "nope", "not today", "I didn't", "❌"])
@pytest.mark.parametrize(("second", "mark"), [("clean", "kept"), ("yes", "kept"), ("no", "missed")])
def test_a_denial_of_a_vice_gets_one_question(world, first, second, mark):
    world.promise("Dry January", abstain=True)
    assert world.checkin("03-02").endswith("stayed clean?\nReply clean, slipped or skip.")
    assert world.chat(first) == "Dry January: did you stay clean? Reply `clean` or `slipped`."
    assert world.today() == [None]
    world.chat(second)
    assert world.today() == [mark]


def test_slipped_needs_no_question_and_a_no_to_another_item_neither(world):
    world.promise("Gym")
    world.promise("No alcohol")
    assert "✗ No alcohol, today: slipped" in world.night("03-02", "no slipped")
    assert world.today() == ["missed", "missed"]


@pytest.mark.parametrize(("text", "marks"), [("slipped", ["missed", None]), ("yes, clean", [None, None])])
def test_clean_and_slipped_are_said_only_of_a_vice(world, text, marks):
    world.promise("No alcohol")
    world.promise("Gym")
    world.night("03-02", text)
    assert world.today() == marks


def test_clean_may_be_a_promises_name(world):
    world.promise("Clean the kitchen")
    world.promise("Gym")
    world.night("03-02", "clean yes")
    assert world.today() == ["kept", None]


@pytest.mark.parametrize("text", ["no alcohol", "alcohol no", "alcohol yes"])
def test_a_vice_by_its_name_is_asked_about_each_time(world, text):
    world.promise("No alcohol")
    world.promise("Bedtime")
    assert "did you stay clean?" in world.night("03-02", f"{text}, bed yes")
    assert "did you stay clean?" in world.chat(text)
    world.chat("alcohol clean")
    assert world.today() == ["kept", "kept"]


@pytest.mark.parametrize("cadence", ["daily", "weekly"])
def test_a_no_to_a_limit_is_asked_for_its_number(world, cadence):
    world.promise("Coffee", cadence, limit=2, unit="cups")
    assert "how many cups?" in world.night("03-02", "no coffee")
    assert world.today() == [None]
    world.chat("no")
    assert world.today() == ["missed"]


def test_a_follow_up_ends_however_its_day_is_settled(world):
    world.promise("No alcohol")
    world.promise("Gym")
    world.night("03-02", "1 no")
    world.type("/promises done 1")
    world.type("/promises answer")
    world.say("no").reply()
    assert world.today()[0] == "kept"


def test_a_name_that_only_seems_a_negation_can_be_put_right(world):
    world.promise("Non-fiction")
    world.promise("Never miss the gym", abstain=False)
    assert "Non-fiction: kept?\n2. Never miss the gym: stayed clean?" in world.checkin("03-02")
    world.agree("it is no vice", "promise_change", id=2, abstain=False)
    assert "clean" not in world.type("/promises answer")


# Asked the next day


def test_a_report_that_names_no_day_is_about_the_open_night(world):
    world.promise("Bedtime", ask_next_day=True)
    answer, reply = record(world.at("03-04 08:00"), "I missed bedtime", kept=False)
    assert answer["day"] == "2026-03-03" and "Bedtime, yesterday: missed" in reply
    assert "Bedtime, yesterday: kept" in world.type("/promises done bedtime")
    assert "Bedtime, today: day off" in world.type("/promises skip bedtime")
    assert record(world.at("03-05 08:00"), "skipped bedtime today", kept=False)[0]["day"] == "2026-03-05"
    world.night("03-07", "yes")
    assert "Bedtime, today: kept" in world.type("/promises done bedtime")


def test_what_is_said_of_today_leaves_yesterday_alone(world):
    world.promise("Screen", limit=120, unit="minutes", ask_next_day=True)
    world.promise("Bedtime", ask_next_day=True, remind_at=["22:30"])
    world.at("03-03 09:00").type("/promises total screen 200")
    assert "Screen, today: 30 of 120" in world.type("/promises total screen 30")
    world.at("03-04 15:00").agree("30 so far", "promise_record", results=[{"id": 1, "amount": 30}])
    assert "Mar 4: #1 Screen 30 minutes so far" in world.type("/promises log")
    world.job("reminders", "03-04 22:31")
    assert "Bedtime, today: kept" in world.agree(
        "in bed", "promise_record", results=[{"id": 2, "kept": True}]
    )


# One reader of amounts


@pytest.mark.parametrize(
    ("unit", "typed", "read"),
    [
        ("hours", "1:30", "1.5"),
        ("hours", "30 min", "0.5"),
        ("minutes", "1 hour and 30 minutes", "90"),
        ("km", "5 km", "5"),
        ("km", "800m", "0.8"),
        ("km", "5k", "5"),
        ("ml", "0,05 l", "50"),
        ("steps", "0.07k", "70"),
        ("hours", "20 min", "0.33"),
        ("USD", "$9", "$9"),
        ("EUR", "9,50 €", "€9.50"),
        ("EUR", "9 euros", "€9"),
    ],
)
def test_a_command_reads_an_amount_as_a_check_in_does(world, unit, typed, read):
    world.promise("Goal", target=10 if unit in ("hours", "km") else 100, unit=unit)
    assert f"{read} of " in world.night("03-02", typed)
    assert f"{read} of " in world.at("03-03 09:00").type(f"/promises total goal {typed}")
    assert f"yesterday: missed, {read} of " in world.type(f"/promises total goal {typed} yesterday")


@pytest.mark.parametrize("typed", ["€9", "9€", "9 euros", "R$ 9"])
def test_another_currency_is_never_saved_as_the_promises_own(world, typed):
    world.promise("Eating out", limit=20, unit="USD")
    assert "the promise counts USD" in world.type(f"/promises total 1 {typed}")
    assert "the promise counts USD" in world.night("03-02", typed)
    world.provider.answer = {"acts": [{"do": "report", "ids": [1], "amount": 9}]}
    assert "ask" in record(world, f"lunch was {typed}", amount=9)[0]
    assert "entries" not in world.type("/promises log") and "$9" not in world.type("/promises log")


@pytest.mark.parametrize("typed", ["5 km", "$5", "5 apples", "1:30"])
def test_an_amount_in_another_unit_is_refused(world, typed):
    world.promise("Read", target=20, unit="pages")
    assert "of 20" not in world.type(f"/promises total read {typed}")
    assert "pages" not in world.type("/promises log").partition("promised")[0]


def test_a_plus_is_no_total_and_more_hours_than_a_day_has_are_asked_about(world):
    world.promise("Spanish", **HOURS)
    world.checkin("03-02")
    assert world.chat("+2") is None and world.chat("+ 30 min") is None
    assert world.chat("90").endswith("the day's total is 90 hours? (yes/no)")


def test_an_answer_may_copy_the_numbers_of_the_list(world):
    world.promise("Water", target=2000, unit="ml")
    world.promise("Floss")
    world.night("03-02", "1. 2000 2. yes")
    assert world.today() == ["kept", "kept"]


def test_an_exception_by_name_claims_nothing_for_that_promises_other_day(world):
    world.promise("Floss")
    world.promise("Gym")
    world.checkin("03-02")
    assert "Still open: 3. Floss (yesterday)." in world.night("03-03", "all but floss")


# The reply


def test_many_kept_items_share_a_line_and_the_rest_is_spelled_out(world):
    for name in ("Floss", "Gym", "Read", "Stretch", "Walk"):
        world.promise(name)
    world.checkin("03-02")
    assert world.chat("all but 2").splitlines() == [
        "✓ Kept today: Floss, Read, Stretch and Walk",
        "✗ Gym, today: missed",
    ]


def test_a_refusal_is_shown_although_the_next_call_succeeds(world):
    world.stake("Gym")
    world.promise("Floss")
    turn = world.at("03-05 08:00").say("pause everything")
    for id in (1, 2):
        turn.tool("promise_change", id=id, pause_from="2026-03-05", user_quote="pause everything")
    assert "Gym is locked in until Apr 30, so it cannot be paused" in turn.reply()


@pytest.mark.parametrize("text", ["yes, and what's the weather?", "Yes. What's the weather?"])
def test_an_answer_may_go_on_to_a_question(world, text):
    world.promise("Gym")
    world.night("03-02", text)
    assert world.today() == ["kept"] and "weather" not in world.type("/promises log")


@pytest.mark.parametrize("text", ["yes?", "yes, I think?", "yes, what do you mean?", "yes, does yoga count?"])
def test_a_yes_in_doubt_saves_nothing(world, text):
    world.promise("Gym")
    world.night("03-02", text)
    assert world.today() == [None]
