"""Behind the gateway's own line to Telegram: the queue, the taps, and what invited people send."""

from __future__ import annotations

from dataclasses import replace

from .. import state
from ..core import buttons, messages
from ..core.buttons import Keyboard, Offer, TapResult
from ..core.messages import Message, Queued
from ..core.notices import Agreed, Notice
from ..core.speakers import Role, Speaker
from ..display import admin_text, button_text, invited_text, people_text
from ..errors import Refused, Unavailable
from ..flows import people
from ..flows.answers import confirmations, owner_buttons, taps
from ..flows.context import Context
from ..flows.invited import invitations, refereeing
from ..flows.outbox import held, keyboards, queue
from . import deliver
from .app import App, log

_ASKERS: taps.Askers = {
    buttons.CHECKIN: owner_buttons.CheckInButtons(),
    buttons.REMINDER: owner_buttons.ReminderButtons(),
    buttons.CONFIRMATION: owner_buttons.ConfirmationButtons(),
    buttons.INVITATION: invitations.InvitationButtons(),
    buttons.CLAIM: refereeing.ClaimButtons(),
    buttons.DISPUTE: refereeing.DisputeButtons(),
}


class ChatEvents:
    def __init__(self, app: App) -> None:
        self._app = app
        self._askers = {**app.button_askers, **_ASKERS}
        # Their accounts, as last read. It decides when the ledger cannot.
        self._invited: frozenset[str | None] = frozenset()

    # The queue

    def begin(self) -> Queued | None:
        """Asked every second, so it reads one value before it does any more."""
        if not state.QUEUE.get(self._app.ledger()):
            return None
        return queue.begin(self._own_context())

    def text_of(self, queued: Queued) -> str:
        return deliver.text_of(queued)

    def note_unsent(self, queued: Queued) -> None:
        queue.note_unsent(self._own_context(), queued)

    def note_refused(self, queued: Queued) -> None:
        """Telegram will not take it for that chat. It is tried again, as a block may be lifted."""
        context = self._own_context()
        with context.ledger.transaction():
            queue.note_unsent(context, replace(queued, was_refused=True))
            if not queued.was_refused and (person := people.in_chat(context, queued.chat)):
                held.put(context, Message(people_text.has_blocked(person)))

    def note_no_buttons(self) -> None:
        try:
            held.put_once(self._own_context(), Message(admin_text.no_buttons()))
        except Unavailable:
            log.exception("Messages go without buttons")

    def note_sent(self, queued: Queued, message_id: str) -> None:
        context = self._own_context()
        with context.ledger.transaction():
            queue.note_sent(context, queued, message_id)
            deliver.note_arrived_from_queue(context, queued, message_id)

    def keyboard(self, queued: Queued) -> Keyboard:
        context = self._own_context()
        offer = keyboards.get(context, queued.id)
        return [] if offer is None else taps.keyboard(context, self._askers, offer)

    def finish(self, queued: Queued) -> None:
        queue.finish(self._own_context(), queued)

    # What comes in

    def tap(self, speaker: Speaker, chat: str, data: str) -> TapResult:
        try:
            context = self._app.context(speaker)
            with context.ledger.transaction():
                result, agreed = self._tap(context, chat, data)
            if agreed and (
                reply := messages.joined([self._app.message(context, agreed), held.take(context)])
            ):
                queue.to_owner(context, chat, reply)
            return result
        except Unavailable:  # the error names the owner's files, and anyone may have tapped
            log.exception("A tap was not saved")
        except Refused as error:
            return TapResult(str(error), is_alert=True)
        except Exception:
            log.exception("A tap failed")
        return TapResult(button_text.failed(), is_alert=True)

    def open_link(self, speaker: Speaker, code: str, handle: str | None) -> str | None:
        """Returns why not, if it did not work."""
        try:
            invitations.open_link(self._app.context(speaker), code, handle)
        except Unavailable:
            log.exception("An invitation was not opened")
            return invited_text.failed()
        except Refused as error:
            return str(error)
        self._invited |= {speaker.account}
        return None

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

    def _tap(self, context: Context, chat: str, data: str) -> tuple[TapResult, list[Notice]]:
        """Also returns what is left to do outside the transaction."""
        if (press := keyboards.find(context, data)) is None:
            return TapResult(button_text.closed()), []
        if not taps.is_theirs(context, press.offer):
            return TapResult(button_text.not_yours()), []
        if not taps.is_open(context, self._askers, press.offer, press.at):
            return self._as_it_stands(context, press.offer, button_text.closed()), []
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
        return self._as_it_stands(context, offer, button_text.saved())._replace(news=told.text), agreed

    def _as_it_stands(self, context: Context, offer: Offer, toast: str) -> TapResult:
        """With the results of earlier taps too, since the gateway may have died before it showed them."""
        text = button_text.with_results(offer.text, offer.results) if offer.results else None
        return TapResult(toast, keyboard=taps.keyboard(context, self._askers, offer), text=text)

    def _own_context(self) -> Context:
        return self._app.context(Speaker(Role.JOB))
