"""What the plugin adds to a turn's reply, and what follows once that has really been sent."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

from ..core.errors import Refused
from ..core.speakers import Role
from ..display import button_text, debt_text, upkeep_text, wording
from ..flows.call import Call
from ..flows.messages import mailbox, owner_buttons, post
from ..flows.messages.mailbox import Letter
from ..flows.money import statements
from ..flows.talk import confirmations
from ..hermes import scheduler
from . import posting
from .app import App, log
from .turns import Turn

# So that the reply arrives first.
_AFTER_REPLY = timedelta(seconds=2)


def compose(app: App, turn: Turn, draft: str) -> str | None:
    """None leaves the model's draft as it is."""
    is_job = turn.speaker.role is Role.JOB
    _add_statements(app, turn)
    turn.letters = {
        kind: replace(each, text=_with_latest_debts(turn, each.text)) for kind, each in turn.letters.items()
    }
    turn.sent = _letters(app, turn)
    draft = _with_latest_debts(turn, draft)
    lines = list(turn.lines.values()) if turn.is_news or not is_job else []
    lines = [line for line in lines if not any(line in letter.text for letter in turn.sent)]
    notes = wording.fit(lines, upkeep_text.MORE_IN_LIST, most=wording.CHAT_LENGTH // 2)
    failures = [f"⚠ {text}" for text in dict.fromkeys(turn.failures.values())]
    texts = [letter.text for letter in turn.sent]
    blocks = [each for each in ("\n".join(filter(None, [notes, *failures])), *texts, turn.question) if each]
    with_buttons = [*(letter.text for letter in turn.sent if letter.rows), *filter(None, [turn.question])]
    if is_job and (turn.letters or turn.is_gate):
        return _for_job(app, turn, "\n\n".join(blocks)) or wording.SILENT
    if not blocks:
        return None
    for block in blocks:  # a model that has repeated them would make them show twice
        draft = draft.replace(block, "")
    if with_buttons and not is_job and posting.can_reach(app, chat := app.host.chats.turn_chat()):
        turn.posts_to = chat  # a reply can carry no buttons
        blocks = [each for each in blocks if each not in with_buttons]
    app.host.show_if_streamed(turn.platform, "\n\n".join(blocks))
    return (
        "\n\n".join(filter(None, [draft.replace(wording.SILENT, "").strip(), *blocks]))
        or button_text.QUESTION_FOLLOWS
    )


def note_sent(app: App, turn: Turn, reply: str) -> None:
    """Only one plugin gets to replace a reply. If it was another, no question of ours was shown."""
    if not (turn.sent or turn.question or debt_text.may_hold_statement(reply)):
        return
    try:
        call = app.call_in(turn)
        with call.ledger.transaction():
            if turn.speaker.role is not Role.JOB or scheduler.agent_target(app.host, turn.session) != "local":
                statements.note_shown(call, reply)
            for letter in turn.sent:
                _note_letter(call, turn, letter, reply)
            if turn.question:
                _note_question(call, turn, turn.question, reply)
    except Refused:  # the answer will meet the same fault, and is then told of it
        log.exception("A question was not noted as shown")


def _for_job(app: App, turn: Turn, text: str) -> str:
    """What is left for Hermes to send, under its header and with no buttons."""
    chat = scheduler.agent_target(app.host, turn.session) if text else None
    if chat is None or not posting.can_reach(app, chat):
        return text
    try:
        call = app.call_in(turn)
        with call.ledger.transaction():
            post.to_owner(call, chat, text, [row for letter in turn.sent for row in letter.rows])
            for letter in turn.sent:
                mailbox.note_shown(call, letter)
    except Refused:
        log.exception("A message goes without its buttons")
        return text
    return ""


def _note_letter(call: Call, turn: Turn, letter: Letter, reply: str) -> None:
    if turn.posts_to and letter.rows:
        post.to_owner(call, turn.posts_to, letter.text, letter.rows, _AFTER_REPLY)
    elif letter.text not in reply:
        return
    mailbox.note_shown(call, letter)


def _note_question(call: Call, turn: Turn, question: str, reply: str) -> None:
    waiting = call.ledger.confirmation()
    if question in reply:
        confirmations.show(call, question)
    elif turn.posts_to and waiting and confirmations.text(waiting) == question:
        post.to_owner(call, turn.posts_to, question, owner_buttons.confirmation_rows(waiting), _AFTER_REPLY)


def _add_statements(app: App, turn: Turn) -> None:
    """No job may be running that could send them."""
    with suppress(Refused):
        if turn.is_owner and app.ledger().debts():
            call = app.call_in(turn)
            app.tell(
                call, [each for each in statements.waiting(call) if each.subject not in turn.lines], turn
            )


def _with_latest_debts(turn: Turn, text: str) -> str:
    """A report may have been written before this turn paid one of its debts."""
    for line in turn.lines.values() if turn.is_news else ():
        text = debt_text.brought_up_to_date(text, line)
    return text


def _letters(app: App, turn: Turn) -> list[Letter]:
    own = [letter for letter in turn.letters.values() if letter.text]
    if not (own or turn.is_owner):
        return []
    is_asking_about_money = any(action.is_about_money for action in turn.unsure)
    with suppress(Refused):
        return mailbox.sort(app.call_in(turn), own, hold_questions=is_asking_about_money)
    return own
