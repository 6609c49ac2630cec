"""Calls the checks of the owner's words. The files in cases/ are model-written and model-labelled."""

import json
from pathlib import Path

from accountability_partner import quotes
from accountability_partner.flows.promises import drafts
from accountability_partner.language import intents, vocabulary
from accountability_partner.terms import Terms

VOCABULARY = vocabulary.load()


OTHERS = ["practice guitar"]


def supports(what, message, kept=True, quote=None, yesterday=False, amount=None, **terms):
    claim = quotes.Claim(Terms(what, **terms), yesterday, None if amount else kept, amount)
    return quotes.supports(message, message if quote is None else quote, claim, OTHERS, VOCABULARY)


def request(what, message, quote=None):
    return intents.request(message, quote or message, what, OTHERS, VOCABULARY)


def adds(what, message, quote=None, **terms):
    return intents.adds(request(what, message, quote), drafts.completed(Terms(what, **terms)))


def cases(name):
    file = Path(__file__).parents[1] / "cases" / f"{name}.jsonl"
    return [json.loads(line) for line in file.read_text().splitlines()]


def assert_rates(pairs, least_served):
    assert [case["id"] for case, got in pairs if got and case["expect"] == "refuse"] == []
    good = [got for case, got in pairs if case["expect"] == "accept" and case["lang"] == "en"]
    assert sum(good) / len(good) >= least_served
