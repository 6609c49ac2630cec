"""The chats behind the plugin's line to Telegram, in one process. tests/hermes has the real line."""

import re
import sys
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from unittest import mock

from accountability_partner.core.speakers import Role, Speaker
from accountability_partner.handlers.chat_events import ChatEvents
from accountability_partner.hermes import heartbeat
from support.world import OWNER, PLUGIN

TOM, ANNA = "501", "502"  # neither is on Hermes's allowlist
LET_IN = {OWNER, "88"}


@dataclass
class Message:
    phones: "Phones"
    chat: str
    text: str
    keyboard: list

    @property
    def labels(self):
        return [[key.label for key in row] for row in self.keyboard]

    def data(self, label):
        return {key.label: key.data for row in self.keyboard for key in row}[label]

    def tap(self, label, by=None):
        """Returns the toast."""
        return self.send(self.data(label), by)

    def send(self, data, by=None):
        result = self.phones.desk.tap(
            speaker(by or self.chat),
            f"telegram:{self.chat}",
            data,
            self.phones.app_languages.get(by or self.chat),
        )
        self.text = result.text or self.text
        self.keyboard = self.keyboard if result.keyboard is None else result.keyboard
        self.phones.deliver()
        return result.toast


def speaker(user):
    return Speaker(Role.PERSON if user in LET_IN else Role.OTHER, f"telegram:{user}")


class Phones:
    def __init__(self, world):
        self.world, self.desk, self.messages = world, ChatEvents(world.app), []
        self.app_languages = {}  # by user
        self.command("setup")

    def beat(self):
        heartbeat.beat(self.world.app.host, "test_bot")

    def deliver(self):
        self.world.at(datetime.now(UTC) + timedelta(seconds=3))
        while queued := self.desk.begin():
            self.desk.note_sent(queued, "1")
            self.show(queued.chat.split(":")[1], self.desk.text_of(queued), self.desk.keyboard(queued))
            self.desk.finish(queued)

    def show(self, chat, text, keyboard=()):
        if text:
            self.messages.append(Message(self, chat, text, keyboard))

    def texts(self, chat=OWNER):
        return [each.text for each in self.messages if each.chat == chat]

    def last(self, chat=OWNER):
        return next(each for each in reversed(self.messages) if each.chat == chat)

    def command(self, line):
        self.beat()
        self.show(OWNER, self.world.chat(f"/promises {line}"))
        self.deliver()
        return self.last()

    def script(self, key, when=None):
        """What the job's script prints while the line is up."""
        if when:
            self.world.at(when)
        self.beat()
        with mock.patch.object(sys, "argv", [f"{PLUGIN}-{key}.py"]):
            return self.world.job(key)

    def job(self, key, when=None):
        """Returns the messages that came of it."""
        before = len(self.messages)
        assert self.script(key, when) == ""
        self.deliver()
        return self.messages[before:]

    def checkin(self, day):
        return self.job("nightly-checkin", f"{day} 21:00")[0]

    def turn(self, words, *calls):
        """Each call is a tool's name with its arguments."""
        self.beat()
        with mock.patch.object(self.world.app.host.chats, "turn_chat", lambda: f"telegram:{OWNER}"):
            turn = self.world.say(words)
            for name, args in calls:
                turn.tool(name, **args, user_quote=words)
            self.show(OWNER, turn.reply())
        self.deliver()
        return self.last()

    def code(self, name):
        return re.search(r"start=ap_(\w+)", self.command(f"invite {name}").text)[1]

    def open_link(self, code, user):
        self.show(user, self.desk.open_link(speaker(user), code, None, self.app_languages.get(user)))
        self.deliver()
        return self.last(user)

    def invite(self, name="Tom", user=TOM):
        self.open_link(self.code(name), user).tap("I agree")

    def write(self, text, user):
        """Returns whether it was kept from Hermes."""
        is_kept = self.desk.intercepts(speaker(user), text)
        self.deliver()
        return is_kept
