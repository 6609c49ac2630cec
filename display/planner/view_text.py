"""The planner's lists, its brief and its help, in words."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from ...core.planner.items import Commitment, Decision, Timed
from ...core.planner.notices import Shown
from ...core.planner.views import Agenda, Branch, Brief, Tracked
from ...core.views import Standing
from ...terms import Promise
from .. import debt_text, list_text, terms_text, wording
from ..catalogue import _, ngettext
from ..wording import RenderContext
from . import card_text
from .item_text import describe

GOAL = "goal <life|year|quarter|week> <title> [--why <reason>] [--follow-up <when>] [--parent <id>]"
FOLLOWUP = "followup [goal] <when> <text>"
ATTACH = "attach <goal> <promise>"
DECISION = "decision <id> keep|revise [<new choice> [because <reason>]]"


def help() -> str:
    lines = [
        _("/planner shows everything that is tracked."),
        f"`{GOAL}`",
        # Translators: the examples are English, as the planner reads times in no other language. Say so.
        _(
            "{command}, with a time such as {examples}",
            command=f"`{FOLLOWUP}`",
            examples=wording.either(["`tonight`", "`Friday 3pm`"]),
        ),
        f"`{ATTACH}`",
        "`done <id>`, `drop <id>`, `move <id> <when>`",
        "`pause <goal>`, `resume <goal>`, `move <goal> under <goal>`",
        f"`{DECISION}`",
        _("{command} show or answer the cards", command="`answer [reply]`"),
        # Translators: "its" is a message's.
        _("{command} its cause, and the goals that it serves", command="`why [message]`"),
        _("{command} today's facts", command="`brief`"),
        _("{command} send what is due now", command="`pulse`"),
    ]
    return "\n".join(lines)


def nothing_today() -> str:
    return _("Nothing is due today.")


def nothing_now() -> str:
    return _("Nothing is due now.")


def no_card() -> str:
    return _("No card is open.")


def not_read() -> str:
    return _("I could not read that as an answer, so I saved nothing.")


def more() -> str:
    return _("`hermes planner` lists them all.")


def tracked(view: Tracked, render: RenderContext) -> list[str]:
    owed = [wording.numbered(each.id, _label(each, render)) for each in view.owed_by_owner]
    sections = [
        (_("Goals"), list(tree(view.tree, render))),
        (_("Follow-ups"), _listed(view.follow_ups, render)),
        (_("Waiting on others"), _listed(view.owed_to_owner, render)),
        (_("You owe (scored promises)"), owed),
        (_("Decisions"), _listed(view.decisions, render)),
        (_("Cards"), cards(view.cards, render)),
    ]
    return _spaced([title, *lines] for title, lines in sections if lines) or [_nothing_yet()]


def tree(branches: Sequence[Branch], render: RenderContext, indent: str = "") -> Iterator[str]:
    for branch in branches:
        yield f"{indent}[{branch.goal.id}] {_goal(branch, render)}"
        for each in branch.promises:
            promise, score = each.promise, list_text.so_far(each, render.today)
            yield f"{indent}  " + wording.numbered(
                promise.id, wording.labelled(wording.safe(promise.what), score)
            )
        yield from tree(branch.children, render, indent + "  ")


def cards(shown: Sequence[Shown], render: RenderContext) -> list[str]:
    return _spaced([card_text.card(each, render)] for each in shown)


def brief(view: Brief, render: RenderContext) -> list[str]:
    """Empty if there is nothing to say."""
    blocks = [
        *(list(_agenda(each, render)) for each in view.agendas),
        [debt_text.line(each, render) for each in view.debts],
        cards(view.cards, render),
    ]
    return _spaced(blocks)


def _nothing_yet() -> str:
    # Translators: an example of a goal's title.
    example = _("Finish the draft")
    return _(
        "Nothing is tracked yet. Start with a goal: {command}", command=f"`/planner goal week {example}`"
    )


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
        # Translators: of a goal for one week that has rolled over.
        facts.append(_("in its week {number}", number=branch.week))
    if branch.done:
        facts.append(goals_done(branch))
    return " · ".join(facts)


def goals_done(branch: Branch) -> str:
    goals = branch.done + len(branch.children)
    return ngettext("{done} of {count} goal done", "{done} of {count} goals done", goals, done=branch.done)


def _agenda(agenda: Agenda, render: RenderContext) -> Iterator[str]:
    if agenda.branch:
        yield f"🎯 {_goal(agenda.branch, render)}"
    lines = [_promised(each, render) for each in agenda.promises]
    lines += [_due(each, render) for each in agenda.items]
    if agenda.still_since:
        since = render.day(agenda.still_since.astimezone(render.zone).date())
        lines.insert(0, _("No movement since {when}", when=since))
    yield from (f"- {line}" for line in lines)


def _promised(standing: Standing, render: RenderContext) -> str:
    score = list_text.so_far(standing, render.today)
    return _("Promised: {terms}, {score}", terms=_label(standing.promise, render), score=score)


def _due(item: Timed, render: RenderContext) -> str:
    text = describe(item, render)
    if isinstance(item, Commitment):
        return text
    return (
        _("Decision: {text}", text=text) if isinstance(item, Decision) else _("Follow-up: {text}", text=text)
    )


def _label(promise: Promise, render: RenderContext) -> str:
    return terms_text.label(promise.terms_on(render.today), render.today)


def _listed(items: Sequence[Timed], render: RenderContext) -> list[str]:
    return [f"[{each.id}] {describe(each, render)}" for each in items]
