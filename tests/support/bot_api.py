"""Telegram's Bot API, as far as Hermes and the plugin use it, with people on the other side."""

import itertools
import json
import re
import threading
import time
from dataclasses import dataclass, field

from support.waiting import wait_for
from support.world import OWNER

BOT = {"id": 1, "is_bot": True, "first_name": "Hermes", "username": "test_bot"}
NAMES = {OWNER: "Sam"}
_SENDING = ("sendMessage", "editMessageText", "sendPhoto", "sendDocument", "sendMediaGroup")


@dataclass
class Shown:
    """One of the bot's messages, as it now stands."""

    id: int
    chat: str
    text: str
    rows: list = field(default_factory=list)

    @property
    def buttons(self):
        return {key["text"]: key["callback_data"] for row in self.rows for key in row}


def _user(id):
    return {"id": int(id), "is_bot": False, "first_name": NAMES.get(id, "A")}


class Chat:
    def __init__(self):
        self.sent, self.shown, self.files, self.is_polled = [], {}, {}, False
        self.blocked_by, self.is_flooded = set(), False
        self._updates, self._toasts, self._ids = [], {}, itertools.count(1)
        self._stalls_at, self._is_stalled, self._is_hung_up = None, False, threading.Event()

    # What people do

    def send(self, text, sender=OWNER, quoted=None):
        message = self._message(sender, text) | {"from": _user(sender)}
        if text.startswith("/"):
            message["entities"] = [{"type": "bot_command", "offset": 0, "length": len(text.split()[0])}]
        if quoted:
            message["reply_to_message"] = self._message(sender, quoted) | {"from": BOT}
        self._update(message=message)
        return message

    def forward(self, text):
        origin = {"type": "hidden_user", "date": int(time.time()), "sender_user_name": "Ann"}
        self._update(message=self._message(OWNER, text) | {"from": _user(OWNER), "forward_origin": origin})

    def send_file(self, name, content, caption):
        self.files[name] = content
        document = {"file_id": name, "file_unique_id": name, "file_name": name, "file_size": len(content)}
        about = {"from": _user(OWNER), "document": document, "caption": caption}
        self._update(message=self._message(OWNER, None) | about)

    def send_photo(self, content, caption=None, **more):
        name = f"photo-{next(self._ids)}.jpg"
        self.files[name] = content
        size = {
            "file_id": name,
            "file_unique_id": name,
            "width": 640,
            "height": 480,
            "file_size": len(content),
        }
        about = {"from": _user(OWNER), "photo": [size], "caption": caption, **more}
        self._update(message=self._message(OWNER, None) | about)

    def edit(self, message, text):
        self._update(edited_message=message | {"text": text, "edit_date": int(time.time())})

    def react(self, emoji, chat=OWNER):
        change = {
            "user": _user(chat),
            "old_reaction": [],
            "new_reaction": [{"type": "emoji", "emoji": emoji}],
        }
        self._update(message_reaction=self._message(chat, "") | change)

    def tap(self, shown, data, by=None):
        """Returns the toast."""
        return self.toast(self.press(shown, data, by))

    def press(self, shown, data, by=None):
        """A tap that waits for no answer. Returns its id."""
        id, message = str(next(self._ids)), self._message(shown.chat, shown.text, shown.id)
        query = {"id": id, "from": _user(by or shown.chat), "chat_instance": "1", "message": message}
        self._update(callback_query=query | {"data": data})
        return id

    # What they see

    def toast(self, id):
        return wait_for(lambda: self._toasts.get(id), "an answer to the tap")

    def expect(self, wanted, to=OWNER):
        """The next message or edit in this chat that holds the text. Earlier ones are passed over."""

        def find():
            return next((each for each in self.sent if each[0] == to and wanted in each[1]), None)

        try:
            found = wait_for(find, repr(wanted))
        except AssertionError as error:
            raise AssertionError(f"{error}; got {self.sent}") from None
        for each in self.sent[: self.sent.index(found) + 1]:
            if each[0] == to:
                self.sent.remove(each)
        return found[1]

    def holding(self, wanted, to=OWNER):
        return [each for each in list(self.shown.values()) if each.chat == to and wanted in each.text]

    def with_buttons(self, wanted, to=OWNER):
        try:
            return wait_for(lambda: [each for each in self.holding(wanted, to) if each.rows], "buttons")[-1]
        except AssertionError as error:
            raise AssertionError(f"{error} under {wanted!r}; got {self.shown}") from None

    # The line

    def stall_at(self, method):
        """The next such request has no effect, and gets no answer while the gateway lives."""
        self._stalls_at, self._is_stalled, self._is_hung_up = method, False, threading.Event()

    def wait_for_stall(self):
        wait_for(lambda: self._is_stalled, "the request that stalls", 90)

    def hang_up(self):
        self._is_hung_up.set()

    def refusal(self, method, form):
        if method in _SENDING and form["chat_id"] in self.blocked_by:
            return {"ok": False, "error_code": 403, "description": "Forbidden: bot was blocked by the user"}
        if method in _SENDING and self.is_flooded:
            about = {"description": "Too Many Requests: retry after 1", "parameters": {"retry_after": 1}}
            return {"ok": False, "error_code": 429, **about}
        return None

    def answer(self, method, form):
        if method == self._stalls_at:
            self._stalls_at, self._is_stalled = None, True
            return self._is_hung_up.wait()
        if method == "getMe":
            return BOT
        if method == "getWebhookInfo":
            return {"url": "", "has_custom_certificate": False, "pending_update_count": 0}
        if method == "getFile":
            return dict.fromkeys(("file_id", "file_unique_id", "file_path"), form["file_id"])
        if method == "getUpdates":
            return self._new_updates(int(form.get("offset", 0)))
        if method == "answerCallbackQuery":
            self._toasts[form["callback_query_id"]] = form["text"]
        if method == "editMessageReplyMarkup":
            self.shown[int(form["message_id"])].rows = _rows(form)
        return self._show(method, form) if method in _SENDING else True

    def _show(self, method, form):
        text = re.sub(r"\\(.)", r"\1", form.get("text", f"<{method}>"))  # Markdown's escapes
        message = self._message(form["chat_id"], text, int(form.get("message_id", 0)))
        self.shown[message["message_id"]] = Shown(message["message_id"], form["chat_id"], text, _rows(form))
        self.sent.append((form["chat_id"], text))
        return [message] if method == "sendMediaGroup" else message

    def _new_updates(self, offset):
        self.is_polled = True
        time.sleep(0.1)
        while self._updates and self._updates[0]["update_id"] < offset:
            del self._updates[0]
        return list(self._updates)

    def _update(self, **kind):
        self._updates.append({"update_id": next(self._ids), **kind})

    def _message(self, chat, text, id=0):
        return {
            "message_id": id or next(self._ids),
            "date": int(time.time()),
            "chat": {"id": int(chat), "type": "private"},
            "text": text,
        }


def _rows(form):
    return json.loads(form.get("reply_markup", "{}")).get("inline_keyboard", [])
