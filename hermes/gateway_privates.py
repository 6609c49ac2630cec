"""Every private attribute of the gateway that buttons need. Where one is missing, messages stay plain text.

Hermes 0.22 hands a plugin its Telegram connection. On 0.19 it has to be fetched.
"""

from __future__ import annotations

import sys
import threading
import time
from collections.abc import Callable
from typing import Any

Connect = Callable[[Any, Any], None]  # takes python-telegram-bot's application, and Hermes's adapter

_LOOK_EVERY = 0.5  # seconds


def runner() -> Any:
    """The gateway, if this process is running one."""
    reference = getattr(sys.modules.get("gateway.run"), "_gateway_runner_ref", None)
    return reference() if reference else None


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


def _watch(connect: Connect) -> None:
    connected = None
    while True:
        time.sleep(_LOOK_EVERY)
        gateway = runner()
        adapters = dict(getattr(gateway, "adapters", {}))
        adapter = next((each for platform, each in adapters.items() if platform.value == "telegram"), None)
        application, loop = getattr(adapter, "_app", None), getattr(gateway, "_gateway_loop", None)
        if application is not None and application is not connected and loop and loop.is_running():
            connected = application
            loop.call_soon_threadsafe(connect, application, adapter)
