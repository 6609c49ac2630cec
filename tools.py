"""The tools that the model calls. Each makes one flow call and shapes its result."""

from __future__ import annotations

from dataclasses import replace
from datetime import date
from typing import Any

from .core import notices, stakes
from .core.errors import Misused
from .core.periods import Span
from .core.records import Mark, Verdict
from .core.speakers import Role
from .core.terms import Promise, Terms
from .display import list_text, notice_text, terms_text, wording
from .doors import (
    agent_orders,
    job_care,
    job_output,
    proof_proposals,
    second_tries,
    tool_arguments,
    tool_results,
    tool_runner,
)
from .doors.agent_orders import enforcement
from .doors.app import App
from .doors.tool_runner import Context, tool
from .flows import histories, preferences, proposals
from .flows.call import Call
from .flows.days import checkin, recording
from .flows.messages.mailbox import Letter
from .flows.money import receipts
from .flows.promising import changes, locks, promises
from .flows.proof import proof_by_quote, proof_by_rule, proof_trials
from .flows.views import look_back, overview, report
from .hermes import chats
from .language import clauses, vocabulary

Result = dict[str, Any]


@tool(tool_arguments.Add, writes=True)
def promise_add(args: tool_arguments.Add, context: Context) -> Result:
    """Save a promise that the user makes. Pass only terms that they said."""
    call = context.call
    add = promises.Add(Terms(**context.true_to_terms(args.terms())), args.lock_until)
    if add.terms.enforcer_args is not None:
        context.read_saved_call(add.checked(call), args.user_quote)
    proposal = proof_proposals.add(context, add, args.user_quote)
    if isinstance(proposal, promises.Add):
        context.if_asked.update(agent_orders.before_asking(proposal.terms))
    with second_tries.replacing_earlier(context.turn):
        told = context.propose(proposal, args.user_quote)
    promise = add.existing(call)
    assert promise is not None
    if told and proposal.read_back:
        told.insert(1, proposal.read_back)
    to_allow = proof_by_rule.advice(call, promise.latest)
    return {
        **tool_results.saved(promise, call.today),
        **agent_orders.about_stake(promise.latest),
        **agent_orders.about_map(promise.latest),
        "tell_the_user": " ".join(context.tell(told)) or None,
        "tell_the_user_too": " ".join(notice_text.lines(to_allow, call.scene())) or None,
    }


@tool(tool_arguments.Record, writes=True)
def promise_record(args: tool_arguments.Record, context: Context) -> Result:
    """Record what the user says they did or missed, on a day or a range of days."""
    call = context.call
    day = recording.parse_day(call, args.day)
    span = Span(day, recording.parse_day(call, args.until) if args.until else day)
    spans = [_days_meant(call, each, span) for each in args.results]
    markings = tuple(
        _marking(call, each, on)
        for each, own in zip(args.results, spans, strict=True)
        for on in recording.due_days(call, each.id, own)
    )
    context.tell(context.propose(recording.Record(markings), args.user_quote))
    days = [
        recording.standing(call, histories.find(call, each.id), own.first)
        for each, own in zip(args.results, spans, strict=True)
    ]
    return {
        "day": min((own.first for own in spans), default=day),
        "saved": [tool_results.marked(each) for each in days],
        "score": [notice_text.say(each, call.scene()) for each in days],
        **enforcement(call),
    }


@tool(tool_arguments.Change, writes=True)
def promise_change(args: tool_arguments.Change, context: Context) -> Result:
    """Change a promise's terms from now on (as in promise_add), or pause or resume it."""
    call, patch = context.call, dict.fromkeys(args.remove) | args.terms()
    patch = context.true_to_terms(patch, histories.find_open(call, args.id).latest) if patch else patch
    change = changes.Change(args.id, patch, args.pause_from, args.pause_until, args.resume, args.unlock)
    if not patch.keys().isdisjoint(stakes.TERMS):
        context.read_saved_call(change.new_terms(call), args.user_quote)
    proposal = proof_proposals.change(context, change, args.user_quote)
    with second_tries.replacing_earlier(context.turn):
        told = context.propose(proposal, args.user_quote)
    promise = histories.find(call, args.id)
    if proposal.read_back:
        told.append(proposal.read_back)
    if "rule" in patch:
        told += proof_by_rule.advice(call, promise.latest)
    return {
        "changed": terms_text.label(promise.latest, call.today),
        "tell_the_user": " ".join(context.tell(told)),
    }


@tool(tool_arguments.Drop, writes=True)
def promise_drop(args: tool_arguments.Drop, context: Context) -> Result:
    """Drop a promise when the user asks to. Its debts stay."""
    context.tell(context.propose(promises.Drop(args.id), args.user_quote))
    return {"dropped": histories.find(context.call, args.id).what}


@tool(tool_arguments.Lock, writes=True)
def promise_lock(args: tool_arguments.Lock, context: Context) -> Result:
    """Lock a staked promise in when the user says so. The plugin then asks them to confirm."""
    call = context.call
    read_back = proof_trials.for_lock(call, context.app.host.fetch, histories.find_open(call, args.id))
    context.propose(locks.LockIn(args.id, args.until, read_back), args.user_quote)
    raise AssertionError("a lock is always refused or asked about")


@tool(tool_arguments.Prove)
def promise_prove(args: tool_arguments.Prove, context: Context) -> Result:
    """Check today's proof. With a rule, id is enough; without one, quote a tool's result."""
    call = context.call
    if args.proof_map is not None:
        with second_tries.replacing_earlier(context.turn):
            proposals.ask(call, proof_proposals.unasked_remap(context, args.id, args.proof_map))
    promise, day = histories.find_open(call, args.id), histories.owners_today(call)
    terms = promise.terms_on(day)
    if terms.rule is None:
        if not args.source_tool or not args.evidence:
            proof = terms.proof or terms.proof_tool or promise.what
            raise Misused(
                f"This promise has no rule. Look up its proof ({proof}), and pass source_tool and evidence."
            )
        context.tell(proof_by_quote.prove(call, promise, args.source_tool, args.evidence))
        return {"seen_in": args.source_tool, **_kept(call, promise, day)}
    proven = proof_by_rule.prove(call, context.app.host.fetch, promise)
    context.tell(proven.notices)
    day, finding = proven.day, proven.finding
    result: Result = {
        "verdict": finding.verdict,
        "rule": terms.rule,
        "seen_in": terms.proof_tool,
        "evidence": finding.text,
    }
    if finding.verdict is not Verdict.MET:
        advice = "Nothing was recorded. The check-in will ask; if the user tells you, call promise_record."
        # A job is asked later: its question would now be lost behind the check-in.
        if finding.misfit and call.speaker.role is not Role.JOB:
            result |= agent_orders.remaps(call)
        return {"ok": False, **result, "not_proven": promise.what, "error": f"{finding.text}. {advice}"}
    history = histories.recent(call, promise)
    if Mark.KEPT not in (history.mark(day), history.outcome(day)):
        return {**result, "note": "Within its cap so far. A cap is won only at its last check-in."}
    return {**result, **_kept(call, promise, day)}


@tool(tool_arguments.Enforced)
def promise_enforced(args: tool_arguments.Enforced, context: Context) -> Result:
    """Show that a consequence was carried out, by quoting the tool's result."""
    debt = receipts.settle_by_quote(context.call, args.id, args.source_tool, args.evidence)
    context.tell([notices.DebtStands(debt)])
    return {"enforced": debt.terms.consequence, "for": debt.period, "seen_in": debt.tool}


@tool(tool_arguments.Nothing)
def promise_list(_: tool_arguments.Nothing, context: Context) -> Result:
    """The user's promises with their ids and scores, and what is owed."""
    call = context.call
    listing = overview.listing(call)
    return {
        "promises": [tool_results.row(each, call.today) for each in listing.standings],
        "owed": [tool_results.owed(each.debt) for each in listing.debts],
        "date": call.today,
        "note": None if listing.standings else list_text.NO_PROMISES,
        **agent_orders.remaps(call),
        **enforcement(call),
    }


@tool(tool_arguments.History)
def promise_history(args: tool_arguments.History, context: Context) -> Result:
    """How the promises went between two days, for any question about the past."""
    look = look_back.over(context.call, Span(args.since, args.until), args.id)
    rows = [tool_results.summary(each, look.paid.get(each.promise.id, {})) for each in look.summaries]
    return {"since": args.since, "until": args.until, "promises": rows}


@tool(tool_arguments.Timezone, writes=True)
def promise_timezone(args: tool_arguments.Timezone, context: Context) -> Result:
    """Propose a new time zone when the user says that they have moved or are travelling."""
    context.propose(preferences.ChangeZone(args.zone), args.user_quote)
    return {"zone": str(context.call.calendar.zone), "note": "That is already the zone."}


@tool(tool_arguments.CheckIn)
def promise_checkin(args: tool_arguments.CheckIn, context: Context) -> Result:
    """Build the nightly check-in. Send its message unchanged."""
    job_care.note_lost_sends(context.call)
    result = checkin.run(context.call, context.app.host.fetch, send_now=args.send_now)
    if result.prove_first:
        return {
            "prove_first": [agent_orders.proof(each) for each in result.prove_first],
            "next": agent_orders.PROVE,
        }
    letter = job_output.checkin_letter(context.call, result.view) if result.view else None
    return _deliver(context, "checkin", letter, "Nothing is left to ask about today.")


@tool(tool_arguments.Nothing)
def promise_report(_: tool_arguments.Nothing, context: Context) -> Result:
    """Build the weekly report. Send its message unchanged."""
    call, turn = context.call, context.turn
    week = report.week_to_report(call, scheduled=call.speaker.role is Role.JOB)
    chat = turn.platform if turn is not None and chats.is_chat(turn.platform) else None
    letter = job_output.report_letter(context.app, call, week, chat)
    return _deliver(context, "report", letter, "Nothing was due this week.")


TOOLS = (
    promise_add, promise_record, promise_change, promise_drop, promise_lock, promise_prove,
    promise_enforced, promise_list, promise_history, promise_timezone,
    promise_checkin, promise_report,
)  # fmt: skip


def handle(app: App, name: str, args: object = None, **ids: object) -> str:
    return tool_runner.handle(app, next(each for each in TOOLS if each.name == name), args, **ids)


def _deliver(context: Context, kind: str, letter: Letter | None, otherwise: str) -> Result:
    turn, is_job = context.turn, context.call.speaker.role is Role.JOB
    if turn is not None and letter is not None:
        turn.letters[kind] = letter
    elif turn is not None and is_job:
        turn.letters.setdefault(kind, Letter(""))
    note = otherwise if letter is None and not is_job else None
    return {"message": letter.text if letter else wording.SILENT, "note": note, **enforcement(context.call)}


def _days_meant(call: Call, result: tool_arguments.Result, span: Span) -> Span:
    """A model passes today for a report that names no day."""
    today = histories.owners_today(call)
    if result.skip or span != Span(today, today):
        return span
    day = recording.unnamed_day(call, histories.find_open(call, result.id), is_amount=result.kept is None)
    return Span(day, day)


def _marking(call: Call, result: tool_arguments.Result, day: date) -> recording.Marking:
    marking = recording.Marking(result.id, day, note=result.note)
    if result.skip:
        return replace(marking, mark=Mark.OFF)
    if result.value is not None:
        return replace(marking, amount=result.value, is_total=True)
    if result.amount or result.kept is None:
        is_so_far = clauses.is_so_far(call.words or "", result.amount, vocabulary.load())
        return replace(marking, amount=result.amount, is_total=result.total or is_so_far, is_so_far=is_so_far)
    return replace(marking, mark=Mark.KEPT if result.kept else Mark.MISSED)


def _kept(call: Call, promise: Promise, day: date) -> Result:
    return {
        "kept": promise.what,
        "score": notice_text.say(recording.standing(call, promise, day), call.scene()),
    }
