"""Judging a result on Friday 2026-03-20 in Chicago, which is five hours behind UTC."""

from datetime import date
from zoneinfo import ZoneInfo

from accountability_partner import rules
from accountability_partner.core import conditions
from accountability_partner.language import vocabulary
from accountability_partner.values.periods import Calendar, Span
from support.world import mcp

TODAY = date(2026, 3, 20)
WINDOW = rules.Window(Span(TODAY, TODAY), Calendar(ZoneInfo("America/Chicago")), takes_undated=True)


def judge(rule, result, proof_map=None, window=WINDOW):
    return rules.judge(conditions.parse(rule), mcp(result), window, vocabulary.load(), proof_map)


def read(rule, result, proof_map=None, window=WINDOW):
    finding = judge(rule, result, proof_map, window)
    return f"{finding.verdict}: {finding.text}"
