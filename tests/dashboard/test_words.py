"""The tab in the owner's language."""

import re
from decimal import Decimal

import pytest

from support import made_up
from support.marked import Bracketed, translate_with
from support.package import ROOT
from support.tab import Tab

SCRIPTS = {path.name: path.read_text() for path in (ROOT / "dashboard" / "web").glob("*.js")}


@pytest.fixture
def german(make_world, monkeypatch):
    translate_with(monkeypatch, Bracketed())
    return make_world(language="de", planner=True)


def test_each_label_that_the_script_asks_for_is_served_and_no_other(world):
    asked = {name for script in SCRIPTS.values() for name in re.findall(r"(?<!/)\bwords\.(\w+)", script)}
    assert asked == set(Tab(world).get("/words")["words"])


def test_what_the_script_can_say_before_its_words_come_is_their_english(world):
    own = dict(re.findall(r'^  (\w+):\s+"(.+)",$', SCRIPTS["words.js"], re.M))
    assert "unreachable" in own and own.items() <= Tab(world).get("/words")["words"].items()


def test_the_words_follow_the_setting_and_need_no_ledger(german):
    german.data.mkdir(parents=True, exist_ok=True)
    german.ledger_file.write_text("not a database " * 100)
    tab = Tab(german)
    served = tab.get("/words")
    assert served["language"] == "de" and all(word.startswith("«") for word in served["words"].values())
    german.configure(language="en")
    served = tab.get("/words")
    assert (served["language"], served["words"]["undo"]) == ("en", "Undo")


def test_pages_questions_and_refusals_are_translated(german):
    made_up.Past(german.app).promise("Gym", 0, cadence="weekly", per_week=7)
    tab = Tab(german)
    assert tab.row()["time_left"].startswith("«")
    assert tab.get("/promises/1")["figures"][0]["label"] == "«Strength»"
    assert tab.get("/money")["title"] == "«Paid by Hermes in March»"
    assert tab.mark(1, "03-02", "missed")["ask"] == "«This loses the week for Gym.»"
    assert tab.mark(1, "03-02")["detail"].startswith("«Give a mark")


def test_a_fault_is_told_in_the_owners_language(german, monkeypatch):
    monkeypatch.setattr(german.app, "ledger", lambda: 1 / 0)
    response = Tab(german).client.get("/money")
    assert (response.status_code, response.json()["detail"][0]) == (500, "«")


def test_a_click_is_stored_in_english_and_so_can_be_undone_in_any_language(german):
    made_up.Past(german.app).promise("Stretch", 0)
    tab = Tab(german)
    tab.mark(1, "03-02", "kept")
    assert german.app.ledger().entries(1)[0].quote == "marked in the dashboard"
    assert tab.get("/promises/1")["log"][0]["quote"] == "«marked in the dashboard»"
    german.configure(language="en")
    assert tab.post("/undo", 1, "03-02")["saved"]


@pytest.mark.parametrize(("typed", "shown"), [("5,5", "5,5"), ("1.1250", "1,125"), ("8200", "8.200")])
def test_an_amount_can_be_sent_back_where_decimals_take_a_comma(german, typed, shown):
    made_up.Past(german.app).promise("Run", 0, target=Decimal(100), unit="laps")
    tab = Tab(german)
    for _ in range(2):
        assert tab.mark(1, "03-02", amount=typed)["saved"]
        box = tab.row()["days"][-1]["form"]["amount"]
        assert box["text"] == f"{shown} laps"
        typed = box["value"]
