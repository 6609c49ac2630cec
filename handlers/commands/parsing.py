"""A command as it was typed: reading its arguments, and answering it whatever happens."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Generic, TypeVar

from ...core import messages
from ...core.messages import Message
from ...core.notices import Notice
from ...core.speakers import Role
from ...display import admin_text, command_refusals, refusals, wording
from ...errors import Refused, Unavailable
from ...flows import histories, proposals
from ...flows.answers import confirmations
from ...flows.context import Context
from ...flows.proposals import Outcome, Proposal
from ...hermes.chats import Sender
from ...language import names
from ...records import Action
from ...terms import Promise
from .. import deliver
from ..app import App, log


@dataclass(frozen=True)
class Command:
    app: App
    context: Context
    sender: Sender
    rest: str  # what follows the subcommand
    whole: str
    # Given if the model proposes the command. What it would ask, or save, is then put here as a question.
    proposed: list[Action] | None = None
    agreed: str | None = None  # the question about it that the owner has said yes to

    @property
    def name(self) -> str:
        return self.whole.split()[0]

    def words(self, usage: str, least: int, most: int) -> list[str]:
        if not least <= len(words := self.rest.split()) <= most:
            raise command_refusals.usage(self.name, usage)
        return words

    def choice(self, usage: str, default: str, *others: str) -> str:
        word = next(iter(self.words(usage, 0, 1)), default).lower()
        if word not in (default, *others):
            raise command_refusals.unknown_word(word, self.name, usage)
        return word

    def id(self, word: str) -> int:
        if not re.fullmatch("#?[0-9]{1,15}", word) or not int(word.lstrip("#")):
            raise command_refusals.not_an_id(word, self.name)
        return int(word.lstrip("#"))

    def one_id(self, usage: str) -> int:
        return self.id(self.words(usage, 1, 1)[0])

    def tell(self, notices: Sequence[Notice]) -> Message:
        return self.app.message(self.context, notices)

    def reply(self, outcome: Outcome) -> Message:
        return messages.joined([self.tell(outcome.notices), self.ask(outcome.to_confirm)])

    def carry_out(self, proposal: Proposal) -> Message:
        is_doubtful = (
            self.context.speaker.is_doubtful and (plan := proposal.plan(self.context)) and plan.is_about_money
        )
        if is_doubtful or self.proposed is not None:
            return self.reply(proposals.ask(self.context, proposal, self.whole))
        return self.tell(proposals.carry_out(self.context, proposal, self.whole))

    def ask(self, actions: Sequence[Action]) -> Message:
        if self.proposed is not None:
            self.proposed.extend(actions)
            return Message()
        return confirmations.put(self.context, actions) if actions else Message()


Handler = Callable[[Command], Message | str]


def respond(app: App, run: Handler, name: str, text: str, rest: str | None = None) -> str:
    """Hermes would show an exception as an unknown command. `rest` is the text after a subcommand."""
    try:
        sender = app.host.chats.command_sender()
        if sender.speaker.role is not Role.PERSON:
            raise refusals.unknown_sender()
        whole = wording.one_line(f"{name} {text}"[:500])
        command = Command(
            app, app.context(sender.speaker), sender, (text if rest is None else rest).strip(), whole
        )
        return deliver.send(app, command.context, sender.chat, messages.joined([run(command)]))
    except Unavailable as error:
        return f"⚠ {admin_text.nothing_saved(error)}"
    except Refused as error:
        return wording.defused(str(error))
    except Exception:
        log.exception("A command failed")
        return admin_text.broken()


def simple(app: App, command: str, run: Handler) -> Callable[[str], str]:
    """The handler of a companion's command."""
    return partial(respond, app, run, command)


T = TypeVar("T")

_ID = re.compile("#?[0-9]+")
_MOST_WORDS = 100


@dataclass(frozen=True)
class Usage(Generic[T]):
    """What follows the promise in a command."""

    text: str
    read: Callable[[Command, Sequence[str]], T]  # raises `Refused` for words that it cannot read
    least: int = 0
    most: int = 0


def is_all(command: Command) -> bool:
    return command.rest.lower().split()[:1] == ["all"]


def after_all(command: Command, usage: Usage[T]) -> T:
    return usage.read(command, command.words(usage.text, usage.least + 1, usage.most + 1)[1:])


def only(command: Command, usage: str) -> int:
    return find(command, " ".join(command.words(usage, 1, _MOST_WORDS)))


def with_rest(command: Command, usage: Usage[T]) -> tuple[int, T]:
    """A name may have any number of words, so each place to end it is tried."""
    faults = []
    for name, rest in _cuts(command.words(usage.text, usage.least + 1, _MOST_WORDS), usage):
        try:
            read = usage.read(command, rest)
        except Refused as error:
            if _ID.fullmatch(name) or _fitting(command, name):
                faults.append((0, error))
            continue
        try:
            return find(command, name), read
        except Refused as error:
            faults.append((1, error))
    if not faults:
        raise command_refusals.usage(command.name, usage.text)
    # A known promise with a bad argument says the most, and after that the shortest name.
    raise min(reversed(faults), key=lambda fault: fault[0])[1]


def find(command: Command, name: str) -> int:
    if _ID.fullmatch(name):
        return command.id(name)
    fitting = _fitting(command, name)
    first, _, rest = name.partition(" ")
    if not fitting and _ID.fullmatch(first):
        raise command_refusals.more_than_an_id(rest, command.name)
    if not fitting:
        raise command_refusals.none_fits(name, command.name)
    if len(fitting) > 1:
        raise command_refusals.several_fit(name, fitting)
    return fitting[0].id


def _cuts(words: Sequence[str], usage: Usage[T]) -> Iterator[tuple[str, Sequence[str]]]:
    """The longest name first, unless an id can stand there."""
    ends = range(len(words) - usage.least, max(0, len(words) - usage.most - 1), -1)
    for end in reversed(ends) if _ID.fullmatch(words[0]) else ends:
        yield " ".join(words[:end]), words[end:]


def _fitting(command: Command, name: str) -> list[Promise]:
    """One that has ended counts only if no listed one fits."""
    for promises in (histories.current(command.context), command.context.ledger.promises()):
        if places := names.fitting(name, [each.what for each in promises]):
            return [promises[at] for at in places]
    return []
