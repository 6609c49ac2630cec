"""Messages of any chat, as the gateway hands them to a plugin."""

from contextlib import contextmanager
from types import SimpleNamespace

from support.world import OWNER


def source(platform="telegram", chat=OWNER, kind="dm", user=OWNER, **more):
    return SimpleNamespace(
        platform=SimpleNamespace(value=platform), chat_id=chat, chat_type=kind, user_id=user, **more
    )


@contextmanager
def session(where):
    from gateway.session_context import clear_session_vars, set_session_vars

    platform = where.platform.value
    tokens = set_session_vars(
        platform=platform,
        chat_id=where.chat_id,
        thread_id=getattr(where, "thread_id", ""),
        user_id=where.user_id,
        user_name=getattr(where, "user_name", ""),
        session_key=f"agent:main:{platform}:{where.chat_type}:{where.chat_id}",
    )
    try:
        yield
    finally:
        clear_session_vars(tokens)


def send(world, text, where=None, *calls, raw=None):
    """Returns the reply. Each call is a tool's name with its arguments."""
    where = where or source()
    event = SimpleNamespace(text=text, source=where, raw_message=raw)
    text = next((each["text"] for each in world.hook("pre_gateway_dispatch", event=event)), text)
    with session(where):
        if text.startswith("/"):
            return world.type(text)
        turn = world.say(text, session=where.chat_id, platform=where.platform.value, sender=where.user_id)
        for name, args in calls:
            turn.tool(name, **args)
        return turn.reply()
