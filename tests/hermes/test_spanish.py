"""A week in Spanish through the real gateway and scheduler, from a first promise that chooses it."""

import re
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from accountability_partner.flows.word_check import prompts
from support.rig import Rig
from support.shared_clock import SharedClock

pytestmark = pytest.mark.hermes

ZONE = ZoneInfo("Europe/Madrid")
ENGLISH = re.compile(r"(?i)\b(the|you|your|kept|missed|reply|streak|week|day|daily|today|saved|yes)\b")


def at(day, clock):
    return datetime.fromisoformat(f"2026-03-0{day} {clock}").replace(tzinfo=ZONE)


@pytest.fixture
def rig(tmp_path):
    rig = Rig(tmp_path, ZONE.key)
    rig.model.asides[prompts.LANGUAGE] = '{"language": "es"}'
    rig.install(report_chart=False)
    yield rig
    rig.close()


def test_a_week_in_spanish(rig):
    def promise(words, **terms):
        rig.talk(words, ("promise_add", {"user_quote": words, **terms}), "Muy bien.", until="Muy bien.")
        chat.with_buttons(terms["what"])
        rig.talk("sí", until="#")

    clock = SharedClock(rig, at(2, "08:00"))
    with rig.gateway() as chat:
        rig.wait_for_line()
        promise("Voy a estirar todos los días", what="Estirar", cadence="daily")
        promise("Correré 15 km por semana", what="Correr", cadence="weekly", target=15, unit="km")
        asked_so_far = len(rig.model.requests)
        answers = ["sí, 3", "si 2,5", "no, 0", "saltar, 4 km", "1: hecho, 2: 1", "Sí, 5"]
        for day, answer in enumerate(answers, 2):
            clock.move_to(at(day, "21:00"))
            chat.with_buttons(f"{day} mar")
            rig.talk(answer, until="Correr, hoy")
        clock.move_to(at(8, "18:00"))
        report = chat.expect("- Estirar")

    assert "4 de 5 días" in report and "15,5 km" in report
    assert len(rig.model.requests) == asked_so_far
    shown = [f"{each.text} {' '.join(each.buttons)}" for each in chat.shown.values()]
    assert "español" in shown[0]
    assert ENGLISH.findall(re.sub(r"`[^`]*`|/promises \w+", "", "\n".join(shown))) == []
