"""`/planner`."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace

from ... import owner, questions, wording
from ...errors import Refused
from ...terms import MAX_TEXT
from ...typed import Typed
from . import cards, plans, pulse, times, views
from .items import HORIZONS, Card, Decision, FollowUp
from .plans import Desk

GOAL = "goal <life|year|quarter|week> <title> [--parent N]"
FOLLOWUP = "followup <goal> <when> <text>"
HELP = f"""\
/planner shows everything that is tracked.
`{GOAL}`
`{FOLLOWUP}`, with a time such as `in 2h` or `Friday 9:00`
`answer [reply]` show or answer the cards
`decision <id> keep|revise`
`done <id>` close a goal, follow-up or commitment
`why [message]` its cause, and the goals that it serves
`brief` today's facts
`pulse` send what is due now"""


def run(desk: Desk, typed: Typed) -> str | None:
    name, _, rest = " ".join(typed.rest.split()).partition(" ")
    if name.lower() == "help":
        return HELP
    if name.lower() not in _COMMANDS:
        raise Refused(f"There is no /planner {name[:40]}. /planner help lists the commands.")
    owner.require_reader(desk.call)
    questions.hear_command(desk.call)
    return _COMMANDS[name.lower()](desk, replace(typed, rest=rest))


def _text(words: list[str]) -> str:
    if not 0 < len(text := wording.one_line(" ".join(words))) <= MAX_TEXT:
        raise Refused(f"The text has to be from 1 to {MAX_TEXT} characters long.")
    return text


def _goal(desk: Desk, typed: Typed) -> None:
    # Phones turn two hyphens into a dash.
    rest, *parent = re.split(r" (?:--|\u2014|\u2013)parent[ =]?", typed.rest, maxsplit=1)
    first, *title = replace(typed, rest=rest).words(GOAL, 2, MAX_TEXT)
    horizon = next((each for each in HORIZONS if each == first.lower()), None)
    if horizon is None:
        raise Refused(f"'{first[:40]}' is not a horizon. Use life, year, quarter or week.")
    plans.add_goal(desk, horizon, _text(title), typed.id(parent[0]) if parent else None, typed.whole)


def _followup(desk: Desk, typed: Typed) -> None:
    goal, *words = typed.words(FOLLOWUP, 3, MAX_TEXT)
    sizes = range(min(4, len(words) - 1), 0, -1)
    size = next((n for n in sizes if times.read(desk.call, " ".join(words[:n]))), 1)
    # What is left of a time that was only partly read is not the text.
    while size < len(words) - 1 and times.may_be_part(words[size], words[size + 1]):
        size += 1
    due = times.parse(desk.call, " ".join(words[:size]))
    plans.add(
        desk,
        FollowUp(text=_text(words[size:]), goal=typed.id(goal), at=desk.call.now, quote=typed.whole, due=due),
    )


def _answer(desk: Desk, typed: Typed) -> str | None:
    reply = questions.Reply(typed.rest, is_explicit=True)
    if cards.find_answer(desk, reply):
        cards.take(desk, reply)
        return None
    shown = [cards.text(desk, card) for card in desk.store.open(Card)]
    unread = ["I could not read that as an answer, so I saved nothing."] * bool(shown and typed.rest)
    return wording.fit([*unread, *shown]) or "No card is open."


def _decision(desk: Desk, typed: Typed) -> None:
    id, outcome = typed.words("decision <id> keep|revise", 2, 2)
    if (status := {"keep": "kept", "revise": "revised"}.get(outcome.lower())) is None:
        raise Refused(f"'{outcome[:40]}' is neither keep nor revise.")
    plans.close(desk, typed.id(id), status, typed.whole, Decision)
    if status == "revised":
        desk.call.lines.append("Tell me the new choice, and I will keep it with its reason.")


def _done(desk: Desk, typed: Typed) -> None:
    id = typed.one_id("done <id>")
    if typed.rest.startswith("#"):
        raise Refused(
            f"#{id} is a promise: /promises done {id}. For the planner's [{id}]: /planner done {id}"
        )
    plans.close(desk, id, "done", typed.whole)


_COMMANDS: dict[str, Callable[[Desk, Typed], str | None]] = {
    "": lambda desk, _: wording.fit(views.status(desk)) or views.NOTHING,
    "goal": _goal,
    "followup": _followup,
    "answer": _answer,
    "decision": _decision,
    "done": _done,
    "why": lambda desk, typed: views.why(desk, next(map(typed.id, typed.words("why [message]", 0, 1)), None)),
    "brief": lambda desk, _: wording.fit(views.brief(desk)) or "Nothing is due today.",
    "pulse": lambda desk, _: pulse.beat(desk) or "Nothing is due now.",
}
