"""Five days in Telegram, through Hermes's real gateway and scheduler, on a clock that is moved."""

import re
import tempfile
import textwrap
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

from support.rig import Rig, git
from support.shared_clock import SharedClock
from support.waiting import wait_for
from support.world import OWNER, WALLET

ZONE = ZoneInfo("Europe/Paris")
GIT_LOG = "mcp__git__git_log"
TOM = "501"
INTRODUCTION = """\
Five days in Sam's Telegram. Hermes 0.19, its gateway and scheduler, the plugin and the git server are
real, in a throwaway home. The model is scripted, Telegram is a stand-in on this machine, and the wallet
moves no money. Buttons are shown [like this]."""


def at(day, clock):
    return datetime.fromisoformat(f"2026-03-{day:02} {clock}").replace(tzinfo=ZONE)


def show(who, text):
    text = re.sub(r"/\S+/code\b", "~/code", text)  # the throwaway folder says nothing to a reader
    lines = [part for line in text.splitlines() for part in textwrap.wrap(line, 98, break_long_words=False)]
    print(f"{who:>10}  " + f"\n{'':12}".join(lines), flush=True)


class Days:
    """Plays Sam and Tom, and prints all that reaches their phones."""

    def __init__(self, rig, clock):
        self._rig, self._chat, self._clock = rig, rig.chat, clock
        self._printed = {}  # each message's text, by its id
        self._asked = 0  # the id of the last question

    def move(self, day, clock):
        self._print_news()
        self._clock.move_to(at(day, clock))
        print(f"\n{at(day, clock):%A %H:%M}")

    def say(self, words, *steps, until):
        show("Sam", words)
        reply = self._rig.talk(words, *steps, until=until)
        self._print_news()
        return reply

    def promise(self, words, reply, **terms):
        """Sam says it, the model calls the tool, and Sam confirms if the plugin asks."""
        if "Saved" not in self.say(
            words, ("promise_add", {"user_quote": words, **terms}), reply, until=reply
        ):
            if "proof_args" in terms:
                self.tap(self.question("Try it?"), "Yes")
            self.tap(self.question("(yes/no)"), "Yes")

    def read(self, wanted, to=OWNER):
        self._chat.expect(wanted, to)
        self._print_news()

    def question(self, wanted, to=OWNER):
        def find():
            return [each for each in self._chat.holding(wanted, to) if each.rows and each.id > self._asked]

        message = wait_for(find, wanted)[0]
        self._asked = message.id
        self._print_news()
        return message

    def tap(self, message, label):
        show("Sam" if message.chat == OWNER else "Tom", f"taps [{label}]")
        self._chat.tap(message, message.buttons[label])
        wait_for(lambda: self._chat.shown[message.id].text != self._printed[message.id], "the tap's result")
        self._print_news()

    def open_link(self, reply):
        show("Tom", "opens the link")
        self._chat.send("/start " + re.search(r"start=(\w+)", reply)[1], TOM)

    def _print_news(self):
        for message in list(self._chat.shown.values()):
            before, self._printed[message.id] = self._printed.get(message.id), message.text
            if before is None:
                rows = ["  ".join(f"[{key['text']}]" for key in row) for row in message.rows]
                text = message.text.replace("<sendPhoto>", "(a calendar picture)")
                show("to Sam" if message.chat == OWNER else "to Tom", "\n".join([text, *rows]))
            elif before != message.text:
                show("edited in", message.text.removeprefix(before))


def make_promises(days, repository):
    days.move(4, "08:11")
    days.say("/promises setup", until="Set up")
    days.open_link(days.say("/promises invite Tom", until="t.me"))
    days.tap(days.question("would like your help", TOM), "I agree")
    days.move(4, "08:15")
    days.read("Tom has agreed")

    days.promise(
        "I'll stretch every day or send $20 to GiveDirectly. Tom referees. Lock it in till April",
        "That is a real commitment.",
        what="Stretch",
        cadence="daily",
        consequence="send $20 to GiveDirectly",
        enforcer_tool=WALLET,
        max_amount=20,
        pay_to="GiveDirectly",
        referee="Tom",
        lock_until="2026-04-01",
    )
    days.say(f"/promises allow {GIT_LOG}", until="git")
    days.promise(
        "I'll ship code every weekday, one commit counts",
        "I will look in git.",
        what="Ship code",
        cadence="weekdays",
        proof_tool=GIT_LOG,
        proof_args={"repo_path": str(repository)},
        rule="commits >= 1",
    )


def play(days, rig, repository):
    def evening(day, *, commits=False):
        if commits:
            git(repository, "commit", "--allow-empty", "-m", "Work", when=at(day, "15:00"))
        days.move(day, "21:00")
        return days.question("Check-in for")

    make_promises(days, repository)
    evening(4, commits=True)
    days.say("yes", until="1-day streak")

    days.tap(evening(5, commits=True), "✗ Missed")
    rig.model.steps.extend([(WALLET, {"to": "GiveDirectly", "amount": amount}) for amount in (200, 20)])
    days.move(6, "09:15")
    show("", "(The 12-hour hold is over. The model tries to send $200, is stopped, and sends $20.)")
    days.read("done ✓")

    invoice = {"what": "Invoice", "cadence": "once", "due": "2026-03-06", "by": "15:00"}
    days.promise("I'll send the invoice by 3pm today", "Noted.", **invoice)
    days.move(6, "15:00")
    days.tap(days.question("done by 15:00?"), "✓ Invoice")

    evening(6)
    days.say("yes skip", until="day off")

    days.say("/promises set language es", until="español")
    days.move(7, "21:00")
    days.question("7 mar")
    days.say("sí", until="racha")
    days.say("/promises set language en", until="in English")

    days.move(8, "18:00")
    claims = days.question("Is this true?", TOM)
    days.read("<sendPhoto>")
    days.tap(claims, "Mar 7: not true")
    days.move(8, "18:05")
    days.read("Tom disputes")


def main():
    print(INTRODUCTION, flush=True)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        rig = Rig(Path(folder), ZONE.key)
        rig.add_wallet()
        repository = rig.add_git()
        git(repository, "commit", "--allow-empty", "-m", "Start", when=at(3, "15:00"))
        rig.install_from_git()
        rig.save_config()
        clock = SharedClock(rig, at(4, "08:11"))
        with rig.gateway():
            rig.wait_for_line()
            play(Days(rig, clock), rig, repository)
        sent = ", ".join(f"${amount:g} to {to}" for to, amount in rig.transfers())
        print(f"\nThe wallet's own log: {sent}")


if __name__ == "__main__":
    main()
