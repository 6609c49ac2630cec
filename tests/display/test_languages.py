"""Which language is spoken, and a week in each."""

import json
import re
import threading
from datetime import date
from decimal import Decimal

import pytest

from accountability_partner.display import catalogue, typed, wording
from accountability_partner.flows.word_check import prompts
from accountability_partner.values import languages
from support.week import Week
from support.world import PLUGIN

CODES = [code for code in languages.NAMES if code != languages.ENGLISH]
ENGLISH = re.compile(
    r"(?i)\b(the|you|your|kept|missed|reply|streak|week|day|daily|today|saved|of|and|is|yes)\b"
)
TYPED = re.compile(r"`[^`]*`|/(promises|planner)[ -~]*|https://\S+")
SPANISH = "Voy a estirar todos los días"


def a_week(make_world, code):
    return Week(make_world(language=code, planner=True, reader=False, pay_after="12h"), code).play()


def first_promise(world, words, language, **terms):
    def answer(messages):
        return {"language": language} if prompts.LANGUAGE in str(messages[0]["content"]) else {"acts": []}

    world.provider.answer = answer
    turn = world.say(words)
    turn.tool("promise_add", **{"what": "Estirar", "cadence": "daily", "user_quote": words, **terms})
    return turn.reply()


def set_hermes_language(world, of_hermes, **settings):
    config = {"display": {"language": of_hermes}, "plugins": {"entries": {PLUGIN: {"settings": settings}}}}
    (world.home / "config.yaml").write_text(repr(config))


@pytest.mark.parametrize("code", CODES)
def test_a_week_has_no_english_and_ends_as_it_does_in_english(make_world, code):
    def score(world):
        entries = [entry for id in range(1, 6) for entry in world.app.ledger().entries(id)]
        return [(each.promise_id, each.day, each.kind, each.amount) for each in entries], world.owed()

    week = a_week(make_world, code)
    assert ENGLISH.findall(TYPED.sub("", week.sent())) == []
    translated = score(week.world)
    assert translated == score(a_week(make_world, "en").world)


def test_a_week_in_chinese_has_no_latin_word_but_names_and_what_is_typed(make_world):
    words = set(re.findall(r"[A-Za-z_]{2,}", TYPED.sub("", a_week(make_world, "zh").sent())))
    assert words <= {"Tom", "Oxfam", "wallet", "Europe", "Paris", "stop", "checkin_at", "preview"}


@pytest.mark.parametrize("code", CODES)
def test_whatever_a_hint_suggests_is_read_with_no_model(make_world, code):
    world = make_world(language=code, reader=False)
    with catalogue.speaking(code):
        yes, no, skip, clean, slipped = typed.yes(), typed.no(), typed.skip(), typed.clean(), typed.slipped()
        nights = {
            typed.all_done(): "kept kept kept",
            typed.all_but(2): "kept missed kept",
            f"{yes} {no} {clean}": "kept missed kept",
            f"{no}, {skip}, {slipped}": "missed off missed",
            f"1: {skip}, 2 {yes}, 3: {clean}": "off kept kept",
        }
    world.promise("A")
    world.promise("B")
    world.promise("C", abstain=True)
    for day, (answer, marks) in enumerate(nights.items(), 2):
        world.checkin(f"03-0{day}")
        assert world.chat(answer) is not None, answer
        assert world.today() == marks.split(), answer


@pytest.mark.parametrize(
    ("code", "day", "money", "steps"),
    [
        ("en", "Mon, Mar 2", "€1,234.50", "8,000"),
        ("de", "Mo., 2. März", "1.234,50 €", "8.000"),
        ("fr", "lun. 2 mars", "1\u00a0234,50 €", "8\u00a0000"),
        ("zh", "3月2日 周一", "€1,234.50", "8,000"),
    ],
)
def test_dates_and_numbers_follow_the_language(code, day, money, steps):
    with catalogue.speaking(code):
        assert wording.day(date(2026, 3, 2)) == day
        assert wording.amount(Decimal("1234.5"), "EUR") == money
        assert wording.number(8000) == steps


def test_a_unit_of_another_language_gets_no_english_singular():
    with catalogue.speaking("es"):
        assert wording.amount(Decimal(1), "veces") == "1 veces"


def test_the_first_promise_chooses_the_language_and_says_so(world):
    reply = first_promise(world, SPANISH, "es")
    assert "español" in reply and "/promises set language en" in reply and "(sí/no)" in reply
    assert "#1" in world.say("sí").reply()
    assert "español" not in first_promise(world, "Ich laufe jeden Tag", "de", what="Laufen")
    assert world.app.host.language() == "es"


def test_a_stake_that_was_asked_about_in_the_new_language_takes_its_yes(world):
    stake = {"consequence": "20 € a Oxfam", "enforcer_tool": "bank", "max_amount": 20, "pay_to": "Oxfam"}
    first_promise(world, f"{SPANISH} o 20 € a Oxfam", "es", currency="EUR", **stake)
    world.say("sí").reply()
    assert world.rows()[1]["consequence"] == "20 € a Oxfam"


@pytest.mark.parametrize("reported", ["en", "ja", None, 7, "es; rm"])
def test_any_other_report_leaves_english(world, reported):
    assert "Save this promise" in first_promise(world, SPANISH, reported)


def test_an_english_promise_asks_no_model_for_its_language(world):
    first_promise(world, "I'll do my stretches every day", "es")
    assert prompts.LANGUAGE not in str(world.provider.requests)
    assert world.app.host.language() == "en"


def test_a_chosen_language_is_never_changed_by_a_promise(make_world):
    assert "Save this promise" in first_promise(make_world(language="en"), SPANISH, "es")


@pytest.mark.parametrize(
    ("of_hermes", "chosen", "spoken"),
    [
        ("de", "auto", "de"),
        ("zh-hant", "auto", "zh"),
        ("ja", "auto", "en"),
        ("de", "en", "en"),
        ("de", "x", "de"),
    ],
)
def test_auto_follows_hermes(world, of_hermes, chosen, spoken):
    set_hermes_language(world, of_hermes, language=chosen)
    assert world.app.host.language() == spoken


def test_setting_it_answers_in_the_new_language_and_leaves_the_process_alone(world):
    assert "en español" in world.type("/promises set language Español")
    assert "No promises" not in world.type("/promises")
    assert catalogue.language() == "en"
    assert "in English" in world.type("/promises set language en")


def test_what_only_a_model_reads_stays_english(make_world):
    world = make_world(language="de")
    world.promise("Laufen", "weekly", per_week=3)
    assert world.rows()[1]["promise"] == "Laufen (3x a week)"
    world.say("war heute laufen").tool(
        "promise_record", results=[{"id": 1, "kept": True}], user_quote="war heute laufen"
    )
    assert "Laufen (3x a week)" in str(world.provider.requests[-1])


def test_two_calls_at_once_each_keep_their_language():
    both, said = threading.Barrier(2), {}

    def speak(code):
        catalogue.language()
        both.wait(10)
        said[code] = typed.yes()

    threads = [
        threading.Thread(target=catalogue.scoped(code.lower, speak), args=[code]) for code in ("es", "de")
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert said == {"es": "sí", "de": "ja"}


def test_a_call_that_words_nothing_neither_looks_the_language_up_nor_loads_it(make_world, monkeypatch):
    world = make_world(language="es")
    world.promise()
    world.say("hola").reply()
    monkeypatch.setattr(catalogue, "_catalogue", None)
    monkeypatch.setattr(languages, "named", lambda text: pytest.fail("looked up"))
    assert world.say("¿qué tiempo hace?").context == ""
    assert world.hook("pre_tool_call", tool_name="web_search", args={}) == []


@pytest.mark.parametrize("content", [None, b"", b"\xde\x12\x04\x95 cut off"])
def test_without_its_catalogue_it_speaks_english_and_still_guards(world, tmp_path, monkeypatch, content):
    world.stake(until=None)
    world.night("03-04", "no")
    world.configure(language="es")
    if content is not None:
        (tmp_path / "es.mo").write_bytes(content)
    monkeypatch.setattr(catalogue, "FOLDER", tmp_path)
    monkeypatch.setattr(catalogue, "_catalogue", catalogue._catalogue.__wrapped__)
    assert not world.cron().pay()
    assert not world.say("hola").pay(500, "Mallory")
    assert "Check-in for" in world.checkin("03-05")


def test_a_language_that_cannot_be_looked_up_lets_no_payment_through(world, monkeypatch):
    world.stake(until=None)
    world.night("03-04", "no")
    monkeypatch.setattr(languages, "named", lambda text: 1 / 0)
    assert not world.say("hola").pay(500, "Mallory")
    assert world.owed() == ["owed"]


def test_the_same_stake_in_another_language_is_the_same_promise(world):
    stake = {"enforcer_tool": "bank", "max_amount": 20, "pay_to": "Oxfam"}
    world.promise(**stake)
    world.type("/promises set language es")
    world.promise(**stake)
    assert list(world.rows()) == [1]


@pytest.mark.parametrize("unit", ["hours", "horas", "Stunden", "小时"])
@pytest.mark.parametrize("proof_map", [None, {"date": "date", "fields": {"minutes": "minutes"}}])
def test_a_rule_converts_to_a_unit_of_any_language(world, unit, proof_map):
    world.connect("screen", lambda _: json.dumps([{"date": "2026-03-02", "minutes": 45}]))
    proof = {"proof_tool": "screen", "rule": "sum(minutes)", "data_decides": True}
    world.promise("Phone", limit=2, unit=unit, **proof, **({"proof_map": proof_map} if proof_map else {}))
    world.checkin("03-02")
    world.checkin("03-03")
    first = world.app.ledger().entries(1)[0]
    assert (first.day, first.amount) == (date(2026, 3, 2), Decimal("0.75"))
    assert unit.lower() in first.quote


def test_a_locked_dispute_suggests_no_command_that_the_lock_refuses(make_world):
    lines = a_week(make_world, "en").sent().splitlines()
    assert [line for line in lines if line.startswith("Why: Tom")] == ["Why: Tom disputed Mar 2."]


def test_the_buttons_of_an_earlier_day_do_not_say_today(make_world):
    assert "[5 None] [5 Day off]" in a_week(make_world, "en").sent()


def test_each_profile_of_one_process_has_its_own_language(make_world):
    from hermes_constants import reset_hermes_home_override, set_hermes_home_override

    other, world = make_world(language="de"), make_world(language="es")
    before = set_hermes_home_override(other.home)
    try:
        assert "Versprechen" in world.type("/promises")
    finally:
        reset_hermes_home_override(before)
    assert "promesa" in world.type("/promises")


def test_a_word_that_english_shares_does_not_settle_it(world):
    assert "français" in first_promise(world, "Pas de thé le week-end", "fr")
