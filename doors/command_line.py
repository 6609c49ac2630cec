"""A command as it was typed: reading its arguments, and answering it whatever happens."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from ..core.errors import Refused, Unavailable, Unsure
from ..core.notices import Notice
from ..core.records import Action
from ..core.speakers import Role
from ..display import refusals, upkeep_text, wording
from ..flows import proposals
from ..flows.call import Call
from ..flows.money import statements
from ..flows.proposals import Proposal
from ..flows.talk import confirmations
from ..hermes.chats import Sender
from . import posting
from .app import App, log


@dataclass(frozen=True)
class Typed:
    app: App
    call: Call
    sender: Sender
    rest: str  # what follows the subcommand
    whole: str

    @property
    def command(self) -> str:
        return self.whole.split()[0]

    def words(self, usage: str, least: int, most: int) -> list[str]:
        if not least <= len(words := self.rest.split()) <= most:
            raise refusals.usage(self.command, usage)
        return words

    def choice(self, usage: str, default: str, *others: str) -> str:
        word = next(iter(self.words(usage, 0, 1)), default).lower()
        if word not in (default, *others):
            raise refusals.unknown_word(word, self.command, usage)
        return word

    def id(self, word: str) -> int:
        if not re.fullmatch("#?[0-9]{1,15}", word) or not int(word.lstrip("#")):
            raise refusals.not_an_id(word, self.command)
        return int(word.lstrip("#"))

    def one_id(self, usage: str) -> int:
        return self.id(self.words(usage, 1, 1)[0])

    def tell(self, notices: Sequence[Notice]) -> str:
        return wording.fit(self.app.tell(self.call, notices), upkeep_text.MORE_IN_LIST)

    def carry_out(self, proposal: Proposal) -> str:
        if self.call.speaker.is_doubtful and (plan := proposal.plan(self.call)) and plan.is_about_money:
            return self.tell(proposals.ask(self.call, proposal, self.whole))
        return self.tell(proposals.carry_out(self.call, proposal, self.whole))

    def ask(self, actions: Sequence[Action]) -> str:
        question = confirmations.put(self.call, actions)
        confirmations.show(self.call, question)
        return question


Handler = Callable[[Typed], str]


def respond(app: App, run: Handler, command: str, text: str, rest: str | None = None) -> str:
    """Hermes would show an exception as an unknown command. `rest` is the text after a subcommand."""
    try:
        sender = app.host.chats.command_sender()
        if sender.speaker.role is not Role.PERSON:
            raise refusals.unknown_sender()
        whole = wording.one_line(f"{command} {text}"[:500])
        typed = Typed(app, app.call(sender.speaker), sender, (text if rest is None else rest).strip(), whole)
        try:
            reply = run(typed)
        except Unsure as unsure:
            reply = typed.ask([unsure.action])
        reply = posting.for_command(app, typed.call, sender.chat, reply)
        with suppress(Unavailable):  # the hold then begins with a later statement
            statements.note_shown(typed.call, reply)
        return reply
    except Unavailable as error:
        return f"⚠ {upkeep_text.nothing_saved(error)}"
    except Refused as error:
        return wording.defused(str(error))
    except Exception:
        log.exception("A command failed")
        return upkeep_text.BROKEN


def simple(app: App, command: str, run: Handler) -> Callable[[str], str]:
    """The handler of a companion's command."""
    return partial(respond, app, run, command)
