"""The tools that the model calls. Each makes one flow call and shapes its result."""

from __future__ import annotations

from datetime import date
from typing import Any

from . import (
    arguments,
    changes,
    checkin,
    drafts,
    evidence,
    histories,
    jobs,
    locks,
    marks,
    overview,
    payments,
    promises,
    proofs,
    report,
    schedule,
    stakes,
    toolbox,
    wording,
)
from .app import App
from .call import Call
from .errors import Misused
from .records import Kind, Verdict
from .score import Mark
from .speakers import Role
from .terms import Promise, Terms
from .toolbox import Context, tool

Result = dict[str, Any]

ENFORCE = (
    "Carry out each item of enforce_now once, by calling its enforcer_tool with exactly its "
    "enforcer_args, or its amount, currency and pay_to. If a call is stopped or fails, do not retry."
)
PROVE = (
    "For each item with a call, make exactly that call and then call promise_prove with its id. For "
    "each with a proof, look it up, and if it is there call promise_prove with id, source_tool and "
    "evidence. Then call promise_checkin with send_now true."
)


@tool(arguments.Add, writes=True)
def promise_add(args: arguments.Add, context: Context) -> Result:
    """Save a promise that the user makes. Pass only terms that they said."""
    call = context.call
    promise = promises.add(call, Terms(**args.terms()), args.user_quote)
    terms, host = promise.latest, context.app.host
    if call.changed:
        call.lines += _proof_advice(call, promise)
        if len(histories.current(call)) == 1 and not schedule.installed(host) + schedule.from_gallery(host):
            call.lines.append("To be asked each night, type /promises setup in this chat.")
    return {
        "id": promise.id,
        "saved": wording.label(terms, call.today),
        "quote": promise.versions[0].quote,
        "consequence": terms.consequence,
        "enforcer_tool": terms.enforcer_tool,
        "proof": terms.proof,
        "counts_when": drafts.counts_when(terms) if terms.rule else None,
        "tell_the_user": " ".join(call.lines) or None,
        "tell_the_user_too": _allow_advice(call, terms),
    }


@tool(arguments.Record, writes=True)
def promise_record(args: arguments.Record, context: Context) -> Result:
    """Record what the user says they did or missed, today or in the last 7 days."""
    call = context.call
    day = marks.parse_day(call, args.day)
    marks.record(call, [_marking(each, day) for each in args.results], args.user_quote)
    found = [histories.recent(call, histories.find(call, each.id)) for each in args.results]
    kept = {Mark.KEPT: True, Mark.MISSED: False}
    return {
        "day": day,
        "saved": [
            {"id": each.promise.id, "what": each.promise.what, "kept": kept.get(each.mark(day) or Mark.OPEN)}
            for each in found
        ],
        "score": [marks.standing(call, each.promise, day) for each in found],
        **enforcement(call),
    }


@tool(arguments.Change, writes=True)
def promise_change(args: arguments.Change, context: Context) -> Result:
    """Change a promise's terms from now on (as in promise_add), or pause or resume it."""
    call, patch = context.call, dict.fromkeys(args.remove) | args.terms()
    change = changes.Change(args.id, patch, args.pause_from, args.pause_until, args.resume, args.unlock)
    promise = changes.apply(call, change, args.user_quote)
    if "rule" in patch:
        call.lines += _proof_advice(call, promise)
    return {"changed": wording.label(promise.latest, call.today), "tell_the_user": " ".join(call.lines)}


@tool(arguments.Drop, writes=True)
def promise_drop(args: arguments.Drop, context: Context) -> Result:
    """Drop a promise when the user asks to. Its debts stay."""
    return {"dropped": promises.drop(context.call, args.id, args.user_quote).what}


@tool(arguments.Lock, writes=True)
def promise_lock(args: arguments.Lock, context: Context) -> Result:
    """Lock a staked promise in when the user says so. The plugin then asks them to confirm."""
    promise = locks.lock(context.call, args.id, args.until, args.user_quote)
    return {"locked": promise.what, "until": args.until, "cool_off_hours": 24}


@tool(arguments.Prove)
def promise_prove(args: arguments.Prove, context: Context) -> Result:
    """Check today's proof. With a rule, id is enough; without one, quote a tool's result."""
    call = context.call
    promise, day = histories.find_open(call, args.id), marks.owners_today(call)
    terms = promise.terms_on(day)
    if terms.rule is None:
        if not args.source_tool or not args.evidence:
            raise Misused("This promise has no rule, so pass source_tool and evidence.")
        evidence.prove(call, promise, args.source_tool, args.evidence)
        return {
            "kept": promise.what,
            "seen_in": args.source_tool,
            "score": marks.standing(call, promise, day),
        }
    finding = proofs.prove(call, promise)
    result = {
        "verdict": finding.verdict,
        "rule": terms.rule,
        "seen_in": terms.proof_tool,
        "evidence": finding.text,
    }
    if finding.verdict is not Verdict.MET:
        advice = "Nothing was recorded. The check-in will ask; if the user tells you, call promise_record."
        return {"ok": False, **result, "not_proven": promise.what, "error": f"{finding.text}. {advice}"}
    if histories.recent(call, promise).mark(day) is not Mark.KEPT:
        return {**result, "note": "Within its cap so far. A cap is won only at its last check-in."}
    return {**result, "kept": promise.what, "score": marks.standing(call, promise, day)}


@tool(arguments.Enforced)
def promise_enforced(args: arguments.Enforced, context: Context) -> Result:
    """Show that a consequence was carried out, by quoting the tool's result."""
    debt = payments.enforced(context.call, args.id, args.source_tool, args.evidence)
    return {"enforced": debt.terms.consequence, "for": debt.period, "seen_in": debt.tool}


@tool(arguments.Nothing)
def promise_list(_: arguments.Nothing, context: Context) -> Result:
    """The user's promises with their ids and scores, and what is owed."""
    call = context.call
    rows = [_row(call, each) for each in overview.standings(call)]
    stakes.catch_up(call)
    owed = [
        {
            "id": debt.promise_id,
            "debt": debt.id,
            "what": debt.terms.what,
            "consequence": debt.terms.consequence,
            "for": debt.period,
            "state": debt.state,
        }
        for debt in stakes.debts(call)
    ]
    note = None if rows else overview.NO_PROMISES
    return {"promises": rows, "owed": owed, "date": call.today, "note": note, **enforcement(call)}


@tool(arguments.CheckIn)
def promise_checkin(args: arguments.CheckIn, context: Context) -> Result:
    """Build the nightly check-in. Send its message unchanged."""
    result = checkin.run(context.call, send_now=args.send_now)
    if result.prove_first:
        return {"prove_first": result.prove_first, "next": PROVE}
    jobs.back_up(context.call)
    return _deliver(context, "checkin", result.message, "Nothing is left to ask about today.")


@tool(arguments.Nothing)
def promise_report(_: arguments.Nothing, context: Context) -> Result:
    """Build the weekly report. Send its message unchanged."""
    call, turn = context.call, context.turn
    week = report.week_to_report(call, scheduled=call.speaker.role is Role.JOB)
    in_chat = turn is not None and context.app.host.is_chat(turn.platform)
    return _deliver(
        context,
        "report",
        jobs.report_text(context.app, call, week, in_chat=in_chat),
        "Nothing was due this week.",
    )


TOOLS = (
    promise_add, promise_record, promise_change, promise_drop, promise_lock, promise_prove,
    promise_enforced, promise_list, promise_checkin, promise_report,
)  # fmt: skip


def handle(app: App, name: str, args: object = None, **ids: object) -> str:
    return toolbox.handle(app, next(each for each in TOOLS if each.name == name), args, **ids)


def enforcement(call: Call) -> Result:
    orders = stakes.to_enforce(call, asking=call.words is not None)
    return {"enforce_now": orders, "next": ENFORCE} if orders else {}


def _deliver(context: Context, kind: str, message: str | None, otherwise: str) -> Result:
    turn, is_job = context.turn, context.call.speaker.role is Role.JOB
    if turn is not None and message is not None:
        turn.messages[kind] = message
    elif turn is not None and is_job:
        turn.messages.setdefault(kind, "")
    note = otherwise if message is None and not is_job else None
    return {"message": message or wording.SILENT, "note": note, **enforcement(context.call)}


def _marking(result: arguments.Result, day: date) -> marks.Marking:
    if result.skip:
        return marks.Marking(result.id, day, Kind.OFF)
    if result.amount or result.kept is None:
        return marks.Marking(result.id, day, Kind.TOTAL if result.total else Kind.ADD, result.amount)
    return marks.Marking(result.id, day, Kind.KEPT if result.kept else Kind.MISSED)


def _row(call: Call, standing: overview.Standing) -> Result:
    promise, history = standing.promise, standing.history
    terms, mark = promise.terms_on(call.today), history.mark(call.today)
    streak, best, _ = wording.streak_lengths(standing.streak, terms)
    optional = {
        "consequence": terms.consequence,
        "proof": terms.proof,
        "rule": terms.rule,
        "locked_until": promise.lock.until if promise.lock and locks.is_locked(call, promise) else None,
    }
    return {
        "id": promise.id,
        "promise": wording.label(terms, call.today),
        "said": promise.versions[0].quote,
        "this_week": standing.this_week
        if terms.cadence == "weekly"
        else ", ".join(standing.score(call.today)),
        "streak": streak,
        "best_streak": best,
        "today": None if mark is Mark.OPEN else mark,
        **{key: value for key, value in optional.items() if value is not None},
    }


def _proof_advice(call: Call, promise: Promise) -> list[str]:
    return [line for line in (proofs.preview(call, promise), _allow_advice(call, promise.latest)) if line]


def _allow_advice(call: Call, terms: Terms) -> str | None:
    name = terms.proof_tool or ""
    if not terms.rule or name in call.settings.proof_tools or proofs.why_never_allowed(call, name):
        return None
    return f"To let me check it myself, with no model call: {wording.code(f'/promises allow {name}')}"
