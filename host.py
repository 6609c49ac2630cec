"""Everything that is imported from Hermes, and every difference between 0.19 and 0.22."""

from __future__ import annotations

import importlib
import json
import os
import re
import sys
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass
from datetime import tzinfo
from functools import cached_property
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from hermes_constants import get_hermes_home

from . import settings, wrapping
from .blueprints import Blueprint
from .errors import Refused
from .speakers import Role, Speaker

NAME, TOOLSET = "accountability-partner", "accountability"

_LOCAL = frozenset({"cli", "tui", "desktop", "acp"})
_UNATTENDED = frozenset(
    {"", "subagent", "webhook", "msgraph_webhook", "api_server", "curator", "homeassistant"}
)


@dataclass(frozen=True)
class Sender:
    """Who typed a command, and where. `chat` is a cron delivery target, or None in a terminal."""

    speaker: Speaker
    chat: str | None = None
    attachments: tuple[str, ...] = ()


@dataclass(frozen=True)
class Inbound:
    """A chat message, seen before the gateway has authorised it."""

    sender: Sender
    text: str
    quoted: str | None


class Host:
    def __init__(self, ctx: Any) -> None:
        self.ctx = ctx
        self.is_modern = hasattr(ctx, "get_config")
        self.has_prompt_section = hasattr(ctx, "register_system_prompt_section")
        # 0.19 tells a command nothing of its sender, but runs it in the dispatch hook's context.
        self._sender: ContextVar[Sender | None] = ContextVar("sender", default=None)
        self._saw_gateway = False

    # Places, settings and time

    def home(self) -> Path:
        home: Path = get_hermes_home()  # each time, because it follows the profile
        return home

    def data_folder(self) -> Path:
        return self.home() / "plugin-data" / NAME

    def outbox(self) -> Path:
        return self.home() / "cache" / NAME

    def settings(self) -> settings.Settings:
        if self.is_modern:
            return settings.read({name: self.ctx.get_config(name, None) for name in settings.NAMES})
        stored: Any = _config()
        for key in ("plugins", "entries", NAME, "settings"):
            stored = stored.get(key) if isinstance(stored, dict) else None
        return settings.read(stored if isinstance(stored, dict) else {})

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
        for name in (os.environ.get("HERMES_TIMEZONE"), _config().get("timezone")):
            with suppress(ValueError, KeyError, OSError):
                return ZoneInfo(str(name or "").strip())
        return None

    def zone(self) -> tzinfo:
        if (named := self.named_zone()) is not None:
            return named
        from dateutil import tz

        return tz.tzlocal()

    # Who is speaking

    def speaker(self, platform: str, sender_id: str, message: wrapping.Message, history: object) -> Speaker:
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
        sender = _sender(platform, source.user_id, source.chat_id, getattr(source, "thread_id", None), files)
        self._sender.set(sender)
        quoted = getattr(event, "reply_to_text", None) or None
        return Inbound(sender, event.text or "", quoted)

    def command_sender(self) -> Sender:
        if self.is_modern and _session("PLATFORM") not in {"", *_LOCAL}:
            return _sender(
                _session("PLATFORM"), _session("USER_ID"), _session("CHAT_ID"), _session("THREAD_ID")
            )
        if (sender := self._sender.get()) is not None:
            self._sender.set(None)
            return sender
        return Sender(Speaker(Role.OTHER if self.is_gateway or self._is_agents_child else Role.PERSON))

    @property
    def is_gateway(self) -> bool:
        runner = getattr(sys.modules.get("gateway.run"), "_gateway_runner_ref", None)
        return self._saw_gateway or (runner is not None and runner() is not None)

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

    def has_background_work(self) -> bool:
        processes = getattr(sys.modules.get("tools.process_registry"), "process_registry", None)
        delegations = sys.modules.get("tools.async_delegation")
        return bool(
            (processes and processes.has_any_active()) or (delegations and delegations.active_count())
        )

    # Cron. The cron tool is unknown to commands on 0.19, and these calls work on both versions.

    def jobs(self) -> list[dict[str, Any]]:
        return list(_cron().list_jobs(include_disabled=True))

    def create_job(self, *, name: str, schedule: str, script: str, prompt: str, deliver: str) -> None:
        _cron().create_job(prompt, schedule, name=name, deliver=deliver, script=script, no_agent=not prompt)

    def remove_job(self, id: str) -> None:
        _cron().remove_job(id)

    def is_cron_ticking(self) -> bool:
        age = getattr(_cron(), "get_ticker_heartbeat_age", lambda: 0)()
        return self.is_gateway or (age is not None and age < 300)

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
            if (
                str(getattr(platform, "value", platform)) == "telegram"
                and "reaction" in str(event_type)
                and isinstance(payload, Mapping)
            ):
                emojis = payload.get("emojis") or payload.get("emoji") or ""
                react(f"telegram:{payload.get('chat_id')}", "".join(emojis))

        if self.is_modern:
            self.ctx.register_hook("gateway_platform_event", observe)


def _sender(platform: str, user: object, chat: object, thread: object, files: tuple[str, ...] = ()) -> Sender:
    if not user or platform in _UNATTENDED:
        return Sender(Speaker(Role.OTHER))
    target = ":".join(str(part) for part in (platform, chat, thread) if part)
    return Sender(Speaker(Role.PERSON, f"{platform}:{user}"), target, files)


def _session(name: str) -> str:
    from gateway.session_context import get_session_env

    return str(get_session_env(f"HERMES_SESSION_{name}", "") or "")


def _config() -> Mapping[str, Any]:
    from hermes_cli import config

    return dict(getattr(config, "load_config_readonly", config.load_config)())


def _save_in_config(name: str, value: object) -> None:
    from hermes_cli import config

    if config.is_managed():
        raise PermissionError("it is managed")
    section = whole = config.read_raw_config()
    for key in ("plugins", "entries", NAME, "settings"):
        section[key] = section = section.get(key) or {}
    section[name] = value
    config.save_config(whole)


def _cron() -> Any:
    return importlib.import_module("cron.jobs")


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
