"""Who is speaking to Hermes, and where."""

from __future__ import annotations

import os
import re
import sys
import time
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from contextvars import ContextVar, copy_context
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from functools import cache, cached_property
from typing import Any

from ..core.pictures import Picture
from ..core.speakers import Role, Sent, Speaker
from . import config, envelope, gateway_privates

_LOCAL = frozenset({"cli", "tui", "desktop", "acp", "local"})
_UNATTENDED = frozenset(
    {"", "subagent", "webhook", "msgraph_webhook", "api_server", "curator", "homeassistant"}
)
# Elsewhere a thread hangs on one message, or Hermes's cron cannot deliver to it.
_WITH_LASTING_THREADS = frozenset({"telegram", "discord", "feishu"})
_TEXT_ONLY = frozenset({"irc", "ntfy", "sms", "raft", "homeassistant"})
_OUR_COMMAND = re.compile(r"/promises(@\w+)?(\s|$)", re.IGNORECASE)
_REMEMBERED = 100
_PICTURES_LAST = timedelta(minutes=15)
_SKEW = timedelta(minutes=10)
_JOINED_WITHIN = 600  # seconds, as the messages may wait for a busy agent


@dataclass(frozen=True)
class Sender:
    """Who typed a command, and where. `chat` is a cron delivery target, or None in a terminal."""

    speaker: Speaker
    chat: str | None = None
    attachments: tuple[str, ...] = ()
    name: str = ""  # as the chat shows it


@dataclass(frozen=True)
class Inbound:
    """A chat message, seen before the gateway has authorised it."""

    sender: Sender
    text: str
    quoted: str | None = None
    mark: str | None = None  # `envelope.EDITED` or `envelope.FORWARDED`, if it does not count
    sent: Sent | None = None
    is_misread: bool = False  # Hermes would hide a command or an answer in it, so it has to be given `text`


@dataclass(frozen=True)
class _Unread:
    """A message that no turn has taken yet. It may be a stranger's, so its text is not kept."""

    account: str | None
    text_hash: int
    sent: Sent


class Chats:
    def __init__(self, *, has_contexts: bool) -> None:
        # Without them, commands are told nothing of their session, and a cron run marks the whole process.
        self._has_contexts = has_contexts
        self._saw_gateway = False
        # A command runs in the context of the hook that saw its message.
        self._sender: ContextVar[Sender | None] = ContextVar("sender", default=None)
        # What a session does not say: the files of a command, and the channel that a thread is in.
        self._with_files: Sender | None = None
        self._channels: deque[tuple[str, str]] = deque(maxlen=_REMEMBERED)
        self._pictures: dict[Speaker, tuple[tuple[Picture, ...], bool]] = {}
        self._unread: deque[_Unread] = deque(maxlen=_REMEMBERED)
        # Hermes joins messages that come close together, and keeps the marks of the first alone.
        self._forwarded: deque[tuple[str, str, float]] = deque(maxlen=_REMEMBERED)  # account, text and time

    # In a turn

    def message(self, content: object, platform: str) -> envelope.Incoming:
        return envelope.unwrap(content, platform, _session("USER_NAME") if platform == "email" else "")

    def speaker(self, platform: str, sender_id: str, message: envelope.Incoming, history: object) -> Speaker:
        if platform == "cron":
            return Speaker(Role.JOB)
        if message.is_review or platform in _UNATTENDED:
            return Speaker(Role.OTHER)
        if platform in _LOCAL:
            speaker = self._at_a_terminal()
        elif sender_id:
            group = self._of_session().speaker.group if _kind_of_chat(platform) not in ("", "dm") else None
            speaker = Speaker(Role.PERSON, f"{platform}:{sender_id}", group)
        else:
            return Speaker(Role.OTHER)
        last = history[-1] if isinstance(history, list) and history else None
        is_internal = isinstance(last, dict) and last.get("display_kind") == "internal_notification"
        if speaker.role is Role.PERSON and (message.is_notice or is_internal):
            return speaker._replace(role=Role.NOTICE)
        return speaker

    def turn_chat(self) -> str | None:
        """The chat of the agent's running turn, as a delivery target."""
        return self._of_session().chat

    def will_ask(self, platform: str, speaker: Speaker) -> bool:
        """Whether an "approve" directive would reach the speaker, and only them. In doubt, it would not."""
        if speaker.group or speaker.is_doubtful:
            return False
        try:
            from tools import approval

            if approval.is_approval_bypass_active():
                return False
        except Exception:
            return False
        # On 0.19 a gateway counts as cron once any agent job has run in it, even mid-turn.
        cron_passes = config.section("approvals").get("cron_mode", "deny") != "deny"
        if os.environ.get("HERMES_CRON_SESSION") or (cron_passes and not self._has_contexts):
            return False
        if platform in _LOCAL:
            is_one_shot = not {"-q", "--query", "-z"}.isdisjoint(sys.argv)
            return platform == "cli" and bool(os.environ.get("HERMES_INTERACTIVE")) and not is_one_shot
        return self.is_gateway and _session("PLATFORM") == platform

    # Before a turn or a command

    def inbound(self, event: Any) -> Inbound:
        """Also remembers it, for the command or the turn that it may become."""
        message = self._read(event)
        now, stamp = datetime.now(UTC), getattr(event, "timestamp", None)
        # Telegram's stamp drops the fraction of its second. One far off comes from another clock.
        at = stamp.astimezone(UTC) + timedelta(seconds=1) if isinstance(stamp, datetime) else now
        id = getattr(event, "message_id", None)
        sent = Sent(at if now - _SKEW < at < now else now, message.sender.chat, str(id) if id else None)
        self._note_pictures(event, message, now)
        self._unread.append(_Unread(message.sender.speaker.account, hash(message.text.strip()), sent))
        return replace(message, sent=sent)

    def pictures(self, speaker: Speaker, now: datetime) -> tuple[tuple[Picture, ...], bool]:
        """The last that this speaker has sent lately, and whether no turn has had them yet."""
        if (found := self._pictures.get(speaker)) is None or abs(now - found[0][0].at) > _PICTURES_LAST:
            return (), False
        self._pictures[speaker] = (found[0], False)
        return found

    def _note_pictures(self, event: Any, message: Inbound, now: datetime) -> None:
        """Only their paths, because this runs on the event loop, and for strangers too."""
        files = zip(message.sender.attachments, getattr(event, "media_types", None) or (), strict=False)
        paths = [path for path, kind in files if str(kind).startswith("image/")]
        # Telegram's adapter also attaches the picture of a message that is replied to.
        raw = getattr(event, "raw_message", None)
        is_own = (
            _platform(event.source) != "telegram"
            or getattr(raw, "photo", None)
            or getattr(raw, "document", None)
        )
        if paths and is_own:
            pictures = tuple(Picture(path, now, message.mark is not None) for path in paths)
            self._pictures.pop(message.sender.speaker, None)
            self._pictures[message.sender.speaker] = (pictures, True)
            if len(self._pictures) > _REMEMBERED:
                del self._pictures[next(iter(self._pictures))]

    def sent(self, speaker: Speaker, words: str | None) -> Sent | None:
        """When the message of a turn was sent, if the gateway has shown it."""
        own = [each for each in tuple(self._unread) if each.account == speaker.account]
        found = [each for each in own if each.text_hash == hash(words)]
        for each in found:
            with suppress(ValueError):  # another turn has taken it
                self._unread.remove(each)
        return found[-1].sent if found else None

    def _read(self, event: Any) -> Inbound:
        self._saw_gateway = True
        self._sender.set(None)
        files = tuple(getattr(event, "media_urls", None) or ())
        sender = replace(self._of_source(event.source), attachments=files)
        self._sender.set(sender)
        if files or (self._with_files and self._with_files.speaker == sender.speaker):
            self._with_files = sender
        platform, raw = _platform(event.source), getattr(event, "raw_message", None)
        text, quoted = event.text or "", getattr(event, "reply_to_text", None) or None
        if self._is_forwarded(sender, raw, text):
            return Inbound(sender, text, mark=envelope.FORWARDED)
        # Telegram's adapter hands an edit on as a new message, and puts a text file before its caption.
        mark = envelope.EDITED if platform == "telegram" and getattr(raw, "edit_date", None) else None
        caption = getattr(raw, "caption", None) if platform == "telegram" and files else None
        if caption and _OUR_COMMAND.match(caption):
            return Inbound(sender, caption, quoted, mark, is_misread=True)
        if platform == "matrix":
            bare = envelope.without_mention(text, raw, gateway_privates.matrix_user())
            return Inbound(sender, bare, quoted, is_misread=bare != text)
        if platform == "email" and (mail := envelope.unwrap(text, platform, sender.name)).words:
            if _OUR_COMMAND.match(mail.words):
                return Inbound(sender, mail.words.partition("\n\n")[0], is_misread=True)
            return Inbound(sender, mail.words, mail.quoted)
        return Inbound(sender, text, quoted, mark)

    def note_forward(self, account: str, text: str) -> None:
        self._forwarded.append((account, text.strip(), time.monotonic()))

    def note_source(self, source: Any) -> None:
        """Where Hermes hands a command its source, a shared chat's session names no user."""
        self._sender.set(self._of_source(source))

    def command_sender(self) -> Sender:
        sender = self._sender.get()
        self._sender.set(None)  # it serves one command
        if self._has_contexts and _session("PLATFORM") and (_session("USER_ID") or sender is None):
            sender = self._of_session()
        if sender is None:
            return Sender(Speaker(Role.OTHER) if self.is_gateway else self._at_a_terminal())
        if self._with_files and self._with_files.speaker == sender.speaker:
            return replace(sender, attachments=self._with_files.attachments)
        return sender

    def off_loop(self, command: Callable[[], str]) -> str | Awaitable[str]:
        """The gateway of 0.19 runs a command on its event loop, where a slow one holds up every chat."""
        import asyncio

        try:
            asyncio.get_running_loop()
        except RuntimeError:
            return command()
        context = copy_context()
        self._sender.set(None)  # it serves one command, which now has it in the copy
        return asyncio.to_thread(context.run, command)

    # This process

    @property
    def is_gateway(self) -> bool:
        return self._saw_gateway or gateway_privates.runner() is not None

    @cached_property
    def is_agents_child(self) -> bool:
        """Hermes sets HERMES_SESSION_ID for itself later, so only the first environment tells."""
        import psutil

        if os.environ.get("HERMES_KANBAN_TASK"):
            return True
        with suppress(psutil.Error, OSError):
            return bool(psutil.Process().environ().get("HERMES_SESSION_ID"))
        return False

    def _at_a_terminal(self) -> Speaker:
        # A gateway that runs the terminal's sessions does not say whether an agent started one.
        if gateway_privates.runner() is not None:
            return Speaker(Role.PERSON, is_doubtful=True)
        return Speaker(Role.OTHER if self.is_agents_child else Role.PERSON)

    def _of_source(self, source: Any) -> Sender:
        platform, chat = _platform(source), str(source.chat_id)
        if channel := getattr(source, "parent_chat_id", None):
            self._channels.append((chat, str(channel)))
        thread, kind = getattr(source, "thread_id", None), getattr(source, "chat_type", None)
        sender = self._sender_in(platform, source.user_id, chat, thread, kind)
        return replace(sender, name=getattr(source, "user_name", None) or "")

    def _of_session(self) -> Sender:
        platform = _session("PLATFORM")
        kind = _kind_of_chat(platform)
        user, chat, thread = map(_session, ("USER_ID", "CHAT_ID", "THREAD_ID"))
        return replace(self._sender_in(platform, user, chat, thread, kind), name=_session("USER_NAME"))

    def _sender_in(self, platform: str, user: object, chat: str, thread: object, kind: str | None) -> Sender:
        if platform in _LOCAL:
            return Sender(self._at_a_terminal())
        if platform in _UNATTENDED:
            return Sender(Speaker(Role.OTHER))
        target = f"{platform}:{chat}"
        if thread and platform in _WITH_LASTING_THREADS:
            target += f":{thread}"
        group = f"{platform}:{dict(self._channels).get(chat, chat)}" if kind and kind != "dm" else None
        if not user:
            return Sender(Speaker(Role.OTHER, group=group), target)
        return Sender(Speaker(Role.PERSON, f"{platform}:{user}", group), target)

    def _is_forwarded(self, sender: Sender, raw: object, text: str) -> bool:
        while self._forwarded and time.monotonic() - self._forwarded[0][2] >= _JOINED_WITHIN:
            self._forwarded.popleft()
        if getattr(raw, "forward_origin", None) or getattr(raw, "message_snapshots", None):
            return True
        joined = text.removeprefix(getattr(raw, "text", None) or text)
        return any(
            by == sender.speaker.account and f"\n{each}\n" in f"{joined}\n"
            for by, each, _ in tuple(self._forwarded)
        )


def is_chat(platform: str) -> bool:
    return platform not in _LOCAL


def takes_files(chat: str) -> bool:
    return chat.partition(":")[0] not in {*_TEXT_ONLY, "line"}


def takes_pictures(chat: str, *, from_job: bool) -> bool:
    """Cron hands a picture to the mail adapter in a way that the adapter lacks."""
    platform = chat.partition(":")[0]
    return platform not in _TEXT_ONLY and not (from_job and platform == "email")


def has_platform(name: str) -> bool:
    from gateway.config import Platform

    try:
        return Platform(name).value not in _LOCAL | _UNATTENDED
    except ValueError:
        return False


def _platform(source: Any) -> str:
    return str(getattr(source.platform, "value", source.platform))


def _kind_of_chat(platform: str) -> str:
    # A session's key reads "agent:main:telegram:group:-100".
    return _session("CHAT_TYPE") or _session("KEY").partition(f":{platform}:")[2].partition(":")[0]


def _session(name: str) -> str:
    return str(_session_context().get_session_env(f"HERMES_SESSION_{name}", "") or "")


@cache
def _session_context() -> Any:
    """Imported once, because every message asks it twice."""
    from gateway import session_context

    return session_context
