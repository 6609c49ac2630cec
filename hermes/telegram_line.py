"""The plugin's own line to Telegram, inside the gateway: it sends the queue, and takes taps and links.

The desk behind it reads the ledger, so each call to it leaves the event loop.
"""

from __future__ import annotations

import asyncio
import logging
import re
import time
from collections.abc import Awaitable
from contextlib import suppress
from typing import Any, Protocol

from telegram import InlineKeyboardButton, InlineKeyboardMarkup
from telegram.error import BadRequest, TelegramError
from telegram.ext import ApplicationHandlerStop, CallbackQueryHandler, MessageHandler, filters

from ..core import buttons, people
from ..core.buttons import Keyboard, TapResult
from ..core.messages import Queued
from ..core.speakers import Role, Speaker
from ..errors import Unavailable
from ..values import languages
from . import gateway_privates, heartbeat
from .host import Host

log = logging.getLogger(__name__)

LOOK_EVERY = 1  # second
LONGEST_TOAST = 200

# Handlers of a lower group run first, and Hermes's own are in group 0.
_GROUP = -77
_START = re.compile(rf"/start(?:@\w+)? +{people.START}(\S*)")


class Desk(Protocol):
    def begin(self) -> Queued | None: ...
    def text_of(self, queued: Queued) -> str: ...
    def note_unsent(self, queued: Queued) -> None: ...
    def note_refused(self, queued: Queued) -> None: ...
    def note_sent(self, queued: Queued, message_id: str) -> None: ...
    def keyboard(self, queued: Queued) -> Keyboard: ...
    def finish(self, queued: Queued) -> None: ...
    def tap(self, speaker: Speaker, chat: str, data: str, app_language: str | None) -> TapResult: ...
    def open_link(
        self, speaker: Speaker, code: str, handle: str | None, app_language: str | None
    ) -> str | None: ...
    def intercepts(self, speaker: Speaker, text: str) -> bool: ...
    def note_no_buttons(self) -> None: ...


class Line:
    def __init__(self, host: Host, desk: Desk, application: Any, adapter: Any) -> None:
        self._host, self._desk, self._application, self._adapter = host, desk, application, adapter
        self._bot = application.bot

    def open(self) -> None:
        taps = CallbackQueryHandler(self._on_tap, pattern=f"^{buttons.PREFIX}")
        self._application.add_handler(taps, _GROUP)
        self._application.add_handler(MessageHandler(filters.ChatType.PRIVATE, self._on_message), _GROUP)
        self._application.add_handler(MessageHandler(filters.FORWARDED, self._on_forward), _GROUP - 1)
        # The loop holds a task only weakly, and the application holds this line by its handlers.
        self._task = asyncio.get_running_loop().create_task(self._carry_post())

    # Out

    async def _carry_post(self) -> None:
        last_beat = 0.0
        try:
            while gateway_privates.is_current(self._adapter, self._application):
                if self._adapter.is_connected:
                    # By the wall clock, which its readers go by, and which jumps when a laptop wakes.
                    if abs(time.time() - last_beat) >= heartbeat.EVERY:
                        last_beat = time.time()
                        await _logging_faults(
                            asyncio.to_thread(heartbeat.beat, self._host, self._bot.username)
                        )
                    await _logging_faults(self._deliver_next())
                await asyncio.sleep(LOOK_EVERY)
        finally:
            heartbeat.stop(self._host)

    async def _deliver_next(self) -> None:
        if (queued := await asyncio.to_thread(self._desk.begin)) is None:
            return
        _, chat, *thread = queued.chat.split(":")
        about = {"notify": True, "thread_id": next(iter(thread), None)}
        files, text = self._adapter.extract_media(self._desk.text_of(queued))
        if (message_id := queued.message_id) is None:
            result = await self._adapter.send(chat, text, metadata=about)
            if not result.success:
                if getattr(result, "error_kind", None) in ("forbidden", "not_found"):
                    await asyncio.to_thread(self._desk.note_refused, queued)
                # Otherwise it may have timed out after it got through.
                elif result.retryable or getattr(result, "retry_after", None) is not None:
                    await asyncio.to_thread(self._desk.note_unsent, queued)
                return
            message_id = str(result.message_id)
            await asyncio.to_thread(self._desk.note_sent, queued, message_id)
        if keyboard := await asyncio.to_thread(self._desk.keyboard, queued):
            with suppress(BadRequest):  # it has them already, or is gone; typed answers work either way
                await self._bot.edit_message_reply_markup(
                    chat, int(message_id), reply_markup=_markup(keyboard)
                )
        for path, _ in self._adapter.filter_media_delivery_paths(files):
            await self._adapter.send_image_file(chat, path, metadata=about)
        await asyncio.to_thread(self._desk.finish, queued)

    # In

    async def _on_tap(self, update: Any, _: object) -> None:
        await _logging_faults(self._take_tap(update))
        raise ApplicationHandlerStop

    async def _take_tap(self, update: Any) -> None:
        query, message = update.callback_query, update.callback_query.message
        thread = message.message_thread_id if getattr(message, "is_topic_message", False) else None
        chat = ":".join(str(part) for part in ("telegram", message.chat.id, thread) if part)
        result = await asyncio.to_thread(
            self._desk.tap, self._speaker(update), chat, query.data, _app_language(update)
        )
        with suppress(TelegramError):  # too late for a toast, but the message can still show it
            await query.answer(result.toast[:LONGEST_TOAST], show_alert=result.is_alert)
        if result.keyboard is None:
            return
        markup = _markup(result.keyboard)
        if result.text is not None:
            try:
                _, text = self._adapter.extract_media(result.text)
                text = self._adapter.format_message(text)
                await query.edit_message_text(text, parse_mode="MarkdownV2", reply_markup=markup)
                return
            except TelegramError:  # as when it has grown too long for one message
                if result.news:
                    about = {"thread_id": thread}
                    await self._adapter.send(str(message.chat.id), result.news, metadata=about)
        with suppress(BadRequest):  # nothing has changed
            await query.edit_message_reply_markup(markup)

    async def _on_forward(self, update: Any, _: object) -> None:
        message, user = update.effective_message, update.effective_user
        if user is not None and (text := message.text or message.caption):
            self._host.chats.note_forward(f"telegram:{user.id}", text)

    async def _on_message(self, update: Any, _: object) -> None:
        message, speaker = update.effective_message, self._speaker(update)
        text = message.text or ""
        if start := _START.match(text):
            await _logging_faults(self._open_link(update, speaker, start[1]))
            raise ApplicationHandlerStop
        if await asyncio.to_thread(self._desk.intercepts, speaker, text):
            raise ApplicationHandlerStop

    async def _open_link(self, update: Any, speaker: Speaker, code: str) -> None:
        handle, language = update.effective_user.username, _app_language(update)
        if refusal := await asyncio.to_thread(self._desk.open_link, speaker, code, handle, language):
            await self._bot.send_message(update.effective_chat.id, refusal)

    def _speaker(self, update: Any) -> Speaker:
        """These handlers run before Hermes has checked who it is."""
        user, chat = str(update.effective_user.id), update.effective_chat
        is_let_in = gateway_privates.lets_in(self._adapter, user, str(chat.id), chat.type)
        group = None if chat.type == "private" else f"telegram:{chat.id}"
        return Speaker(Role.PERSON if is_let_in else Role.OTHER, f"telegram:{user}", group)


def connect(host: Host, desk: Desk, application: Any, adapter: Any) -> None:
    if gateway_privates.is_usable(adapter):
        Line(host, desk, application, adapter).open()
    else:
        desk.note_no_buttons()


def _app_language(update: Any) -> str | None:
    """That of the user's Telegram app, if we speak it."""
    return languages.named(update.effective_user.language_code or "")


def _markup(keyboard: Keyboard) -> Any:
    return InlineKeyboardMarkup(
        [[InlineKeyboardButton(key.label, callback_data=key.data) for key in row] for row in keyboard]
    )


async def _logging_faults(work: Awaitable[None]) -> None:
    try:
        await work
    except Unavailable:  # it would be logged every second, and the check-in tells the owner
        log.debug("The ledger is out of reach", exc_info=True)
    except Exception:
        log.exception("The line to Telegram failed")
