"""The fixed words of the tab's script, by the names that it asks for. What has a slot comes with its page."""

from __future__ import annotations

from .catalogue import _, pgettext


def by_name() -> dict[str, str]:
    return _frame() | _trouble() | _first_steps() | _today() | _saving() | _legend() | _other_pages()


def _frame() -> dict[str, str]:
    return {
        "promises": pgettext("heading", "Promises"),
        "today": pgettext("heading", "Today"),
        "money": pgettext("heading", "Money"),
        "goals": pgettext("heading", "Goals"),
        "loading": _("Loading…"),
        "show_more": pgettext("button", "Show more"),
        "close": pgettext("button", "Close"),
    }


def _trouble() -> dict[str, str]:
    return {
        "cannot_show": _("Your promises cannot be shown"),
        "out_of_date": _("This may be out of date."),
        "settings": pgettext("heading", "Settings"),
        "unreachable": _("The dashboard does not answer. Check that `hermes dashboard` is still running."),
        "session_ended": _("This dashboard session has ended. Reload the page."),
        "not_running": _(
            "The plugin is not running in this dashboard. Restart `hermes dashboard`, and if that does not "
            "help, see Hermes's log."
        ),
        "unreadable": _("That could not be read, so nothing changed."),
        "not_saved": _("Not saved."),
        "perhaps_saved": _(
            "The dashboard did not reply, so this may or may not be saved. "
            "Look at the day before you try again."
        ),
    }


def _first_steps() -> dict[str, str]:
    return {
        "no_promises": pgettext("heading", "No promises yet"),
        "no_open_promises": pgettext("heading", "No open promises"),
        "step_tell": _("Tell Hermes in any chat, in your own words:"),
        "example_daily": _("I'll stretch every day"),
        "example_amount": _("I'll run 15 km a week"),
        "example_stake": _("Gym three times a week, or I send $20 to GiveDirectly"),
        "step_setup": _("Type `/promises setup` there, to be asked each night."),
        "step_return": _("Come back here for your calendars and graphs."),
        "import_hint": _("Coming from another tracker? Send its export with the caption `/promises import`."),
    }


def _today() -> dict[str, str]:
    return {
        "at_risk": pgettext("heading", "At risk"),
        "open_debts": pgettext("heading", "Open debts"),
        "from_yesterday": pgettext("heading", "Still open from yesterday"),
        "not_due": pgettext("heading", "Not due today"),
        "finished": pgettext("heading", "Finished and dropped"),
        "last_days": _("The last seven days"),
        # Translators: a habit's score, up to 100. The number follows it.
        "strength_is": pgettext("label", "strength"),
    }


def _saving() -> dict[str, str]:
    return {
        "amount_hint": pgettext("in an empty box", "amount"),
        "save": pgettext("button", "Save"),
        # Translators: replaces the day's amount.
        "set": pgettext("button", "Set"),
        # Translators: adds to the day's amount.
        "add": pgettext("button", "Add"),
        "note": pgettext("label", "Note"),
        "note_hint": pgettext("in an empty box", "A note, if you like"),
        "save_note": pgettext("button", "Save note"),
        "clear": pgettext("button", "Clear answer"),
        "saving": _("Saving…"),
        "undo": pgettext("button", "Undo"),
        "save_this": pgettext("heading", "Save this?"),
        "cancel": pgettext("button", "Cancel"),
        "agree": pgettext("button", "Yes, save it"),
    }


def _legend() -> dict[str, str]:
    return {
        "legend": pgettext("label", "Legend"),
        "kept": pgettext("legend", "Kept"),
        "proven": pgettext("legend", "Proven"),
        "begun": pgettext("legend", "Begun"),
        "missed": pgettext("legend", "Missed"),
        "disputed": pgettext("legend", "Disputed"),
        "lost": pgettext("legend", "In a lost period"),
        "rest": pgettext("legend", "Rest"),
        # Translators: a day off.
        "off": pgettext("legend", "Off"),
        "unanswered": pgettext("legend", "No answer"),
        # Translators: a day that can still be answered.
        "open": pgettext("legend", "Open"),
        "has_note": pgettext("legend", "Has a note"),
    }


def _other_pages() -> dict[str, str]:
    return {
        "calendar": pgettext("label", "Calendar"),
        # Translators: shows the year before.
        "earlier": pgettext("button", "Earlier"),
        "later": pgettext("button, of years", "Later"),
        "choose_a_day": _("Choose a day to correct it."),
        "is_at_risk": _("At risk."),
        "strength": pgettext("heading", "Strength"),
        "by_weekday": pgettext("heading", "Done by weekday"),
        "log": pgettext("heading", "Log"),
        "closed_debts": pgettext("heading", "Closed debts"),
        "no_debts": pgettext("heading", "No debts"),
        "about_debts": _("A debt arises when you miss a promise that has a stake."),
        "your_goals": pgettext("heading", "Your goals"),
        "no_goals": pgettext("heading", "No goals yet"),
        "first_goal": _(
            "Tell Hermes of a goal, or type `/planner goal year {goal}` in the chat.",
            goal=_("Run a half marathon"),
        ),
    }
