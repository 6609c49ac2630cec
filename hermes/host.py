"""What the plugin asks of Hermes, with every difference between 0.19 and 0.22."""

from __future__ import annotations

import importlib
import json
import os
import re
import sys
from collections.abc import Awaitable, Callable, Iterable, Mapping
from contextlib import suppress
from contextvars import ContextVar, copy_context
from dataclasses import dataclass, replace
from datetime import tzinfo
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any
from zoneinfo import ZoneInfo

from hermes_constants import get_hermes_home

from ..blueprints import Blueprint
from ..core import settings
from ..core.errors import Refused
from ..core.speakers import Role, Speaker
from . import envelope, gateway_privates

if TYPE_CHECKING:
    import sqlite3

NAME, TOOLSET = "accountability-partner", "accountability"

NOT_RUNNING = f"{NAME} is not running"
ISOLATED = (
    f"{NOT_RUNNING}, because under `plugins.isolation: host` it cannot tell who sent a command. "
    "Nothing is asked, saved or guarded. Run `hermes config set plugins.isolation in_process`, "
    "and restart Hermes."
)

_LOCAL = frozenset({"cli", "tui", "desktop", "acp"})
_UNATTENDED = frozenset(
    {"", "subagent", "webhook", "msgraph_webhook", "api_server", "curator", "homeassistant"}
)
_OUR_COMMAND = re.compile(r"/promises(@\w+)?(\s|$)", re.IGNORECASE)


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
    quoted: str | None
    is_edit: bool = False
    is_caption: bool = False  # a command under a file, which Hermes would not run


class Host:
    def __init__(self, ctx: Any, added: Iterable[settings.Setting] = ()) -> None:
        self.ctx = ctx
        self.known_settings = settings.CORE | {each.name: each for each in added}
        self.is_modern = hasattr(ctx, "get_config")
        self.has_prompt_section = hasattr(ctx, "register_system_prompt_section")
        self.is_isolated = os.environ.get("HERMES_PLUGIN_HOST_PROCESS") == "1"
        # 0.19 tells a command nothing of its sender, but runs it in the dispatch hook's context.
        self._sender: ContextVar[Sender | None] = ContextVar("sender", default=None)
        self._saw_gateway = False
        # 0.22 tells a command its sender, but nothing of the files that came with it.
        self._with_files: Sender | None = None

    # Places, settings and time

    def home(self) -> Path:
        home: Path = get_hermes_home()  # each time, because it follows the profile
        return home

    def data_folder(self) -> Path:
        return self.home() / "plugin-data" / NAME

    def outbox(self) -> Path:
        return self.home() / "cache" / NAME

    def set_journal_mode(self, db: sqlite3.Connection) -> None:
        """0.22 avoids WAL where it can corrupt a file, and honours `database.journal_mode`."""
        if self.is_modern:
            importlib.import_module("hermes_state_wal").apply_wal_with_fallback(db, db_label=NAME)
        else:
            db.execute("PRAGMA journal_mode = WAL")

    def settings(self) -> settings.Settings:
        if self.is_modern:
            stored = {name: self.ctx.get_config(name, None) for name in self.known_settings}
        else:
            stored = _settings_in_config()
        return settings.read(stored, self.known_settings.values())

    def save_setting(self, name: str, value: object) -> None:
        try:
            if self.is_modern:
                self.ctx.set_config(name, value)
            else:
                _save_in_config(name, value)
        except (OSError, RuntimeError) as error:
            raise Refused(f"Hermes's config cannot be written ({error}), so {name} is unchanged.") from error

    def named_zone(self) -> ZoneInfo | None:
        # Not hermes_time, which on 0.19 keeps the first profile's zone.
        names = [os.environ.get("HERMES_TIMEZONE"), _config().get("timezone")]
        # On 0.22 one gateway serves all profiles. It, and each job's script, has the default one's variable.
        if self.is_modern and self.home().parent.name == "profiles":
            del names[0]
        for name in names:
            with suppress(ValueError, KeyError, OSError):
                return ZoneInfo(str(name or "").strip())
        return None

    def zone(self) -> tzinfo:
        if (named := self.named_zone()) is not None:
            return named
        from dateutil import tz

        return tz.tzlocal()

    # Who is speaking

    def speaker(self, platform: str, sender_id: str, message: envelope.Message, history: object) -> Speaker:
        if platform == "cron":
            return Speaker(Role.JOB)
        is_local = platform in _LOCAL
        if (
            message.is_review
            or platform in _UNATTENDED
            or (self._is_agents_child if is_local else not sender_id)
        ):
            return Speaker(Role.OTHER)
        last = history[-1] if isinstance(history, list) and history else None
        is_internal = isinstance(last, dict) and last.get("display_kind") == "internal_notification"
        role = Role.NOTICE if message.is_notice or is_internal else Role.PERSON
        return Speaker(role, None if is_local else f"{platform}:{sender_id}")

    def inbound(self, event: Any) -> Inbound:
        """Also remembers the sender, for the command that this message may turn out to be."""
        self._saw_gateway = True
        self._sender.set(None)
        source = event.source
        platform = str(getattr(source.platform, "value", source.platform))
        files = tuple(getattr(event, "media_urls", None) or ())
        sender = _sender(platform, source.user_id, source.chat_id, getattr(source, "thread_id", None))
        sender = replace(sender, attachments=files, name=getattr(source, "user_name", None) or "")
        self._sender.set(sender)
        if files or (self._with_files and self._with_files.speaker == sender.speaker):
            self._with_files = sender
        quoted = getattr(event, "reply_to_text", None) or None
        # Telegram's adapter hands an edit on as a new message. Only the raw one tells them apart.
        raw = getattr(event, "raw_message", None) if platform == "telegram" else None
        is_edit = bool(getattr(raw, "edit_date", None))
        # It also puts a text file's content before the caption.
        if files and _OUR_COMMAND.match(caption := getattr(raw, "caption", None) or ""):
            return Inbound(sender, caption, quoted, is_edit, is_caption=True)
        return Inbound(sender, event.text or "", quoted, is_edit)

    def command_sender(self) -> Sender:
        if self.is_modern and _session("PLATFORM") not in {"", *_LOCAL}:
            known = _sender(*map(_session, ("PLATFORM", "USER_ID", "CHAT_ID", "THREAD_ID")))
            last = self._with_files
            files = last.attachments if last and last.speaker == known.speaker else ()
            return replace(known, attachments=files, name=_session("USER_NAME"))
        if (sender := self._sender.get()) is not None:
            self._sender.set(None)
            return sender
        return Sender(Speaker(Role.OTHER if self.is_gateway or self._is_agents_child else Role.PERSON))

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

    def turn_chat(self) -> str | None:
        """The chat of the agent's running turn, as a delivery target."""
        if (platform := _session("PLATFORM")) in {"", *_LOCAL}:
            return None
        return _sender(platform, _session("USER_ID"), _session("CHAT_ID"), _session("THREAD_ID")).chat

    @property
    def is_gateway(self) -> bool:
        return self._saw_gateway or gateway_privates.runner() is not None

    @cached_property
    def _is_agents_child(self) -> bool:
        """Hermes sets HERMES_SESSION_ID for itself later, so only the first environment tells."""
        import psutil

        if os.environ.get("HERMES_KANBAN_TASK"):
            return True
        with suppress(psutil.Error, OSError):
            return bool(psutil.Process().environ().get("HERMES_SESSION_ID"))
        return False

    def is_chat(self, platform: str) -> bool:
        return platform not in _LOCAL

    def has_platform(self, name: str) -> bool:
        from gateway.config import Platform

        try:
            return Platform(name).value not in {"local", *_UNATTENDED}
        except ValueError:
            return False

    # What Hermes will do

    def will_ask(self, platform: str) -> bool:
        """Whether an "approve" directive would really reach a person. In doubt, it would not."""
        try:
            from tools import approval

            if approval.is_approval_bypass_active():
                return False
        except Exception:
            return False
        # On 0.19 a gateway counts as cron once any agent job has run in it, even mid-turn.
        cron_passes = (_config().get("approvals") or {}).get("cron_mode", "deny") != "deny"
        if not self.is_modern and (cron_passes or os.environ.get("HERMES_CRON_SESSION")):
            return False
        if platform in _LOCAL:
            is_one_shot = not {"-q", "--query", "-z"}.isdisjoint(sys.argv)
            return platform == "cli" and bool(os.environ.get("HERMES_INTERACTIVE")) and not is_one_shot
        return self.is_gateway and _session("PLATFORM") == platform

    def show_if_streamed(self, platform: str, text: str) -> None:
        """The streaming terminal of 0.19 has shown the draft, and never shows its replacement."""
        cli: Any = getattr(getattr(self.ctx, "_manager", None), "_cli_ref", None)
        if not self.is_modern and platform == "cli" and getattr(cli, "_stream_box_opened", False):
            cli._stream_delta(f"\n\n{text}")

    def add_tool(self, schema: dict[str, Any], handler: Callable[..., str]) -> None:
        self.ctx.register_tool(
            name=schema["name"],
            toolset=TOOLSET,
            schema=schema,
            handler=handler,
            description=schema["description"],
        )

    def has_tool(self, name: str) -> bool:
        from tools.registry import registry

        return registry.get_entry(name) is not None

    def fetch(self, tool: str, args: dict[str, Any]) -> str:
        """Calls a tool past Hermes's hooks and approvals. A failure comes back as an error result."""
        try:
            if not self.has_tool(tool):  # a script job starts with no tools but the plugins'
                self._discover(tool)
            result = self.ctx.dispatch_tool(tool, _typed(tool, args))
            return result if isinstance(result, str) else json.dumps(result)
        except Exception as error:
            return json.dumps({"error": str(error) or type(error).__name__})

    def _discover(self, tool: str) -> None:
        if tool.startswith("mcp_"):
            module = "tools.mcp_tool_discovery" if self.is_modern else "tools.mcp_tool"
            importlib.import_module(module).discover_mcp_tools()
        else:
            importlib.import_module("model_tools")

    # What only 0.22 has

    def add_guide(self, text: str) -> None:
        if self.has_prompt_section:
            self.ctx.register_system_prompt_section(NAME, text)

    def add_blueprints(self, blueprints: Callable[[], Iterable[tuple[Blueprint, str, str]]]) -> None:
        """Each comes with its default time and the weekday field of its schedule."""
        if register := getattr(self.ctx, "register_automation_blueprint", None):
            for blueprint, clock, weekday in blueprints():
                register(
                    blueprint.key,
                    title=blueprint.title,
                    description=blueprint.description,
                    schedule_template=f"{{minute}} {{hour}} * * {weekday}",
                    prompt_template=blueprint.prompt,
                    slots=(
                        {"name": "time", "type": "time", "label": "What time?", "default": clock},
                        {
                            "name": "deliver", "type": "enum", "label": "Where to?", "default": "origin",
                            "options": ("origin", "telegram", "discord"), "strict": False,
                        },
                    ),
                )  # fmt: skip

    def on_reaction(self, react: Callable[[str, str], None]) -> None:
        """Calls `react(account, emoji)`. Hermes names no user, but a private chat's id is its user's."""

        def observe(
            platform: object = "", event_type: object = "", payload: object = None, **_: object
        ) -> None:
            if platform == "telegram" and event_type == "reaction" and isinstance(payload, Mapping):
                react(f"telegram:{payload['chat_id']}", "".join(payload["emojis"]))

        if self.is_modern:
            self.ctx.register_hook("gateway_platform_event", observe)


def _sender(platform: str, user: object, chat: object, thread: object) -> Sender:
    if not user or platform in _UNATTENDED:
        return Sender(Speaker(Role.OTHER))
    target = ":".join(str(part) for part in (platform, chat, thread) if part)
    return Sender(Speaker(Role.PERSON, f"{platform}:{user}"), target)


def _session(name: str) -> str:
    from gateway.session_context import get_session_env

    return str(get_session_env(f"HERMES_SESSION_{name}", "") or "")


def _config() -> Mapping[str, Any]:
    from hermes_cli import config

    return dict(getattr(config, "load_config_readonly", config.load_config)())


def _settings_in_config() -> dict[str, Any]:
    section: Any = _config()
    for key in ("plugins", "entries", NAME, "settings"):
        section = section.get(key) if isinstance(section, dict) else None
    return section if isinstance(section, dict) else {}


def _save_in_config(name: str, value: object) -> None:
    from hermes_cli import config

    if config.is_managed():
        raise PermissionError("it is managed")
    section = whole = config.read_raw_config()
    for key in ("plugins", "entries", NAME, "settings"):
        section[key] = section = section.get(key) or {}
    section[name] = value
    config.save_config(whole)


def _typed(tool: str, args: dict[str, Any]) -> dict[str, Any]:
    """Hermes turns "1780000000" into a number for the agent's calls, but not for a plugin's."""
    from tools.registry import registry

    schema = getattr(registry.get_entry(tool), "schema", None) or {}
    wanted = schema.get("parameters", {}).get("properties", {})
    return {
        key: int(value)
        if re.fullmatch("[0-9]{9,13}", str(value))
        and wanted.get(key, {}).get("type") in ("integer", "number")
        else value
        for key, value in args.items()
    }
