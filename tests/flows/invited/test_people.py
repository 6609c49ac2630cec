"""Invitations, supporters and referees."""

import json
import re

import pytest

from accountability_partner.display import button_text
from accountability_partner.hermes import scheduler
from support.phones import ANNA, TOM, Phones, speaker
from support.world import OWNER, WALLET

ASLEEP = '{"wakeAgent": false}'


@pytest.fixture
def phones(world):
    return Phones(world)


def refereed_week(world, phones, **terms):
    """Wednesday to Friday are claimed. Returns what the referee gets on Sunday."""
    phones.invite()
    world.stake(referee="Tom", **terms)
    for day in ("03-04", "03-05", "03-06"):
        phones.checkin(day).tap("✓ Kept")
    phones.job("weekly-receipt", "03-08 18:00")
    return phones.last(TOM)


def change(world, words="Change it", **args):
    return world.say(words).tool("promise_change", id=1, user_quote=words, **args)


def test_an_invitation_works_once_and_needs_their_agreement(world, phones):
    code = phones.code("Tom")
    assert (
        "has not agreed"
        in world.say("x").tool("promise_add", what="Run", cadence="daily", referee="Tom", user_quote="x")[
            "error"
        ]
    )
    asked = phones.open_link(code, TOM)
    assert "its name, its days and its stake" in asked.text
    assert "used already" in phones.open_link(code, ANNA).text
    assert asked.tap("I agree", by=OWNER) == button_text.not_yours()
    asked.tap("I agree")
    assert "Tom has agreed" in phones.job("reminders", "03-02 12:00")[0].text
    assert "Tom: has agreed" in phones.command("people").text
    assert code.encode() not in world.ledger_file.read_bytes()


def test_an_invitation_ends_after_seven_days_or_with_a_newer_one(world, phones):
    replaced, code = phones.code("Tom"), phones.code("tom")
    assert "has ended" in phones.open_link(replaced, TOM).text
    world.at("03-09 09:01")
    assert "has ended" in phones.open_link(code, TOM).text
    assert "Nobody is invited" in phones.command("people").text


def test_neither_the_owner_nor_anyone_else_whom_hermes_lets_in_can_be_invited(phones):
    code = phones.code("Tom")
    assert "your own referee" in phones.open_link(code, OWNER).text
    assert "can talk to the agent" in phones.open_link(code, "88").text
    assert phones.open_link(code, TOM).labels == [["I agree", "No, thanks"]]


@pytest.mark.parametrize(
    ("line", "wanted"),
    [
        ("invite", "invite <name>"),
        ("invite 123", "needs a letter"),
        (f"invite {'x' * 5000}", "at most 40"),
        ("invite Tom tom@example.com", "like email:tom@example.com"),
        ("invite Tom pigeon:7", "cannot send to"),
        ("invite Tom discord:1,discord:2", "cannot send to"),
        ("people remove Tom", "Nobody called Tom"),
        ("people accept NOPE", "not the code"),
        ("people what", "remove <name>"),
    ],
    ids=lambda text: text[:30],
)
def test_bad_input_is_named(phones, line, wanted):
    assert wanted in phones.command(line).text


def test_without_telegram_there_is_no_link(world):
    assert "needs Hermes's gateway" in world.type("/promises invite Tom")


def test_names_stay_text(world, phones):
    name = "*[T](x)* MEDIA:/a.png [SILENT]"
    phones.invite(name)
    world.promise(supporter=name)
    phones.job("weekly-receipt", "03-08 18:00")
    phones.command("people")
    assert not re.search(r"MEDIA:|\[SILENT|\]\(|\*", "".join(each.text for each in phones.messages))


def test_naming_someone_is_always_confirmed_with_what_they_will_see(world, phones):
    phones.invite()
    words = "I'll stretch every day"
    result = world.say(words).tool(
        "promise_add", what="Stretch", cadence="daily", supporter="Tom", user_quote=words
    )
    assert "supporter: Tom, who sees its name and days" in result["ask"]
    world.stake(to="tom@example.com", until=None)
    asked = change(world, "Make Tom the referee", referee="Tom")["ask"]
    assert "can make a day a miss; Tom is also paid by the stake" in asked
    assert "/promises invite Anna" in change(world, referee="Anna")["error"]


def test_a_supporter_hears_the_week_and_each_debt_and_nothing_else(world, phones):
    phones.invite()
    world.stake(supporter="Tom", until=None)
    world.promise("Therapy")
    world.at("03-04 20:00").agree(
        "sore back", "promise_record", results=[{"id": 1, "kept": True, "note": "sore back"}]
    )
    for day, command in [("03-05", "miss 1"), ("03-06", "done 1 thu"), ("03-07", "miss 1")]:
        world.at(f"{day} 12:00").chat(f"/promises {command}")
        phones.job("reminders")
        phones.job("reminders")
    phones.job("weekly-receipt", "03-08 18:00")
    phones.job("weekly-receipt", "03-08 18:30")
    assert phones.texts(TOM)[1:] == [
        "Your friend missed Stretch (Mar 5). The stake is due: send $20 to Oxfam.",
        "Your friend's miss of Stretch (Mar 5) was corrected, so its stake is no longer due.",
        "Your friend missed Stretch (Mar 7). The stake is due: send $20 to Oxfam.",
        "Your friend promised: Stretch (daily).\nMar 2 to Mar 8: 2 of 4 days, 1 with no answer.\n"
        "The stake of a miss: send $20 to Oxfam.",
    ]


def test_a_referee_sees_each_claim_once(world, phones):
    claims = refereed_week(world, phones)
    assert claims.labels == [[f"Mar {day}: true", f"Mar {day}: not true"] for day in (4, 5, 6)]
    assert (
        claims.tap("Mar 4: not true", by=OWNER)
        == claims.tap("Mar 4: not true", by=ANNA)
        == button_text.not_yours()
    )
    claims.tap("Mar 4: true")
    phones.command("done 1")
    world.at("03-10 18:01")
    assert claims.tap("Mar 5: not true") == button_text.closed() and world.owed() == []
    phones.job("weekly-receipt", "03-15 18:00")
    assert phones.last(TOM).labels == [["Mar 8: true", "Mar 8: not true"]]


def test_a_dispute_is_a_miss_whose_debt_waits_a_day_after_the_owner_was_told(world, phones):
    claims = refereed_week(world, phones)
    claims.tap("Mar 5: not true")
    assert "missed, disputed by Tom" in phones.command("log").text
    assert "Debt" not in claims.text and world.owed() == ["owed"]
    assert world.job("errands", "03-10 11:00") == ASLEEP  # not told yet
    (told,) = phones.job("reminders", "03-10 12:00")
    assert "Tom disputes Stretch on Thu, Mar 5" in told.text and "tomorrow at 12:00, unless" in told.text
    assert phones.job("reminders", "03-10 12:05") == []
    assert world.job("errands", "03-11 11:59") == ASLEEP
    assert not world.cron().pay()
    assert "Debts to carry out: [1]" in world.job("errands", "03-11 12:01")


def test_under_a_lock_only_the_referee_can_undo_a_dispute(world, phones):
    claims = refereed_week(world, phones)
    claims.tap("Mar 6: not true")
    for line in ("done 1 fri", "skip 1 2026-03-06"):
        assert "only its referee" in phones.command(line).text
    phones.command("miss 1 fri")
    assert "only its referee" in phones.command("done 1 fri").text
    phones.command("undo")
    assert "referee cannot be removed" in phones.command("people remove Tom").text
    assert "referee cannot be removed" in change(world, remove=["referee"])["error"]

    claims.tap("Mar 6: take my dispute back")
    told = phones.job("reminders", "03-08 19:00")[0].text
    assert "Tom took back the dispute" in told and "cancelled" in told and world.owed() == []
    assert "dispute taken back by Tom" in phones.command("log").text


def test_with_no_lock_the_owner_can_overrule_and_the_referee_sees_it_again(world, phones):
    refereed_week(world, phones, until=None).tap("Mar 6: not true")
    assert "/promises done 1 2026-03-06" in phones.job("reminders", "03-08 19:00")[0].text
    assert "cancelled" in phones.command("done 1 2026-03-06").text
    phones.job("weekly-receipt", "03-15 18:00")
    assert phones.last(TOM).labels[0] == ["Mar 6: true", "Mar 6: not true"]


def test_a_disputed_amount_leaves_the_weeks_sum(world, phones):
    phones.invite()
    world.promise("Run", "weekly", target=15, unit="km", referee="Tom")
    for day, km in [("03-03", 10), ("03-05", 6)]:
        world.at(f"{day} 20:00").chat(f"/promises total 1 {km}")
    phones.job("weekly-receipt", "03-08 18:00")
    assert "- Tue, Mar 3: 10 km" in phones.last(TOM).text
    phones.last(TOM).tap("Mar 3: not true")
    assert "6 of 15 km" in phones.command("week").text


@pytest.mark.parametrize(
    ("cadence", "terms", "claim", "is_a_miss"),
    [
        ("daily", {}, "done 1", True),
        ("daily", {"target": 20, "unit": "pages"}, "total 1 25", True),
        ("daily", {"limit": 2, "unit": "cups"}, "done 1", True),
        ("weekly", {"limit": 5, "unit": "beers"}, "done 1", True),
        ("weekly", {"target": 15, "unit": "km"}, "total 1 10", False),
        ("weekly", {"per_week": 3}, "done 1", False),
        ("once", {"due": "2026-03-20"}, "done 1", False),
    ],
)
def test_the_referee_and_the_owner_hear_the_same_of_a_dispute(
    world, phones, cadence, terms, claim, is_a_miss
):
    phones.invite()
    world.promise("Goal", cadence, referee="Tom", **terms)
    world.at("03-03 20:00").chat(f"/promises {claim}")
    phones.job("weekly-receipt", "03-08 18:00")
    claims = phones.last(TOM)
    assert ("makes the day a miss" in claims.text) == is_a_miss
    claims.tap("Mar 3: not true")
    told = phones.job("reminders", "03-08 18:05")[0].text
    result = "it is a miss" if is_a_miss else "does not count"
    assert claims.text.endswith(f"{result}.") and result in told


@pytest.mark.parametrize(
    ("text", "leaves"),
    [
        ("STOP 🙏", True),
        ("Stop please", True),
        ("/stop", True),
        ("don't stop", False),
        ("thank you", False),
        ("", False),
    ],
)
def test_leaving_takes_a_polite_word_too(phones, text, leaves):
    phones.invite()
    phones.write(text, TOM)
    wanted = "I will tell your friend." if leaves else "write to your friend directly."
    assert wanted in phones.last(TOM).text


def test_an_invitation_ends_on_the_owners_date(world, phones):
    world.at("03-03 00:30")
    phones.code("Tom")
    assert "Tom: invited until Mar 10" in phones.command("people").text


def test_a_platforms_name_may_have_capitals(phones):
    assert "a code at email:May@example.com" in phones.command("invite May Email:May@example.com").text


def test_what_they_type_is_kept_from_hermes_and_one_word_leaves(world, phones):
    claims = refereed_week(world, phones)
    assert phones.write("/promises drop 1", TOM) and "Nobody reads this" in phones.last(TOM).text
    assert not phones.write("hello", ANNA) and not phones.write("stop", OWNER)
    assert phones.write("Stop.", TOM) and "You have left" in phones.last(TOM).text
    assert claims.tap("Mar 5: not true") == button_text.closed()
    assert "Tom has left, and no longer sees Stretch" in phones.job("reminders", "03-08 19:00")[0].text
    phones.invite("Tom", ANNA)
    assert "is on no promise" in phones.command("people").text


def test_their_text_is_kept_from_hermes_when_the_ledger_fails(world, phones):
    phones.invite()
    world.ledger_file.write_bytes(b"not a database" * 400)
    speakers = [phones.desk.intercepts(who, "hi") for who in map(speaker, (TOM, OWNER))]
    assert speakers == [True, False]


def test_removing_someone_erases_their_account_everywhere(world, phones):
    claims = refereed_week(world, phones, until=None)
    assert "Tom is removed, and no longer sees Stretch" in phones.command("people remove tom").text
    assert "taken you off" in phones.last(TOM).text and claims.tap("Mar 5: not true") == button_text.closed()
    files = list(world.data.rglob("*.db*"))
    assert len(files) > 1 and not any(f"telegram:{TOM}".encode() in file.read_bytes() for file in files)


def test_forgetting_one_promise_leaves_the_referees_buttons_of_another(world, phones):
    claims = refereed_week(world, phones)
    world.promise("Secret habit", referee="Tom")
    phones.command("done 2")
    phones.command("forget 2")
    phones.script("weekly-receipt", "03-08 19:00")
    world.chat("/promises answer yes")
    phones.deliver()
    assert not any("Secret" in text for text in phones.texts(TOM))
    assert not any(b"Secret habit" in file.read_bytes() for file in world.data.rglob("*.db*"))
    claims.tap("Mar 5: not true")
    assert world.owed() == ["owed"]


def test_the_export_holds_names_and_disputes_and_no_account(world, phones, make_world):
    refereed_week(world, phones).tap("Mar 5: not true")
    phones.command("export json")
    (file,) = world.app.host.outbox().glob("*.json")
    assert "telegram:" not in file.read_text()
    assert [each["author"] for each in json.loads(file.read_text())["entries"] if "author" in each] == ["Tom"]

    other = make_world(start="03-09 09:00")
    other.type(f"/promises import {file}")
    assert "disputed by Tom" in other.type("/promises log")
    assert "Tom: referee of Stretch, but not invited" in other.type("/promises people")


def test_someone_who_cannot_answer_agrees_by_a_code_and_has_a_job(world, phones):
    def jobs():
        return [job for job in scheduler.jobs() if job["deliver"] == "email:may@example.com"]

    assert "gets a code" in phones.command("invite Aunt May email:may@example.com").text
    (job,) = jobs()
    key = job["script"].removeprefix("accountability-partner-").removesuffix(".py")
    code = re.search(r"7 days: (\w+)", phones.script(key))[1]
    assert "has agreed" in phones.command(f"people accept {code.lower()}").text
    world.promise(supporter="Aunt May")
    assert "no referee" in change(world, referee="Aunt May")["error"]
    phones.job("weekly-receipt", "03-08 18:00")
    assert "Mar 2 to Mar 8: 0 of 6 days" in phones.script(key) and phones.script(key) == ""
    phones.command("people remove Aunt May")
    assert jobs() == []


def test_an_invitation_that_was_not_delivered_is_told(world, phones):
    from cron import jobs

    phones.command("invite May matrix:@may:example.com")
    job = scheduler.jobs()[-1]
    key = job["script"].removeprefix("accountability-partner-").removesuffix(".py")
    assert "7 days" in phones.script(key)
    assert not (world.data / "idle" / key).exists()
    jobs.mark_job_run(job["id"], True, delivery_error="no such room")
    assert phones.script(key) == ""
    (told,) = phones.job("reminders")
    assert "The invitation to May" in told.text and "no such room" in told.text


def test_a_one_way_target_can_leave_and_is_never_cut_off_from_an_agent_that_it_may_use(phones):
    phones.command(f"invite Tom telegram:{TOM}")
    phones.command("invite Kim telegram:88")
    assert not phones.write("stop", "88") and phones.write("stop", TOM)
    listed = phones.command("people").text
    assert "Kim" in listed and "Tom" not in listed


def test_a_new_stake_that_a_referee_will_see_is_confirmed(world, phones):
    phones.invite()
    world.promise(referee="Tom")
    words = "If I miss stretching I owe Tom a beer"
    assert "is also paid by the stake" in change(world, words, consequence="I owe Tom a beer")["ask"]


def test_under_a_lock_a_referee_can_be_added_and_not_replaced(world, phones):
    phones.invite()
    phones.invite("Anna", ANNA)
    world.stake()
    world.at("03-05 12:00").agree("Make Tom the referee", "promise_change", id=1, referee="Tom")
    assert "referee cannot be removed" in change(world, referee="Anna")["error"]
    assert "Tom: referee of Stretch" in phones.command("people").text
    assert "locked in" in phones.command("drop 1").text


def test_a_lock_names_the_referee_whom_its_stake_pays(world, phones):
    phones.invite()
    stake = {"consequence": "send $20 to Tom", "enforcer_tool": WALLET, "max_amount": 20, "pay_to": "Tom"}
    terms = {"what": "Stretch", "cadence": "daily", "referee": "Tom", "lock_until": "2026-04-01", **stake}
    asked = phones.turn("I'll stretch every day, lock it in", ("promise_add", terms)).text
    assert "- Referee: Tom, who sees its name, days and stake" in asked and "also paid by the stake" in asked


@pytest.mark.parametrize(
    ("terms", "claim"),
    [
        ({}, "done 1"),
        ({"target": 3}, "done 1"),
        ({"start_value": 84, "reach": 79, "unit": "kg"}, "total 1 79"),
    ],
)
@pytest.mark.parametrize(("due", "owed"), [("2026-03-07", ["owed"]), ("2026-03-20", [])])
def test_a_disputed_one_off_is_open_again_or_missed_if_its_day_has_passed(
    world, phones, terms, claim, due, owed
):
    phones.invite()
    world.promise("Goal", "once", due=due, referee="Tom", consequence="no Netflix", **terms)
    world.at("03-04 12:00").chat(f"/promises {claim}")
    phones.job("weekly-receipt", "03-08 18:00")
    phones.last(TOM).tap("Mar 4: not true")
    asked = phones.job("nightly-checkin", "03-08 21:00")
    if owed and "reach" in terms:  # an earlier reading says nothing about the due day
        assert "what is it now?" in asked[0].text and world.owed() == []
        phones.command("total 1 80 2026-03-07")
        phones.job("nightly-checkin", "03-09 21:00")
    assert world.owed() == owed
    assert not re.search("reached|kept", phones.command("").text)
    phones.last(TOM).tap("Mar 4: take my dispute back")
    assert world.owed() == []


def test_under_a_lock_no_proof_overrules_a_dispute(world, phones):
    phones.invite()
    world.stake("Read", referee="Tom", proof_tool="mcp__kindle__log")
    world.at("03-08 12:00").chat("/promises done 1")
    phones.job("weekly-receipt", "03-08 18:00")
    phones.last(TOM).tap("Mar 8: not true")
    turn, evidence = world.say("Look at my Kindle"), "2026-03-08 opened Dune"
    turn.outside("mcp__kindle__log", {}, evidence)
    result = turn.tool("promise_prove", id=1, source_tool="mcp__kindle__log", evidence=evidence)
    assert "Tom has disputed that day" in result["error"] and world.today() == ["missed"]
