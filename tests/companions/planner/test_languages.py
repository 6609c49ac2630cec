"""The planner for an owner whose language is not English."""

import re

import pytest

from accountability_partner.display import catalogue, typed
from accountability_partner.values.languages import NAMES
from support.planner import brief, card, is_draft_open, propose, pulse


def status_of_the_card(world):
    return world.app.companion_stores["planner"].open().find(3).status


@pytest.mark.parametrize("language", NAMES)
@pytest.mark.parametrize(("place", "status"), list(enumerate(["yes", "no", "skipped"])))
def test_each_reply_that_a_card_suggests_answers_it(world, language, place, status):
    world.type(f"/promises set language {language}")
    card(world)
    world.say(re.findall("`(card 1 [^`]+)`", world.type("/planner answer"))[place]).reply()
    assert status_of_the_card(world) == status


@pytest.mark.parametrize("language", NAMES)
def test_a_reply_that_quotes_a_card_answers_it(world, language):
    world.type(f"/promises set language {language}")
    card(world)
    asked = pulse(world, "03-02 10:00")
    world.say("hello").reply()
    with catalogue.speaking(language):
        no = typed.no()
    world.say(f'[Replying to: "{asked}"]\n\n{no}').reply()
    assert status_of_the_card(world) == "no"


@pytest.mark.parametrize(
    ("words", "status"),
    [
        ("sí", "yes"),
        ("não", "no"),
        ("überspringen", "skipped"),
        ("Tarjeta 1 sí", "yes"),
        ("cartão 1 pular", "skipped"),
        ("carte 1 non", "no"),
    ],
)
def test_a_card_is_named_and_answered_in_any_language(world, words, status):
    card(world)
    pulse(world, "03-02 10:00")
    world.say(words).reply()
    assert status_of_the_card(world) == status


@pytest.mark.parametrize("words", ["card 1 sí, pero falta un capítulo", "card 1 ja, aber erst morgen"])
def test_a_yes_with_a_reservation_is_asked_about(world, words):
    card(world)
    pulse(world, "03-02 10:00")
    result, _ = propose(world, words, "planner_card", id=3, answer="yes")
    assert "ask" in result and is_draft_open(world)


@pytest.mark.parametrize("words", ["espera", "warte mal", "等一下"])
def test_asking_for_time_stops_silence(world, words):
    card(world)
    pulse(world, "03-02 10:00")
    world.say(words).reply()
    for hour in (12, 14, 16):
        pulse(world, f"03-02 {hour}:00")
    assert is_draft_open(world)


def test_the_model_reads_english_and_is_told_the_language_of_the_brief(world):
    assert "Write the brief in" not in brief(world, "03-03")
    world.type("/promises set language es")
    assert world.cron().tool("planner_status")["status"].startswith("Goals\n[1] Be a writer (life)")
    assert brief(world, "03-04").endswith("Write the brief in Spanish.")
