"""Answers that need no model, in each language. The replies are model-written and model-labelled."""

from datetime import timedelta
from decimal import Decimal
from typing import NamedTuple

import pytest

from accountability_partner.display import catalogue
from accountability_partner.errors import Refused
from accountability_partner.language import answers, consents, overstatements, remarks, snoozes, vocabulary
from accountability_partner.language.slots import Slot
from accountability_partner.terms import Terms
from accountability_partner.values import amounts, languages, negations
from support.language import VOCABULARY


class Words(NamedTuple):
    language: str
    yes: str
    no: str
    skip: str
    clean: str
    slipped: str
    all_done: str
    all_but_2: str
    done: str
    snooze: str


WORDS = [
    Words(*line.split("|"))
    for line in (
        "de|ja|nein|überspringen|durchgehalten|Ausrutscher|alles erledigt|alles außer 2|Erledigt|Schlummern",
        "es|sí|no|saltar|resistí|recaí|todo hecho|todo menos 2|Hecho|Posponer",
        "fr|oui|non|passer|tenu|craqué|tout est fait|tout sauf 2|Fait|Reporter",
        "it|sì|no|salta|resistito|ceduto|tutto fatto|tutto tranne 2|Fatto|Posticipa",
        "pt|sim|não|pular|resisti|recaí|tudo feito|tudo menos 2|Feito|Adiar",
        "zh|是|否|跳过|忍住了|没忍住|全部完成|除了2都完成|完成|推迟",
    )
]
DECIMAL_COMMA = ["de", "es", "fr", "it", "pt"]
KEPT, MISSED, OFF = "kept", "missed", "off"
A, B, C, VICE = Slot("A"), Slot("B"), Slot("C"), Slot("V", abstains=True)
HALF_AN_HOUR = timedelta(minutes=30)


def counted(unit, target):
    return Slot.of("N", Terms("N", target=Decimal(target), unit=unit))


KM, STEPS = counted("km", 5), counted("pasos", 8000)


def read(language, reply, *slots):
    with catalogue.speaking(language):
        found = remarks.parse(reply, slots, VOCABULARY)
    return found and [found.answer.values.get(at) for at in range(len(slots))]


def snoozed(language, reply):
    with catalogue.speaking(language):
        length = snoozes.parse(reply, HALF_AN_HOUR)
    return length and length // timedelta(minutes=1)


each_language = pytest.mark.parametrize("words", WORDS, ids=lambda words: words.language)


@each_language
@pytest.mark.parametrize(
    ("reply", "slots", "expected"),
    [
        ("{yes}", [A], [KEPT]),
        ("{no}", [A], [MISSED]),
        ("{skip}", [A], [OFF]),
        ("{done}", [A], [KEPT]),
        ("{clean}", [VICE], [KEPT]),
        ("{slipped}", [VICE], [MISSED]),
        ("{slipped}", [A], None),
        ("{slipped}", [A, VICE], [None, MISSED]),
        ("{yes} {no}", [A, B], [KEPT, MISSED]),
        ("{no} {yes} {skip}", [A, B, C], [MISSED, KEPT, OFF]),
        ("{clean} {no}", [VICE, A], [KEPT, MISSED]),
        ("{yes} {no} {clean}", [A, B, VICE], [KEPT, MISSED, KEPT]),
        ("{yes} {no} {clean} {yes}", [A, B, VICE, C], [KEPT, MISSED, KEPT, KEPT]),
        ("{all_done}", [A, B, VICE], [KEPT, KEPT, KEPT]),
        ("{all_but_2}", [A, B, C], [KEPT, MISSED, KEPT]),
        ("2 {no}", [A, B, C], [None, MISSED, None]),
        ("2 {clean}", [A, VICE], [None, KEPT]),
        ("2: {skip}", [A, KM], [None, OFF]),
        ("{yes}, 3", [A, KM], [KEPT, 3]),
        ("3, {no}, {clean}", [KM, A, VICE], [3, MISSED, KEPT]),
        ("1: 5, 2: {no}", [KM, A], [5, MISSED]),
        ("{yes}?", [A], None),
    ],
)
def test_what_a_hint_suggests_is_read_whatever_the_owners_language(words, reply, slots, expected):
    for language in (words.language, languages.ENGLISH):
        assert read(language, reply.format(**words._asdict()), *slots) == expected


@each_language
def test_a_confirmation(words):
    def chosen(reply, strictly=False):
        with catalogue.speaking(words.language):
            return consents.parse(reply, 3, VOCABULARY, strictly=strictly).chosen

    assert chosen(words.yes, strictly=True) == chosen(words.all_done) == {0, 1, 2}
    assert chosen(words.no, strictly=True) == set()
    assert chosen(words.all_but_2) == chosen("１、３") == {0, 2}


@each_language
def test_a_snooze(words):
    for length, minutes in {"": 30, " 20": 20, " 45 min": 45, " 1,5 h": 90, "？": None}.items():
        assert snoozed(words.language, words.snooze + length) == minutes


@pytest.mark.parametrize(
    ("language", "reply", "minutes"),
    [
        ("de", "erinnere mich in zwei Stunden", 120),
        ("de", "um 10 Minuten verschieben", 10),
        ("de", "erinnere mich um 9", None),
        ("es", "posponer hora y media", 90),
        ("es", "reporte", None),
        ("fr", "reporte d'une heure", 60),
        ("fr", "rappelle-moi à 9h", None),
        ("it", "rimanda di mezz'ora", 30),
        ("pt", "lembra-me daqui a 2 horas", 120),
        ("zh", "推迟30分钟", 30),
        ("zh", "推迟１个小时。", 60),
        ("zh", "推迟半小时", 30),
        ("zh", "十五分钟后提醒我", 15),
        ("zh", "推迟十一分钟", None),
        ("zh", "不要推迟", None),
        ("zh", "会议推迟了", None),
        ("zh", "明天提醒我", None),
    ],
)
def test_a_snooze_in_words(language, reply, minutes):
    assert snoozed(language, reply) == minutes


def test_no_phrase_has_two_meanings_in_the_shared_vocabulary():
    for language in languages.NAMES:
        for role, phrases in vocabulary.read(language)["answers"].items():
            for phrase in phrases.split(","):
                assert [each.role for each in answers.roles(phrase.strip(), VOCABULARY)] == [role], phrase


@pytest.mark.parametrize(
    ("language", "reply", "slots", "expected"),
    [
        ("es", "todo menos 1 y 3", [A, B, C], [MISSED, KEPT, MISSED]),
        ("es", "sí y no", [A, B, C], None),
        ("en", "y y n", [A, B, C], [KEPT, KEPT, MISSED]),
        ("es", "ja ja", [A, B], None),
        ("es", "ya no", [A, B], None),
        ("pt", "já não", [A, B], None),
        ("pt", "no treino", [Slot("Treino")], None),
        ("pt", "craque", [VICE], None),
        ("pt", "1 s 2 s", [counted("minutos", 20), counted("horas", 1)], [KEPT, KEPT]),
    ],
)
def test_a_word_of_two_languages_goes_by_the_owners(language, reply, slots, expected):
    assert read(language, reply, *slots) == expected


@pytest.mark.parametrize(
    ("language", "kept", "missed", "not_all"),
    [
        ("de", "kein Ausrutscher", "nicht durchgehalten", "nicht alles"),
        ("es", "no recaí", "no resistí", "no todo"),
        ("fr", "pas craqué", "j'ai pas tenu", "pas fait tout"),
        ("it", "non ho ceduto", "non ho resistito", "non tutti"),
        ("pt", "não recaí", "não resisti", "não fiz tudo"),
        ("zh", "没破戒", "没有忍住", "不是全部"),
    ],
)
def test_a_not_turns_the_next_word_round(language, kept, missed, not_all):
    assert read(language, kept, VICE) == [KEPT]
    assert read(language, missed, VICE) == [MISSED]
    assert read(language, not_all, A, B) is None


def test_two_words_that_may_be_one_answer_or_two_are_neither():
    assert read("es", "no resistí", A, VICE) is None
    assert read("es", "no, resistí", A, VICE) == [MISSED, KEPT]


@pytest.mark.parametrize(
    ("reply", "slots", "expected"),
    [
        ("是是否", [A, B, C], [KEPT, KEPT, MISSED]),
        ("不是", [A], [MISSED]),
        ("不 是", [A, B], [MISSED, KEPT]),
        ("是，不是。", [A, B], [KEPT, MISSED]),
        ("2跳过", [A, B], [None, OFF]),
        ("２：否", [A, B], [None, MISSED]),
        ("1是2否", [A, B], [KEPT, MISSED]),
        ("1-3是", [A, B, C], [KEPT, KEPT, KEPT]),
        ("第二个没做", [A, B], [None, MISSED]),
        ("2否，其他都是", [A, B, C], [KEPT, MISSED, KEPT]),
        ("除了1和3以外，其他都完成了", [A, B, C], [MISSED, KEPT, MISSED]),
        ("全部完成，除了2", [A, B], [KEPT, MISSED]),
        ("是，3。", [A, KM], [KEPT, 3]),
        ("3，5", [KM, KM], [3, 5]),
        ("3，5", [KM], None),
        ("8，000步", [counted("步", 8000)], [8000]),
        ("５．５", [KM], [Decimal("5.5")]),
        ("跑步3公里，拉伸完成了", [Slot("拉伸"), Slot("晨间跑步", "公里")], [KEPT, 3]),
        ("作业完成", [Slot("完成作业"), B], [KEPT, None]),
    ],
)
def test_chinese_needs_no_spaces(reply, slots, expected):
    assert read("zh", reply, *slots) == expected


SENTENCES = """
是不是要下雨 是不是 不是吧 没事 还没 是吗？ 是吗 完成了吗 完成了没有
完成没完成 是否完成 不跳过 不是跳过 是我 我不是 不是今天 是跑步 不跑步
不是2 好不好 对不起 不好 不可以 不确定 没有了 不是都完成了 没完成全部
不，我想问别的 是,明天再做 有没有 不错 是啊不是 除了2 否则 有3 没有2
"""


@pytest.mark.parametrize("reply", SENTENCES.split())
def test_a_chinese_sentence_is_no_answer(reply):
    slots = [Slot("跑步"), Slot("不去酒吧", abstains=True), Slot("还事")]
    for size in (1, 2, 3):
        assert read("zh", reply, *slots[:size]) is None
        assert consents.parse(reply, size, VOCABULARY, strictly=False) is None


def test_a_chinese_name_may_be_one_to_go_without():
    names = ["不喝酒", "戒烟", "不断学习", "跑步不停"]
    assert [negations.begins_with_one(name) for name in names] == [True, True, False, False]


@pytest.mark.parametrize(
    ("language", "reply", "unit", "expected"),
    [
        ("de", "1,5 h", "Stunden", "1.5"),
        ("de", "1,5 Std.", "Minuten", "90"),
        ("de", "1 Stunde und 15 Minuten", "Stunden", "1.25"),
        ("es", "90 minutos", "horas", "1.5"),
        ("es", "1:30", "horas de estudio", "1.5"),
        ("es", "500 metros", "kilómetros", "0.5"),
        ("es", "1,5 litros", "ml", "1500"),
        ("es", "12 páginas", "páginas", "12"),
        ("es", "9,50\u00a0€", "EUR", "9.5"),
        ("fr", "1h30", "heures", "1.5"),
        ("fr", "8\u00a0000 pas", "pas", "8000"),
        ("it", "2 ore", "minuti", "120"),
        ("pt", "5,5 quilômetros", "km", "5.5"),
        ("zh", "3公里", "km", "3"),
        ("zh", "3km", "公里", "3"),
        ("zh", "1小时30分", "分钟", "90"),
        ("zh", "30分钟", "小时", "0.5"),
        ("zh", "20个", "个单词", "20"),
        ("zh", "3公里", "分钟", None),
        ("zh", "1小时半", "分钟", None),
        ("es", "2 horas", "palabras por minuto", None),
    ],
)
def test_units(language, reply, unit, expected):
    assert read(language, reply, Slot("N", unit)) == (expected and [Decimal(expected)])


@pytest.mark.parametrize("language", DECIMAL_COMMA)
@pytest.mark.parametrize(
    ("reply", "slots", "expected"),
    [
        ("8.000", [STEPS], [8000]),
        ("1.200 pasos", [STEPS], [1200]),
        ("8\u00a0200", [STEPS], [8200]),
        ("8\u202f200", [STEPS], [8200]),
        ("8 200", [STEPS], [8200]),
        ("1 500", [STEPS], [1500]),
        ("2 000", [A, STEPS], None),
        ("2: 2 500", [A, STEPS], [None, 2500]),
        ("1.234,5", [STEPS], [Decimal("1234.5")]),
        ("5,5 km", [KM], [Decimal("5.5")]),
        ("5.5", [KM], [Decimal("5.5")]),
        ("0.125", [KM], [Decimal("0.125")]),
        ("5,125", [KM], [Decimal("5.125")]),
        ("5.125 m", [KM], [Decimal("5.125")]),
        ("5,250, 12.000", [KM, STEPS], [Decimal("5.25"), 12000]),
    ],
)
def test_numbers_as_the_language_writes_them(language, reply, slots, expected):
    assert read(language, reply, *slots) == expected


@pytest.mark.parametrize(
    ("language", "reply", "slots"),
    [
        ("de", "5.125", [KM]),
        ("es", "8,200", [STEPS]),
        ("it", "8.000", [Slot("N", "")]),
        ("pt", "8.000, 5.125", [STEPS, KM]),
        ("fr", "2 500", [A, STEPS]),
        ("fr", "10 500", [STEPS, STEPS]),
        ("en", "8.000", [STEPS]),
        ("zh", "8.000", [STEPS]),
    ],
)
def test_a_number_that_the_language_and_the_goal_do_not_settle_is_asked_about(language, reply, slots):
    with pytest.raises(Refused):
        read(language, reply, *slots)


@pytest.mark.parametrize("language", languages.NAMES)
def test_either_way_to_send_an_unclear_number_again_is_read(language):
    for number, meant in (("5.125", ["5125", "5.125"]), ("8,200", ["8200", "8.2"])):
        assert [read(language, each, KM) for each in amounts.unambiguous(number)] == [
            [Decimal(each)] for each in meant
        ]


@pytest.mark.parametrize("name", ["Andar 8.200 pasos", "Andar 8\u00a0200 pasos", "Andar 8 200 pasos"])
def test_a_name_with_its_target_in_another_spelling_is_left_alone(name):
    terms = Terms(name, target=Decimal(8200), unit="pasos")
    assert overstatements.in_name(terms, VOCABULARY) == (name, [])
