"""An invited person reads their language, and in the same call the owner reads the owner's."""

import json
import re
from dataclasses import replace

import pytest
import telegram

from accountability_partner import state
from accountability_partner.errors import Unavailable
from accountability_partner.hermes import scheduler, telegram_line
from support.marked import languages_in, mark_languages
from support.phones import ANNA, TOM, Phones, speaker
from support.world import OWNER


@pytest.fixture
def phones(world, monkeypatch):
    """The owner reads German, and Tom's app is in Spanish."""
    world.configure(language="de")
    phones = Phones(world)
    phones.app_languages[TOM] = "es"
    mark_languages(monkeypatch)
    return phones


def languages_of(message):
    return languages_in(message.text, *(label for row in message.labels for label in row))


def join(phones, name="Tom", user=TOM):
    asked = phones.open_link(phones.code(name), user)
    asked.tap(asked.labels[0][0])
    return asked


def news(phones):
    return phones.job("reminders", "03-09 12:00")[0].text


@pytest.mark.parametrize(("button", "told"), [(0, "has agreed"), (1, "has said no")])
def test_the_invitation_and_its_answer_follow_their_app(phones, button, told):
    asked = phones.open_link(phones.code("Tom"), TOM)
    assert languages_of(asked) == {"es"} and asked.text.endswith("send: stop")
    toast = asked.tap(asked.labels[0][button])
    assert languages_in(toast, asked.text) == {"es"}
    assert told in (text := news(phones)) and languages_in(text) == {"de"}


def test_with_no_language_of_their_own_they_follow_the_owner(world, phones):
    assert languages_of(join(phones, "Anna", ANNA)) == {"de"}
    world.configure(language="fr")
    phones.write("hello", ANNA)
    assert languages_of(phones.last(ANNA)) == {"fr"}


def test_the_owners_choice_beats_their_app(phones):
    code = phones.code("Tom Lee")
    answer = phones.command("people language tom lee Italian").text
    assert "Tom Lee: Italiano" in answer and languages_in(answer) == {"de"}
    asked = phones.open_link(code, TOM)
    assert languages_in(asked.tap(asked.labels[0][0]), asked.text) == {"it"}


def test_the_list_names_a_language_that_is_not_the_owners(phones):
    join(phones)
    assert "language: Español" in phones.command("people").text
    phones.command("people language Tom de")
    assert "language:" not in phones.command("people").text


def test_a_referees_claims_and_verdict_are_theirs_and_the_dispute_is_the_owners(world, phones):
    join(phones)
    world.promise(referee="Tom")
    world.at("03-04 20:00").chat("/promises done 1")
    phones.job("weekly-receipt", "03-08 18:00")
    claims = phones.last(TOM)
    assert languages_of(claims) == {"es"}
    assert languages_in(claims.tap(claims.labels[0][1])) == languages_of(claims) == {"es"}
    assert "not true, so it is a miss" in claims.text
    assert "Tom disputes" in (text := news(phones)) and languages_in(text) == {"de"}


def test_a_supporters_week_debt_and_removal_are_in_their_language(world, phones):
    join(phones)
    world.stake(supporter="Tom", until=None)
    world.at("03-05 12:00").chat("/promises miss 1")
    phones.job("reminders")
    phones.job("weekly-receipt", "03-08 18:00")
    assert languages_in(phones.command("people remove Tom").text) == {"de"}
    assert [languages_in(text) for text in phones.texts(TOM)] == [{"es"}] * 4


@pytest.mark.parametrize("text", ["stop", "Stop, por favor", "Stopp bitte", "stop，谢谢"])
def test_stop_leaves_in_any_language(phones, text):
    join(phones)
    phones.write(text, TOM)
    assert "You have left" in phones.last(TOM).text and languages_of(phones.last(TOM)) == {"es"}
    assert "Tom has left" in (told := news(phones)) and languages_in(told) == {"de"}


def test_a_refusal_is_in_the_language_of_whoever_reads_it(phones):
    phones.app_languages |= {OWNER: "fr", ANNA: "it"}
    code = phones.code("Tom")
    assert languages_of(phones.open_link(code, OWNER)) == {"de"}
    asked = phones.open_link(code, TOM)
    assert languages_of(phones.open_link(code, ANNA)) == {"it"}
    assert [languages_in(asked.tap(asked.labels[0][0], by)) for by in (OWNER, ANNA)] == [{"de"}, {"it"}]


def test_without_the_ledger_their_app_decides(world, phones, monkeypatch):
    def fail(_speaker):
        raise Unavailable("The disk is full.")

    asked = phones.open_link(phones.code("Tom"), TOM)
    monkeypatch.setattr(world.app, "context", fail)
    assert languages_in(asked.tap(asked.labels[0][0])) == {"es"}
    assert languages_in(phones.desk.open_link(speaker(TOM), "x", None, "es")) == {"es"}


def test_the_delivery_loop_words_each_note_for_its_reader(world, phones):
    phones.desk.open_link(speaker(TOM), phones.code("Tom"), None, "es")
    queued = replace(phones.desk.begin(), may_have_arrived=True)
    assert "Sent again" in (text := phones.desk.text_of(queued)) and languages_in(text) == {"es"}
    phones.desk.note_refused(queued)
    (told,) = state.HELD.get(world.app.ledger())
    assert "blocked" in told.text and languages_in(told.text) == {"de"}


@pytest.mark.parametrize(("of_app", "code"), [("pt-br", "pt"), ("zh-hans", "zh"), ("uk", None), (None, None)])
def test_telegram_names_the_language_of_their_app(of_app, code):
    user = telegram.User(1, "Tom", is_bot=False, language_code=of_app)
    update = telegram.Update(1, callback_query=telegram.CallbackQuery("1", user, "1"))
    assert telegram_line._app_language(update) == code


def test_a_one_way_invitation_takes_a_language(world, phones):
    assert languages_in(phones.command("invite Ana Ruiz email:ana@example.com es").text) == {"de"}
    (job,) = [each for each in scheduler.jobs() if "Ana Ruiz" in each["name"]]
    sent = phones.script(re.search(r"partner-(.+)\.py", job["script"])[1])
    assert "give them this code" in sent and languages_in(sent, job["name"]) == {"es"}
    again = phones.command("people language Ana Ruiz pt").text
    assert "`/promises invite Ana Ruiz email:ana@example.com pt`" in again


@pytest.mark.parametrize(
    ("line", "wanted"),
    [
        ("people language Tom Klingon", 'I do not speak "Klingon"'),
        ("people language Tim es", "Nobody called Tim"),
        ("people language es", "language <name> <language>"),
        ("invite Ana email:ana@example.com Klingon", "es (Español)"),
        ("invite Ana ana@example.com es", "cannot send to"),
        ("invite Ana de", "Send Ana de this link"),
    ],
)
def test_what_is_no_language_or_no_person(phones, line, wanted):
    phones.code("Tom")
    assert wanted in phones.command(line).text


def test_a_person_stored_with_no_language_reads_the_owners(world, phones):
    tom = {"id": "a1", "name": "Tom", "owners_name": "Sam", "since": "2026-03-01T09:00:00Z"}
    tom |= {"stage": "agreed", "chat": f"telegram:{TOM}"}
    with (ledger := world.app.ledger()).transaction():
        ledger.set_value("people", json.dumps({"people": [tom]}))
    assert phones.write("hello", TOM)
    assert languages_of(phones.last(TOM)) == {"de"}
