"""Answers as people type them, and their look-alikes. The replies are model-written and model-labelled."""

import re
from decimal import Decimal

import pytest

from accountability_partner.display import catalogue
from accountability_partner.errors import Refused
from accountability_partner.language import answers, remarks, snoozes
from accountability_partner.language.slots import Slot
from accountability_partner.values import languages
from support.language import VOCABULARY

KEPT, MISSED, OFF = "kept", "missed", "off"
A, B, VICE = Slot("A"), Slot("B"), Slot("V", abstains=True)
THRICE, WEEKLY_KM = Slot("T", has_rest_days=True), Slot("W", "km", has_rest_days=True)


def counted(unit, goal, *, is_limit=False):
    return Slot("N", unit, Decimal(goal), is_limit, usual=Decimal(goal))


KM, STEPS, PLANK = counted("km", 5), counted("pasos", 8000), counted("segundos", 60)


def read(language, reply, *slots):
    with catalogue.speaking(language):
        found = remarks.parse(reply, slots, VOCABULARY)
    return found and [found.answer.values.get(at) for at in range(len(slots))]


def each(**replies):
    pairs = [(language, reply) for language, text in replies.items() for reply in text.split("|")]
    return pytest.mark.parametrize(("language", "reply"), pairs)


@each(
    en="already done|I've done it|yesss|yes, felt strong|done, knee hurts",
    de="hab ich schon gemacht|Jaaa|ja, war super",
    es="ya lo hice ✅|Siii|cumplí",
    fr="je l'ai déjà fait|ouiii|oui, tenu",
    it="già fatto|sìì|ce l'ho fatta",
    pt="já fiz|Simm|fiz sim",
    zh="已打卡|嗯嗯|刚做完",
)
def test_kept(language, reply):
    assert read(language, reply, A) == [KEPT]


@each(
    en="I didn't make it|ran out of time",
    de="nee, heute nicht|hab's vergessen|neeein",
    es="no, hoy no|no me dio tiempo|fallé",
    fr="non pas aujourd'hui|j'ai pas pu|raté",
    it="no oggi no|non ho fatto in tempo",
    pt="hj não|não consegui|nãooo",
    zh="今天没有|没赶上",
)
def test_missed(language, reply):
    assert read(language, reply, A) == [MISSED]


@each(
    en="I'm skipping today|taking the day off",
    de="ich setze heute aus",
    es="hoy me lo salto|hoy descanso",
    fr="je passe",
    it="oggi salto",
    pt="vou pular hoje",
    zh="今天请假",
)
def test_a_day_off(language, reply):
    assert read(language, reply, A) == [OFF]


@each(
    en="yes, in a bit|yes, right after I've finished dinner|yes, on my way|yes, once home|no, in a bit|too",
    de="ja, nachher|ja, bin dran|nicht vergessen|heute nicht ausgerutscht|nicht alles|noch nicht|Termine",
    es="si, ahorita|sí, al volver|no, al rato|no fallé|hoy no he fallado|no descanso|no olvidé",
    fr="oui, tout à l'heure|oui, j'y cours|pas raté|pas oublié",
    it="sì, tra poco|non ho dimenticato|non fallito",
    pt="sim, daqui a pouco|sim, tô saindo|não esqueci|n falhei",
    zh="没忘记|不休息|没请假|休息了，晚安",
)
def test_a_plan_or_a_denied_verdict_is_left_to_the_agent(language, reply):
    assert read(language, reply, A) is None
    assert read(language, reply, VICE) is None


def test_a_word_of_a_name_or_unit_is_no_verdict():
    assert read("en", "phone off", Slot("Phone off by ten")) is None
    assert read("es", "descanso", Slot("Descanso visual")) is None
    assert read("es", "1: saltar", Slot("Saltar la cuerda")) == [OFF]
    assert read("es", "9000 paso", STEPS, A) is None


PRINTED = [
    ("a day's result", "kept", A, KEPT),
    ("a day's result", "missed", A, MISSED),
    ("a day's result", "day off", A, OFF),
    ("a day's result", "off", A, OFF),
    ("a day's result", "rest", THRICE, MISSED),
    ("a day's result", "rest", A, OFF),
    ("a day's result", "clean", VICE, KEPT),
    ("a day's result", "slipped", VICE, MISSED),
    *(("legend", word, A, mark) for word, mark in (("kept", KEPT), ("missed", MISSED), ("off", OFF))),
    *(("button", label, A, KEPT) for label in ("✓ Kept", "✓ Done", "✓ All kept", "Kept", "Yes to all")),
    *(("button", label, A, MISSED) for label in ("✗ Missed", "Missed", "No to all")),
    *(("button", label, A, OFF) for label in ("Skip", "Day off", "Off")),
    *(("button", label, THRICE, MISSED) for label in ("Not today", "Rest")),
    ("button", "✓ Clean", VICE, KEPT),
    ("button", "✗ Slipped", VICE, MISSED),
    ("button", "No more", WEEKLY_KM, MISSED),
]


@pytest.mark.parametrize("language", languages.NAMES)
def test_what_the_plugin_prints_can_be_typed_back(language):
    def printed(context, message):
        with catalogue.speaking(language):
            return catalogue.pgettext(context, message)

    for context, message, slot, mark in PRINTED:
        label = printed(context, message)
        for reply in (label, label.lstrip("✓✗ ")):
            assert read(language, reply, slot) == [mark], reply
    for message in ("None", "None today"):
        assert read(language, printed("button", message), WEEKLY_KM) in ([MISSED], [0])
    assert read(language, printed("button", "No more"), A) is None
    with catalogue.speaking(language):
        assert snoozes.parse(printed("button", "Snooze"), 30) == 30
        for message in ("Yes", "Yes, save it", "I agree", "No", "No, thanks", "Cancel"):
            is_yes = message.startswith(("Yes", "I"))
            assert answers.yes_or_no(printed("button", message), VOCABULARY) is is_yes, message


@each(en="later|in 30 min", de="später|in einer halben Stunde", es="más tarde|sí, ahorita|en 30 min",
      fr="tout à l'heure|dans 30 min", it="più tardi|tra mezz'ora", pt="daqui a pouco|daqui 30 min",
      zh="等会儿|30分钟后")  # fmt: skip
def test_later_is_a_snooze(language, reply):
    with catalogue.speaking(language):
        assert str(snoozes.parse(reply, "0:30:00")) == "0:30:00"


@each(en="30 min|30 more minutes|see you later|yes|in", es="hasta luego|30 min más", zh="30分钟|好的")
def test_an_amount_or_a_goodbye_is_no_snooze(language, reply):
    with catalogue.speaking(language):
        assert snoozes.parse(reply, 30) is None


@pytest.mark.parametrize(
    ("language", "reply", "slots", "expected"),
    [
        ("es", "8,5 mil pasos", [STEPS], [8500]),
        ("it", "1. sì 2. 10mila", [A, STEPS], [KEPT, 10000]),
        ("de", "9 Tausend, ja", [STEPS, A], [9000, KEPT]),
        ("en", "50 mil", [counted("ml", 2000)], None),
        ("zh", "1.2万", [STEPS], [12000]),
        ("zh", "1万2", [STEPS], [12000]),
        ("zh", "1万2千", [STEPS], [12000]),
        ("zh", "8千5", [STEPS], [8500]),
        ("zh", "1万2500", [STEPS], None),
        ("zh", "1万2千5", [STEPS], None),
        ("zh", "5千米", [KM], [5]),
        ("zh", "3千字", [counted("千字", 2)], [3]),
        ("zh", "1、9000 2、5 3、是", [STEPS, KM, A], [9000, 5, KEPT]),
        ("zh", "2、3、是", [KM, KM, A], [2, 3, KEPT]),
        ("pt", "8 s", [PLANK], [8]),
        ("pt", "2: 2 s", [A, PLANK], [None, 2]),
        ("en", "1 200", [counted("kcal", 300, is_limit=True)], [200]),
        ("en", "1 000", [STEPS], [1000]),
        ("es", "1 800", [counted("kcal", 2000, is_limit=True)], [1800]),
    ],
)
def test_numbers(language, reply, slots, expected):
    assert read(language, reply, *slots) == expected


@pytest.mark.parametrize(
    ("language", "reply", "slots", "meant"),
    [
        ("es", "1 200", [counted("kcal", 300, is_limit=True)], [[1200], [200]]),
        ("fr", "1 200 kcal", [counted("kcal", 1000, is_limit=True)], [[1200], [200]]),
        ("en", "1 500", [counted("ml", 2000)], [[1500], [500]]),
        ("es", "8,200 5 si", [STEPS, KM, A], [[8200, 5, KEPT], [Decimal("8.2"), 5, KEPT]]),
        ("es", "1: 8,200", [STEPS, A], [[8200, None], [Decimal("8.2"), None]]),
        ("es", "8,200\n5.125", [STEPS, KM], [[8200, Decimal("5.125")], [Decimal("8.2"), 5125]]),
    ],
)
def test_each_way_that_a_refusal_suggests_is_read(language, reply, slots, meant):
    with pytest.raises(Refused) as refusal:
        read(language, reply, *slots)
    assert [read(language, way, *slots) for way in re.findall("`(.*?)`", str(refusal.value))] == meant


@pytest.mark.parametrize(("reply", "slots"), [("1 s", [PLANK]), ("1 s 2 s", [PLANK, A])])
def test_an_s_that_may_be_seconds_or_a_yes_is_asked_about(reply, slots):
    with pytest.raises(Refused):
        read("pt", reply, *slots)


@each(es="9.000,0,si|hoy no pude, pero casi", en="8,200.5 hmm|clean|1.5 and some")
def test_what_looks_like_an_answer_is_warned_of(language, reply):
    with catalogue.speaking(language):
        assert answers.begins_like_one(reply, VOCABULARY)


@each(
    en="100%|90 %|5'5|30'|45m|no, thanks",
    de="7’5|nein, danke",
    es="2'5km|no, gracias",
    it="21'1",
    zh="100％",
)
def test_a_number_with_a_sign_of_its_own_and_a_polite_no_are_left_to_the_agent(language, reply):
    assert read(language, reply, KM) is None


def test_but_percent_swiss_thousands_and_metres_are_amounts():
    assert read("en", "80%", counted("%", 100)) == [80]
    assert read("de", "8'000", STEPS) == [8000]
    assert read("en", "800m", KM) == [Decimal("0.8")]
    assert read("en", "50m", counted("meters", 100)) == [50]


@each(
    en="yes, had a beer|clean, got drunk|yes, sorry|yes unfortunately",
    de="leider ja|ja, hat geschmeckt",
)
def test_a_yes_that_may_admit_to_the_vice_is_left_to_the_agent(language, reply):
    assert read(language, reply, VICE) is None


def test_regret_may_go_with_a_miss():
    assert read("en", "no, sadly", A) == [MISSED]
    assert read("de", "ja, leider nein", A, B) == [KEPT, MISSED]
    assert read("en", "clean 🎉", VICE) == [KEPT]
