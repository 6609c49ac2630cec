"""Behind the gateway's own line to Telegram: the queue, the taps, and what invited people send."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from .. import state
from ..core import buttons, messages
from ..core.buttons import Keyboard, Offer, TapResult
from ..core.messages import Message, Queued, Route
from ..core.notices import Agreed, Notice
from ..core.speakers import Role, Speaker
from ..display import admin_text, button_text, catalogue, invited_text, people_text
from ..errors import Refused, Unavailable
from ..flows import owner, people
from ..flows.answers import confirmations, owner_buttons, taps
from ..flows.context import Context
from ..flows.invited import invitations, refereeing
from ..flows.outbox import held, keyboards, queue
from . import deliver
from .app import App, log

P = ParamSpec("P")
T = TypeVar("T")

_ASKERS: taps.Askers = {
    buttons.CHECKIN: owner_buttons.CheckInButtons(),
    buttons.REMINDER: owner_buttons.ReminderButtons(),
    buttons.CONFIRMATION: owner_buttons.ConfirmationButtons(),
    buttons.INVITATION: invitations.InvitationButtons(),
    buttons.CLAIM: refereeing.ClaimButtons(),
    buttons.DISPUTE: refereeing.DisputeButtons(),
}


def _entry(method: Callable[Concatenate[ChatEvents, P], T]) -> Callable[Concatenate[ChatEvents, P], T]:
    """Telegram's line calls these past Hermes's hooks, so nothing has set the owner's language yet."""

    @wraps(method)
    def scoped(desk: ChatEvents, /, *args: P.args, **kwargs: P.kwargs) -> T:
        return desk._app.host.scoped(method)(desk, *args, **kwargs)

    return scoped


class ChatEvents:
    def __init__(self, app: App) -> None:
        self._app = app
        self._askers = {**app.button_askers, **_ASKERS}
        # Their accounts, as last read. It decides when the ledger cannot.
        self._invited: frozenset[str | None] = frozenset()

    # The queue

    @_entry
    def begin(self) -> Queued | None:
        """Asked every second, so it reads one value before it does any more."""
        if not state.QUEUE.get(self._app.ledger()):
            return None
        return queue.begin(self._own_context())

    @_entry
    def text_of(self, queued: Queued) -> str:
        if queued.route is Route.OWNER or not queued.may_have_arrived:
            return deliver.text_of(queued)
        if (person := people.in_chat(self._own_context(), queued.chat)) is None:
            return queued.text  # a goodbye, and their language was erased with them
        with invited_text.speaking(person.language):
            return deliver.text_of(queued)

    @_entry
    def note_unsent(self, queued: Queued) -> None:
        queue.note_unsent(self._own_context(), queued)

    @_entry
    def note_refused(self, queued: Queued) -> None:
        """Telegram will not take it for that chat. It is tried again, as a block may be lifted."""
        context = self._own_context()
        with context.ledger.transaction():
            queue.note_unsent(context, replace(queued, was_refused=True))
            if not queued.was_refused and (person := people.in_chat(context, queued.chat)):
                held.put(context, Message(people_text.has_blocked(person)))

    @_entry
    def note_no_buttons(self) -> None:
        try:
            held.put_once(self._own_context(), Message(admin_text.no_buttons()))
        except Unavailable:
            log.exception("Messages go without buttons")

    @_entry
    def note_sent(self, queued: Queued, message_id: str) -> None:
        context = self._own_context()
        with context.ledger.transaction():
            queue.note_sent(context, queued, message_id)
            deliver.note_arrived_from_queue(context, queued, message_id)

    @_entry
    def keyboard(self, queued: Queued) -> Keyboard:
        context = self._own_context()
        offer = keyboards.get(context, queued.id)
        return [] if offer is None else taps.keyboard(context, self._askers, offer)

    @_entry
    def finish(self, queued: Queued) -> None:
        queue.finish(self._own_context(), queued)

    # What comes in

    @_entry
    def tap(self, speaker: Speaker, chat: str, data: str, app_language: str | None = None) -> TapResult:
        language = _likely_language(speaker, app_language)
        try:
            context = self._app.context(speaker)
            language = _language_of_speaker(context, app_language)  # first, as the tap may erase them
            with context.ledger.transaction():
                result, agreed = self._tap(context, chat, data, language)
            if agreed and (
                reply := messages.joined([self._app.message(context, agreed), held.take(context)])
            ):
                queue.to_owner(context, chat, reply)
            return result
        except Unavailable:  # the error names the owner's files, and anyone may have tapped
            log.exception("A tap was not saved")
        except Refused as error:
            if language in (None, catalogue.language()):  # it was worded for the owner
                return TapResult(str(error), is_alert=True)
        except Exception:
            log.exception("A tap failed")
        return TapResult(_worded(button_text.failed, language), is_alert=True)

    @_entry
    def open_link(
        self, speaker: Speaker, code: str, handle: str | None, app_language: str | None = None
    ) -> str | None:
        """Returns why not, if it did not work."""
        try:
            context = self._app.context(speaker)
            with invited_text.speaking(_language_of_speaker(context, app_language)):
                invitations.open_link(context, code, handle, app_language)
        except Unavailable:
            log.exception("An invitation was not opened")
            return _worded(invited_text.failed, _likely_language(speaker, app_language))
        except Refused as error:
            return str(error)
        self._invited |= {speaker.account}
        return None

    @_entry
    def intercepts(self, speaker: Speaker, text: str) -> bool:
        """Whether this private message is from an invited person, and so must not reach Hermes."""
        try:
            if not state.PEOPLE.get(self._app.ledger()):
                self._invited = frozenset()
                return False
            context = self._app.context(speaker)
            owners = context.ledger.presence().accounts
            self._invited = frozenset(p.chat for p in people.everyone(context) if not p.is_one_way) - owners
            # Naming an account as a one-way target must not cut it off from an agent that it may use.
            is_heard = speaker.account in self._invited or speaker.role is Role.OTHER
            if is_heard and (person := people.in_chat(context, speaker.account)):
                invitations.hear(context, person, text)
                return True
        except Exception:
            log.exception("An invited person's message was not heard")
        return speaker.account in self._invited

    def _tap(
        self, context: Context, chat: str, data: str, language: str | None
    ) -> tuple[TapResult, list[Notice]]:
        """Also returns what is left to do outside the transaction. `language` is for the toast."""
        if (press := keyboards.find(context, data)) is None:
            return TapResult(_worded(button_text.closed, language)), []
        if not taps.is_theirs(context, press.offer):
            return TapResult(_worded(button_text.not_yours, language)), []
        if not taps.is_open(context, self._askers, press.offer, press.at):
            return self._as_it_stands(context, press.offer, _worded(button_text.closed, language)), []
        outcome = taps.carry_out(context, self._askers, press)
        agreed: list[Notice] = [each for each in outcome.notices if isinstance(each, Agreed)]
        told = self._app.message(context, [each for each in outcome.notices if each not in agreed])
        lines = told.text.splitlines() or [button_text.question_follows() for _ in agreed]
        offer = taps.note_results(context, press, lines)
        if offer.person is None:
            deliver.note_arrived(context, told)  # in the tapped message itself
            following = (
                confirmations.put(context, outcome.to_confirm) if outcome.to_confirm else held.take(context)
            )
            if following:
                queue.to_owner(context, chat, following)
        toast = _worded(button_text.saved, language)
        return self._as_it_stands(context, offer, toast)._replace(news=told.text), agreed

    def _as_it_stands(self, context: Context, offer: Offer, toast: str) -> TapResult:
        """With the results of earlier taps too, since the gateway may have died before it showed them."""
        text = button_text.with_results(offer.text, offer.results) if offer.results else None
        return TapResult(toast, keyboard=taps.keyboard(context, self._askers, offer), text=text)

    def _own_context(self) -> Context:
        return self._app.context(Speaker(Role.JOB))


def _language_of_speaker(context: Context, app_language: str | None) -> str | None:
    """None for the owner's."""
    if owner.is_owner(context.speaker, context.ledger.presence()):
        return None
    person = people.in_chat(context, context.speaker.account)
    return app_language if person is None else person.language


def _likely_language(speaker: Speaker, app_language: str | None) -> str | None:
    """For when the ledger cannot be read. Hermes lets the owner in, and no invited person."""
    return app_language if speaker.role is Role.OTHER else None


def _worded(message: Callable[[], str], language: str | None) -> str:
    with invited_text.speaking(language):
        return message()
