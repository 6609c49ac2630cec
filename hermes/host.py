"""What the plugin asks of Hermes: places, settings, time, tools and commands."""

from __future__ import annotations

import importlib
import json
import os
import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from datetime import tzinfo
from pathlib import Path
from typing import Any, TypeVar
from zoneinfo import ZoneInfo

from hermes_constants import get_hermes_home

from ..blueprints import Blueprint
from ..core import settings
from ..display import catalogue, host_text
from ..values import languages
from . import config
from .chats import Chats

NAME, TOOLSET = "accountability-partner", "accountability"

# These stay English: a job's script knows the failure by its first words, and says them without the plugin.
NOT_RUNNING = f"{NAME} is not running"
ISOLATED = (
    f"{NOT_RUNNING}, because under `plugins.isolation: host` it cannot tell who sent a command. "
    "Nothing is asked, saved or guarded. Run `hermes config set plugins.isolation in_process`, "
    "and restart Hermes."
)

T = TypeVar("T")

APP_SERVER = "codex_app_server"

_SETTINGS = ("plugins", "entries", NAME, "settings")


class Host:
    def __init__(self, ctx: Any, added: Iterable[settings.Setting] = ()) -> None:
        self.ctx = ctx
        self.known_settings = settings.CORE | {each.name: each for each in added}
        self.is_modern = hasattr(ctx, "get_config")
        self.has_prompt_section = hasattr(ctx, "register_system_prompt_section")
        self.is_isolated = os.environ.get("HERMES_PLUGIN_HOST_PROCESS") == "1"
        self.chats = Chats(has_contexts=self.is_modern)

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
            stored = {name: self.ctx.get_config(name, None) for name in self.known_settings}
        else:
            stored = config.section(*_SETTINGS)
        return settings.read(stored, self.known_settings.values())

    def save_setting(self, name: str, value: object) -> None:
        try:
            if self.is_modern:
                self.ctx.set_config(name, value)
            else:
                config.save(_SETTINGS, name, value)
        except (OSError, RuntimeError) as error:
            raise host_text.config_not_written(name, error) from error

    def language(self) -> str:
        """The owner's choice or else Hermes's, which is English if nobody has chosen."""
        if self.is_modern:
            stored = self.ctx.get_config("language", None)
        else:
            stored = config.section(*_SETTINGS).get("language")
        if chosen := languages.named(str(stored)):
            return chosen
        return languages.named(str(config.section("display").get("language"))) or languages.ENGLISH

    def scoped(self, handler: Callable[..., T]) -> Callable[..., T]:
        """Whatever Hermes calls goes through this, and so speaks the language of the call's profile."""
        return catalogue.scoped(self.language, handler)

    def named_zone(self) -> ZoneInfo | None:
        # Not hermes_time, which on 0.19 keeps the first profile's zone.
        names = [os.environ.get("HERMES_TIMEZONE"), config.section().get("timezone")]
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

    # What Hermes will do

    def version(self) -> str | None:
        import hermes_cli

        return str(getattr(hermes_cli, "__version__", "")) or None

    def runs_hooks(self) -> bool:
        """Under its app-server runtime Codex runs the whole turn, and Hermes calls no hook for a tool."""
        model = config.section("model")
        if str(model.get("openai_runtime")).strip().lower() != APP_SERVER:
            return True
        provider = str(model.get("provider")).removeprefix("custom:")
        return provider not in ("openai", "openai-codex", *config.section("providers"))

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
            handler=self.scoped(handler),
            description=schema["description"],
        )

    def add_hook(self, name: str, handler: Callable[..., Any]) -> None:
        self.ctx.register_hook(name, self.scoped(handler))

    def add_cli_command(
        self, name: str, about: str, add_arguments: Callable[..., None], run: Callable[..., None]
    ) -> None:
        self.ctx.register_cli_command(name, about, add_arguments, self.scoped(run))

    def add_command(self, name: str, run: Callable[[str], object], about: str, hint: str = "") -> Any:
        """Returns the handler that Hermes holds."""
        scoped = self.scoped(run)

        def handle(text: object = "", source: object = None, **_: object) -> object:
            if source is not None:
                self.chats.note_source(source)
            return scoped(str(text or ""))

        self.ctx.register_command(name, handle, about, hint)
        return handle

    def has_tool(self, name: str) -> bool:
        from tools.registry import registry

        return registry.get_entry(name) is not None

    def schema_of(self, tool: str) -> dict[str, Any]:
        """Empty if Hermes has no such tool right now."""
        from tools.registry import registry

        return dict(getattr(registry.get_entry(tool), "schema", None) or {})

    def only_reads(self, tool: str) -> bool | None:
        """An MCP tool's own hint. None if it gives none, or if this Hermes does not show it."""
        with suppress(ImportError, AttributeError):
            from tools import mcp_tool

            for server in tuple(mcp_tool._servers.values()):
                for each in server._tools:
                    if tool == re.sub(r"\W", "_", f"mcp__{server.name}__{each.name}") and each.annotations:
                        hints = each.annotations.model_dump(by_alias=True)
                        reads: bool | None = hints["readOnlyHint"]
                        return False if reads is None and hints["destructiveHint"] else reads
        return None

    def fetch(self, tool: str, args: dict[str, Any]) -> str:
        """Calls a tool past Hermes's hooks and approvals. A failure comes back as an error result."""
        try:
            if not self.has_tool(tool):  # a script job starts with no tools but the plugins'
                _discover(tool)
            result = self.ctx.dispatch_tool(tool, _typed(self.schema_of(tool), args))
            return result if isinstance(result, str) else json.dumps(result)
        except Exception as error:
            return json.dumps({"error": str(error) or type(error).__name__})

    # What not every Hermes has

    def running_job(self) -> str | None:
        """The id of the cron job whose agent is at work."""
        execution = getattr(self.ctx, "current_cron_execution", lambda: None)()
        return str(execution.job_id) if execution else None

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

        from hermes_cli import plugins

        if "gateway_platform_event" in getattr(plugins, "VALID_HOOKS", ["gateway_platform_event"]):
            self.ctx.register_hook("gateway_platform_event", observe)


def _discover(tool: str) -> None:
    if not tool.startswith("mcp_"):
        importlib.import_module("model_tools")
        return
    try:
        module = importlib.import_module("tools.mcp_tool_discovery")
    except ImportError:
        module = importlib.import_module("tools.mcp_tool")
    module.discover_mcp_tools()


def _typed(schema: dict[str, Any], args: dict[str, Any]) -> dict[str, Any]:
    """Hermes turns "1780000000" into a number for the agent's calls, but not for a plugin's."""
    wanted = schema.get("parameters", {}).get("properties", {})
    return {
        key: int(value)
        if re.fullmatch("[0-9]{9,13}", str(value))
        and wanted.get(key, {}).get("type") in ("integer", "number")
        else value
        for key, value in args.items()
    }
