"""Behind the gateway's own line to Telegram: the post, the taps, and what invited people send."""

from __future__ import annotations

from dataclasses import replace

from ..core import buttons
from ..core.buttons import Keyboard, TapResult
from ..core.errors import Refused, Unavailable
from ..core.parcels import Parcel
from ..core.speakers import Role, Speaker
from ..display import button_text, friend_text, people_text, upkeep_text
from ..flows.call import Call
from ..flows.friends import invitations, people, refereeing
from ..flows.messages import keypads, mailbox, owner_buttons, post, taps
from ..flows.messages.keypads import Keypad
from ..flows.money import statements
from ..flows.talk import confirmations
from ..ledger import PEOPLE, POST
from . import posting
from .app import App, log

_ASKERS: taps.Askers = {
    buttons.CHECKIN: owner_buttons.CheckInButtons(),
    buttons.REMINDER: owner_buttons.ReminderButtons(),
    buttons.CONFIRMATION: owner_buttons.ConfirmationButtons(),
    buttons.INVITATION: invitations.InvitationButtons(),
    buttons.CLAIM: refereeing.ClaimButtons(),
    buttons.DISPUTE: refereeing.DisputeButtons(),
}


class ChatDesk:
    def __init__(self, app: App) -> None:
        self._app = app
        self._askers = {**app.button_askers, **_ASKERS}
        # Their accounts, as last read. It decides when the ledger cannot.
        self._invited: frozenset[str | None] = frozenset()

    # The post

    def begin(self) -> Parcel | None:
        """Asked every second, so it reads one value before it does any more."""
        if not self._app.ledger().value(POST):
            return None
        return post.begin(self._own_call())

    def text_of(self, parcel: Parcel) -> str:
        return posting.text_of(parcel)

    def note_unsent(self, parcel: Parcel) -> None:
        post.note_unsent(self._own_call(), parcel)

    def note_refused(self, parcel: Parcel) -> None:
        """Telegram will not take it for that chat. It is tried again, as a block may be lifted."""
        call = self._own_call()
        with call.ledger.transaction():
            post.note_unsent(call, replace(parcel, was_refused=True))
            if not parcel.was_refused and (person := people.in_chat(call, parcel.chat)):
                mailbox.put(call, mailbox.Letter(people_text.has_blocked(person)))

    def note_no_buttons(self) -> None:
        try:
            mailbox.put_once(self._own_call(), mailbox.Letter(upkeep_text.NO_BUTTONS))
        except Unavailable:
            log.exception("Messages go without buttons")

    def note_sent(self, parcel: Parcel, message_id: str) -> None:
        call = self._own_call()
        with call.ledger.transaction():
            post.note_sent(call, parcel, message_id)
            posting.note_arrived(call, parcel, message_id)

    def keyboard(self, parcel: Parcel) -> Keyboard:
        call = self._own_call()
        keypad = keypads.get(call, parcel.id)
        return [] if keypad is None else taps.keyboard(call, self._askers, keypad)

    def finish(self, parcel: Parcel) -> None:
        post.finish(self._own_call(), parcel)

    # What comes in

    def tap(self, speaker: Speaker, chat: str, data: str) -> TapResult:
        try:
            call = self._app.call(speaker)
            with call.ledger.transaction():
                return self._tap(call, chat, data)
        except Unavailable:  # its words name files, and anyone may have tapped
            log.exception("A tap was not saved")
        except Refused as error:
            return TapResult(str(error), is_alert=True)
        except Exception:
            log.exception("A tap failed")
        return TapResult(button_text.FAILED, is_alert=True)

    def open_link(self, speaker: Speaker, code: str, handle: str | None) -> str | None:
        """Returns why not, if it did not work."""
        try:
            invitations.open_link(self._app.call(speaker), code, handle)
        except Unavailable:
            log.exception("An invitation was not opened")
            return friend_text.FAILED
        except Refused as error:
            return str(error)
        self._invited |= {speaker.account}
        return None

    def intercepts(self, speaker: Speaker, text: str) -> bool:
        """Whether this private message is from an invited person, and so must not reach Hermes."""
        try:
            if not self._app.ledger().value(PEOPLE):
                self._invited = frozenset()
                return False
            call = self._app.call(speaker)
            owners = call.ledger.presence().accounts
            self._invited = frozenset(p.chat for p in people.everyone(call) if not p.is_one_way) - owners
            # Naming an account as a one-way target must not cut it off from an agent that it may use.
            is_heard = speaker.account in self._invited or speaker.role is Role.OTHER
            if is_heard and (person := people.in_chat(call, speaker.account)):
                invitations.hear(call, person, text)
                return True
        except Exception:
            log.exception("An invited person's message was not heard")
        return speaker.account in self._invited

    def _tap(self, call: Call, chat: str, data: str) -> TapResult:
        if (press := keypads.find(call, data)) is None:
            return TapResult(button_text.CLOSED)
        if not taps.is_theirs(call, press.keypad):
            return TapResult(button_text.NOT_YOURS)
        if not taps.is_open(call, self._askers, press.keypad, press.at):
            return self._as_it_stands(call, press.keypad, button_text.CLOSED)
        lines = self._app.tell(call, taps.carry_out(call, self._askers, press))
        keypad = taps.note_results(call, press, lines)
        if keypad.person is None:
            statements.note_shown(call, "\n".join(lines))
            self._ask_what_waited(call, chat)
        return self._as_it_stands(call, keypad, button_text.SAVED)._replace(news="\n".join(lines))

    def _as_it_stands(self, call: Call, keypad: Keypad, toast: str) -> TapResult:
        """With the results of earlier taps too, since the gateway may have died before it showed them."""
        text = button_text.with_results(keypad.text, keypad.results) if keypad.results else None
        return TapResult(toast, keyboard=taps.keyboard(call, self._askers, keypad), text=text)

    def _ask_what_waited(self, call: Call, chat: str) -> None:
        waiting = call.ledger.confirmation()
        if waiting is not None and waiting.put_at == call.now:
            post.to_owner(call, chat, confirmations.text(waiting), owner_buttons.confirmation_rows(waiting))
        elif text := mailbox.send(call, []):
            post.to_owner(call, chat, text, keypads.offered(call))

    def _own_call(self) -> Call:
        return self._app.call(Speaker(Role.JOB))
