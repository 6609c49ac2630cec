"""Every private attribute of the gateway that the plugin uses. Without them, messages have no buttons.

Hermes 0.22 hands a plugin its Telegram connection. On 0.19 it has to be fetched.
"""

from __future__ import annotations

import os
import sys
import threading
import time
from collections.abc import Callable
from typing import Any

Connect = Callable[[Any, Any], None]  # takes python-telegram-bot's application, and Hermes's adapter

_LOOK_EVERY = 0.5  # seconds


def runner() -> Any:
    """The gateway, if this process is running one."""
    module = sys.modules.get("gateway.run") or sys.modules.get("hermes_agent.gateway.run")
    reference = getattr(module, "_gateway_runner_ref", None)
    return reference() if reference else None


def matrix_user() -> str:
    """The bot's own address."""
    return str(getattr(_adapter("matrix"), "_user_id", None) or os.getenv("MATRIX_USER_ID", ""))


def on_connect(ctx: Any, connect: Connect) -> None:
    """Calls it on the gateway's loop, for each new connection to Telegram."""
    if register := getattr(ctx, "register_platform_handler", None):
        register("telegram", connect)
    elif "gateway" in sys.argv:
        # No hook of a plugin runs before the first message, and a tap may come sooner.
        threading.Thread(target=_watch, args=(connect,), name="promises-telegram", daemon=True).start()


def is_usable(adapter: Any) -> bool:
    return hasattr(adapter, "_app") and hasattr(adapter, "_is_callback_user_authorized")


def is_current(adapter: Any, application: Any) -> bool:
    """A reconnect replaces the application."""
    return adapter._app is application


def lets_in(adapter: Any, user: str, chat: str, chat_type: str) -> bool:
    """Whether Hermes would let this user talk to the agent."""
    return bool(adapter._is_callback_user_authorized(user, chat_id=chat, chat_type=chat_type))


def _adapter(name: str) -> Any:
    adapters = dict(getattr(runner(), "adapters", {}))
    return next((each for platform, each in adapters.items() if platform.value == name), None)


def _watch(connect: Connect) -> None:
    connected = None
    while True:
        time.sleep(_LOOK_EVERY)
        adapter = _adapter("telegram")
        application, loop = getattr(adapter, "_app", None), getattr(runner(), "_gateway_loop", None)
        if application is not None and application is not connected and loop and loop.is_running():
            connected = application
            loop.call_soon_threadsafe(connect, application, adapter)
