"""What the script jobs print. None of it needs a model."""

from __future__ import annotations

import json
from datetime import timedelta

from . import checkin, outbox, overview, report, stakes
from .app import App, log
from .call import Call
from .errors import Unavailable
from .periods import Span

STAY_ASLEEP = '{"wakeAgent": false}'

# The gate runs every 15 minutes, so at least one of its runs falls in this time.
LOOK_UP_BEFORE = timedelta(minutes=20)
WAKES_PER_DEBT = 3  # a day


def register(app: App) -> None:
    app.job_runners |= {
        "nightly-checkin": nightly_checkin,
        "weekly-receipt": lambda call: weekly_receipt(app, call),
        "errands": errands,
    }


def nightly_checkin(call: Call) -> str:
    message = checkin.run(call, send_now=True).message
    back_up(call)
    return "\n".join(filter(None, (message, *call.lines)))


def weekly_receipt(app: App, call: Call) -> str:
    return report_text(app, call, report.week_to_report(call, scheduled=True), in_chat=True) or ""


def errands(call: Call) -> str:
    """Wakes the agent only for a proof that it must look up, or a stake that it may carry out."""
    try:
        until_checkin = call.calendar.moment(call.today, call.settings.checkin_at) - call.now
        proofs = checkin.for_agent(call) if timedelta(0) < until_checkin <= LOOK_UP_BEFORE else []
        proofs = proofs if proofs and _may_wake(call, "proofs", 1) else []
        orders = [
            each
            for each in stakes.to_enforce(call, asking=False)
            if _may_wake(call, f"debt {each['debt']}", WAKES_PER_DEBT)
        ]
    except Unavailable:  # the check-in says so once a day, which is enough
        return STAY_ASLEEP
    steps = [
        "Make each call exactly, or look each proof up. Then call promise_prove with the id (and for "
        f"a proof, source_tool and evidence): {json.dumps(proofs)}" * bool(proofs),
        "Call each enforcer_tool once, with exactly its enforcer_args, or its amount, currency and "
        f"pay_to: {json.dumps(orders, default=str)}" * bool(orders),
    ]
    return "\n".join(filter(None, steps)) or STAY_ASLEEP


def report_text(app: App, call: Call, week: Span, *, in_chat: bool) -> str | None:
    stakes.catch_up(call)
    text = report.build(call, week)
    if text and in_chat and call.settings.report_chart:
        try:
            text += "\n" + outbox.chart(app, overview.panels(call, None), None)
        except Exception:  # the report matters more than its picture
            log.exception("The chart could not be drawn")
    return text and text.rstrip()


def back_up(call: Call) -> None:
    try:
        call.ledger.back_up(call.today)
    except (Unavailable, OSError, ValueError) as error:
        call.lines.append(f"⚠ The weekly backup failed. {error}")


def _may_wake(call: Call, errand: str, most: int) -> bool:
    """A model that keeps failing must not be woken every 15 minutes."""
    with call.ledger.transaction():
        woken = json.loads(call.ledger.value("woken") or "{}").get(str(call.today), [])
        if woken.count(errand) >= most:
            return False
        call.ledger.set_value("woken", json.dumps({str(call.today): [*woken, errand]}))
    return True
