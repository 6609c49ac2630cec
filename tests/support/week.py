"""A week that meets most kinds of message, in any language. scripts/translate --read prints it."""

from typing import NamedTuple

from accountability_partner.display import catalogue, typed
from support.phones import TOM, Phones
from support.planner import card
from support.world import OWNER, WALLET


class Words(NamedTuple):
    """What the owner calls things."""

    stretch: str
    run: str
    unit: str
    sugar: str
    pill: str
    taxes: str
    read: str
    stake: str
    goal: str
    question: str


WORDS = {
    language: Words(*words.split("|"))
    for language, words in {
        "en": "Stretch|Run|km|Sugar|Pill|Taxes|Read|€20 to Oxfam|Finish the book|Is it done?",
        "de": "Dehnen|Laufen|km|Zucker|Tablette|Steuer|Lesen|20 € an Oxfam|Buch beenden|Ist es fertig?",
        "es": "Estirar|Correr|km|Azúcar|Pastilla|Impuestos|Leer|20 € a Oxfam|Acabar el libro|¿Ya está?",
        "fr": "Étirements|Courir|km|Sucre|Comprimé|Impôts|Lire|20 € à Oxfam|Finir le livre|C'est fini ?",
        "it": "Stretching|Correre|km|Zucchero|Pillola|Tasse|Leggere|20 € a Oxfam|Finire il libro|È finito?",
        "pt": "Alongar|Correr|km|Açúcar|Remédio|Impostos|Ler|20 € para Oxfam|Acabar o livro|Acabou?",
        "zh": "拉伸|跑步|公里|糖|吃药|报税|读书|捐20欧元给Oxfam|写完这本书|写完了吗？",
    }.items()
}


class Week:
    """`lines` has all that was sent, each with who sent it to whom. The world needs the planner on."""

    def __init__(self, world, language):
        self.world, self._phones, self._words = world, Phones(world), WORDS[language]
        self.lines, self._seen = [], 0
        with catalogue.speaking(language):
            self._yes, self._no, self._skip = typed.yes(), typed.no(), typed.skip()
            self._clean, self._slipped = typed.clean(), typed.slipped()

    def play(self):
        self._promise()
        self._answer()
        self._owe()
        self._look_back()
        self._plan()
        self._note_news()
        return self

    def sent(self):
        """By the plugin."""
        return "\n".join(text for who, text in self.lines if who.startswith("to "))

    def _promise(self):
        words, phones = self._words, self._phones
        phones.open_link(phones.code("Tom"), TOM)
        self._tap(phones.last(TOM), 0, 0)
        self._job("reminders", "03-02 09:05")
        stake = {"consequence": words.stake, "enforcer_tool": WALLET, "max_amount": 20, "currency": "EUR"}
        self._add(words.stretch, **stake, pay_to="Oxfam", referee="Tom")
        self._type("/promises lock 1 2026-04-01")
        self._type(self._yes)
        self._add(words.run, "weekly", target=15, unit=words.unit)
        self._add(words.sugar, abstain=True)

    def _answer(self):
        words = self._words
        self._job("nightly-checkin", "03-02 21:00")
        self._type(f"{self._yes}, 5,5, {self._clean}")
        self.world.at("03-03 07:00")
        self._add(words.pill, remind_at=["08:00"], ends="2026-03-03")
        self._add(words.taxes, "once", due="2026-03-03", by="15:00")
        self._tap(self._job("reminders", "03-03 08:00"), 0, 1)
        self._tap(self._job("reminders", "03-03 08:35"), 0, 0)
        self._job("reminders", "03-03 09:00")
        self._job("reminders", "03-03 15:00")
        self._type(self._yes)
        self._job("nightly-checkin", "03-03 21:00")
        self._type(f"1: {self._yes}")
        self._type(f"2: 3, 3: {self._slipped}")
        self._job("nightly-checkin", "03-04 21:00")
        self._type(f"{self._yes}, {self._skip}, {self._clean}")

    def _owe(self):
        self._job("nightly-checkin", "03-05 21:00")
        self._type(f"{self._no}, 0, {self._clean}")
        self._job("errands", "03-06 09:30")
        turn = self.world.cron()
        turn.outside(WALLET, {"to": "Oxfam", "amount": 20, "currency": "EUR"})
        self._phones.show(OWNER, turn.reply(""))
        for refused in ("drop 1", "done 99", "total 2 x", "set checkin_at 25", "done 2 2026-04-01"):
            self._type(f"/promises {refused}")
        self._job("nightly-checkin", "03-06 21:00")
        self._job("nightly-checkin", "03-07 21:00")
        self._type(f"{self._yes}, 2, {self._clean}, {self._yes}, 1, {self._clean}")

    def _look_back(self):
        self._job("reminders", "03-08 09:00")
        self._job("weekly-receipt", "03-08 18:00")
        self._tap(self._phones.last(TOM), 0, 1)
        self._job("reminders", "03-08 18:05")
        sheet = self.world.home / "sheet.csv"
        sheet.write_text(f"date,{self._words.read}\n2026-02-01,1\n2026-02-02,0\n2026-02-03,?\n", "utf-8")
        for command in (
            "",
            "log",
            "month",
            "people",
            "pause 3 2026-03-12",
            "help",
            f"import {sheet} preview",
        ):
            self._type(f"/promises {command}".strip())

    def _plan(self):
        self._type(f"/planner goal week {self._words.goal}")
        card(self.world, self._words.question, goal=1, on_yes="set_goal_status", status="done")
        self._job("pulse", "03-08 19:00")
        self._type("/planner")
        self._type(f"/planner answer 1 {self._yes}")

    def _add(self, what, cadence="daily", **terms):
        self._note("owner", f"({what})")
        self._phones.turn(what, ("promise_add", {"what": what, "cadence": cadence, **terms}))
        if self.world.app.ledger().confirmation():
            self._type(self._yes)

    def _type(self, text):
        self._note("owner", text)
        self._phones.beat()
        reply = self.world.chat(text)
        self._phones.show(OWNER, self.world.say(text).reply("") if reply is None else reply)
        self._phones.deliver()

    def _job(self, key, when):
        self._note("time", when)
        printed = self._phones.script(key, when)
        if key != "errands":  # that one prints for the model
            self._phones.show(OWNER, printed)
        self._phones.deliver()
        return self._phones.last()

    def _tap(self, message, row, column):
        before, label = message.text, message.labels[row][column]
        self._note("owner" if message.chat == OWNER else "friend", f"[{label}]")
        toast = message.tap(label)
        self.lines.append(
            (_to(message), f"{toast or ''}\n{message.text.removeprefix(before).strip()}".strip())
        )

    def _note(self, who, text):
        self._note_news()
        self.lines.append((who, text))

    def _note_news(self):
        for message in self._phones.messages[self._seen :]:
            rows = [" ".join(f"[{label}]" for label in row) for row in message.labels]
            if text := message.text.removeprefix("OK.").strip():
                self.lines.append((_to(message), "\n".join([text, *rows])))
        self._seen = len(self._phones.messages)


def _to(message):
    return "to owner" if message.chat == OWNER else "to friend"
