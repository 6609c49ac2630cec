"""The planner's lists, its brief and its help, in words."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence

from ...core.planner.items import Commitment, Goal, Timed
from ...core.planner.notices import Shown
from ...core.planner.views import Agenda, Branch, Brief, Pressing, Tracked, Why
from ...core.views import Standing
from ...terms import Promise
from .. import debt_text, list_text, terms_text, wording
from ..wording import RenderContext
from . import item_text
from .item_text import describe

GOAL = "goal <life|year|quarter|week> <title> [--why <reason>] [--follow-up <when>] [--parent <id>]"
FOLLOWUP = "followup [goal] <when> <text>"
ATTACH = "attach <goal> <promise>"
DECISION = "decision <id> keep|revise [<new choice> [because <reason>]]"
HELP = f"""\
/planner shows everything that is tracked.
`{GOAL}`
`{FOLLOWUP}`, with a time such as `tonight` or `Friday 3pm`
`{ATTACH}`
`done <id>`, `drop <id>`, `move <id> <when>`
`pause <goal>`, `resume <goal>`, `move <goal> under <goal>`
`{DECISION}`
`answer [reply]` show or answer the cards
`why [message]` its cause, and the goals that it serves
`brief` today's facts
`pulse` send what is due now"""

NOTHING = "Nothing is tracked yet. Start with a goal: `/planner goal week Finish the draft`"
NOTHING_TODAY = "Nothing is due today."
NOTHING_NOW = "Nothing is due now."
NO_CARD = "No card is open."
NOT_READ = "I could not read that as an answer, so I saved nothing."
MORE = "`hermes planner` lists them all."
BRIEF_SENT, BRIEF_CAUSE = "The morning brief.", "It is sent at brief_at, on a day that has something in it."


def tracked(view: Tracked, render: RenderContext) -> list[str]:
    sections = {
        "Goals": list(tree(view.tree, render)),
        "Follow-ups": _listed(view.follow_ups, render),
        "Waiting on others": _listed(view.owed_to_owner, render),
        "You owe (scored promises)": [
            wording.numbered(each.id, _label(each, render)) for each in view.owed_by_owner
        ],
        "Decisions": _listed(view.decisions, render),
        "Cards": cards(view.cards, render),
    }
    return _spaced([title, *lines] for title, lines in sections.items() if lines) or [NOTHING]


def tree(branches: Sequence[Branch], render: RenderContext, indent: str = "") -> Iterator[str]:
    for branch in branches:
        yield f"{indent}[{branch.goal.id}] {_goal(branch, render)}"
        for each in branch.promises:
            promise, score = each.promise, list_text.so_far(each, render.today)
            yield f"{indent}  " + wording.numbered(promise.id, f"{wording.safe(promise.what)}: {score}")
        yield from tree(branch.children, render, indent + "  ")


def cards(shown: Sequence[Shown], render: RenderContext) -> list[str]:
    return _spaced([item_text.card(each, render)] for each in shown)


def brief(view: Brief, render: RenderContext) -> list[str]:
    """Empty if there is nothing to say."""
    blocks = [
        *(list(_agenda(each, render)) for each in view.agendas),
        [debt_text.line(each, render) for each in view.debts],
        cards(view.cards, render),
    ]
    return _spaced(blocks)


def why(view: Why, render: RenderContext) -> str:
    event = view.event
    lines = [f"Message {event.id}, {render.moment(event.at)}: {event.text}", f"Why: {event.cause}"]
    if view.lineage:
        lines.append(f"It serves: {' → '.join(describe(goal, render) for goal in view.lineage)}")
    return "\n".join(lines)


def for_model(view: Pressing, render: RenderContext, most: int) -> list[str]:
    """Cards first, as a reply to one has to be recorded."""
    lines = [
        f"card {each.number} (id {each.id}) is open; record a reply with planner_card: "
        + wording.safe(each.text)
        for each in view.cards
    ]
    lines += [f"follow-up {each.id} was just sent: {wording.safe(each.text)}" for each in view.just_sent]
    lines += [f"{each.kind} {each.id}: {describe(each, render)}" for each in view.late]
    lines += [f"the user owes promise #{each.id}: {_label(each, render)}" for each in view.owed]
    return lines if len(lines) <= most else [*lines[:most], f"and {len(lines) - most} more"]


def arrivals(counts: Mapping[str, int]) -> str:
    return wording.joined([wording.count(count, kind) for kind, count in counts.items()])


def _spaced(blocks: Iterable[Sequence[str]]) -> list[str]:
    """Their lines, with an empty one between blocks."""
    lines: list[str] = []
    for block in blocks:
        if lines and block:
            lines.append("")
        lines += block
    return lines


def _goal(branch: Branch, render: RenderContext) -> str:
    facts = [describe(branch.goal, render)]
    if branch.week and branch.week > 1:
        facts.append(f"in its week {branch.week}")
    if branch.done:
        facts.append(f"{branch.done} of {wording.count(branch.done + len(branch.children), Goal.kind)} done")
    return " · ".join(facts)


def _agenda(agenda: Agenda, render: RenderContext) -> Iterator[str]:
    if agenda.branch:
        yield f"🎯 {_goal(agenda.branch, render)}"
    if agenda.still_since:
        yield f"- No movement since {render.day(agenda.still_since.astimezone(render.zone).date())}"
    yield from (_promised(each, render) for each in agenda.promises)
    for each in agenda.items:
        label = "" if isinstance(each, Commitment) else f"{each.kind.capitalize()}: "
        yield f"- {label}{describe(each, render)}"


def _promised(standing: Standing, render: RenderContext) -> str:
    label = _label(standing.promise, render)
    return f"- Promised: {label}, {list_text.so_far(standing, render.today)}"


def _label(promise: Promise, render: RenderContext) -> str:
    return terms_text.label(promise.terms_on(render.today), render.today)


def _listed(items: Sequence[Timed], render: RenderContext) -> list[str]:
    return [f"[{each.id}] {describe(each, render)}" for each in items]
