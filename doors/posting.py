"""Hands the owner's messages to the gateway, where it can put buttons under them."""

from __future__ import annotations

from dataclasses import replace

from ..core.errors import Unavailable
from ..core.parcels import Parcel, Route
from ..display import button_text
from ..flows.call import Call
from ..flows.messages import keypads, owner_buttons, post
from ..flows.money import statements
from ..flows.talk import confirmations, floor
from ..hermes import heartbeat, scheduler
from .app import App, log


def can_reach(app: App, chat: str | None) -> bool:
    return chat is not None and heartbeat.serves(app.host, chat)


def for_command(app: App, call: Call, chat: str | None, text: str) -> str:
    """What is left for Hermes to send."""
    return _post(app, call, chat, text, needs_buttons=True)


def for_job(app: App, call: Call, key: str, text: str) -> str:
    """Also with no buttons, since Hermes would put its header on the text."""
    return _post(app, call, scheduler.script_target(key) if text else None, text, needs_buttons=False)


def text_of(parcel: Parcel) -> str:
    return f"{parcel.text}\n\n{button_text.SENT_AGAIN}" if parcel.may_have_arrived else parcel.text


def note_arrived(call: Call, parcel: Parcel, message_id: str | None = None) -> None:
    """A question takes no answer, and a debt's hold does not run, while it is still in the post."""
    if parcel.route is not Route.OWNER:
        return
    statements.note_shown(call, parcel.text)
    waiting = call.ledger.confirmation()
    if waiting is not None and not waiting.armed:
        confirmations.show(replace(call, session=waiting.session), parcel.text)
    if floor.current(call).at in (parcel.due, call.now):
        floor.note_arrived(call, parcel.chat, message_id)


def take_overdue(call: Call) -> list[str]:
    """What the gateway could not send goes the way of any job's text."""
    parcels = post.take_overdue(call)
    for parcel in parcels:
        note_arrived(call, parcel)
    return [text_of(parcel) for parcel in parcels]


def _post(app: App, call: Call, chat: str | None, text: str, *, needs_buttons: bool) -> str:
    if chat is None or not can_reach(app, chat):
        return text
    try:
        rows, waiting = keypads.offered(call), call.ledger.confirmation()
        if waiting and waiting.put_at == call.now and confirmations.text(waiting) in text:
            rows += owner_buttons.confirmation_rows(waiting)
        if needs_buttons and not rows:
            return text
        post.to_owner(call, chat, text, rows)
    except Unavailable:
        log.exception("A message goes without its buttons")
        return text
    return ""
