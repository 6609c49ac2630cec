"""An import answers in the owner's language. What is stored or exported is the same in all of them."""

import gettext
import re

import pytest

from accountability_partner.display import catalogue
from support.transfer import send, stored
from support.world import World

SHEET = """Date,Run,Read (pages),Weight
2026-02-16,x,10,70
2026-02-17,,20,71
2026-02-18,skip,many,70
2026-02-19,x,30,70
"""


class Shouting(gettext.NullTranslations):
    """English in capitals, which tells a translated word from any other."""

    def gettext(self, message):
        return re.sub(r"\{\w+\}|([^{]+)", lambda found: found[0].upper() if found[1] else found[0], message)

    def pgettext(self, context, message):
        return self.gettext(message)

    def ngettext(self, one, many, count):
        return self.gettext(one if count == 1 else many)


def shout(monkeypatch):
    monkeypatch.setattr(catalogue, "_catalogue", lambda code: Shouting())


def history(home):
    with World(home) as world:
        send(world, SHEET)
        world.type("/promises answer yes")
        texts = [repr(stored(world))]
        for kind in ("csv", "json"):
            world.type(f"/promises export {kind}")
            texts.append((world.app.host.outbox() / f"promises.{kind}").read_text())
    # The clock runs on, and repr() shows its microseconds.
    return [re.sub(r"T\d\d:[\d:.]+|datetime\.datetime\([^)]*\)", "", text) for text in texts]


def test_the_ledger_and_its_exports_are_the_same_in_every_language(tmp_path, monkeypatch):
    in_english = history(tmp_path / "english")
    shout(monkeypatch)
    assert history(tmp_path / "other") == in_english
    assert "2026-02-17,Run,missed" in in_english[1]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (SHEET, "(A SHEET WITH A COLUMN FOR EACH HABIT)"),
        (SHEET, "AN X COUNTS AS KEPT: Run."),
        (SHEET, "NOT USED: 1 CELL.\n- LINE 4, Read: 'many' IS NOT YES, NO, SKIP OR AN AMOUNT"),
        ("Date,Run\n01/02/2026,yes\n", "AGAIN WITH day-first OR month-first AT ITS END"),
        ("Date,Result\n2026-02-16,yes\n", 'SUCH AS "as READ"'),
        ("words", "THE COLUMNS date, habit, AND result OR amount"),
    ],
)
def test_a_reply_is_translated_but_for_what_must_be_typed(world, monkeypatch, content, words):
    shout(monkeypatch)
    assert words in send(world, content)


def test_a_yes_after_a_change_of_language_is_asked_for_again(world, monkeypatch):
    send(world, SHEET)
    shout(monkeypatch)
    assert "IMPORT IT LIKE THIS?" in world.type("/promises answer yes") and not stored(world)
    assert "IMPORTED FROM" in world.type("/promises answer yes") and stored(world)
