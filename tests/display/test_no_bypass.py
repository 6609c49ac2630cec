"""All that an owner or an invited person reads is a message of the catalogue, and is made in display/."""

import ast
import re
from fnmatch import fnmatch

import pytest

from accountability_partner.core import imports
from accountability_partner.display import doctor_text, log_text
from support.package import ROOT, shipped_files

WORDING = {"_", "ngettext", "pgettext"}
# What is given to these is for a model, a log or a parser.
UNREAD = re.compile(r"Misused|Field|NotImplementedError|log\.\w+|logging\..*|re\.\w+")
SQL = re.compile(r"\b(SELECT|INSERT|REPLACE|CREATE|UPDATE|DELETE|PRAGMA|ALTER|DROP|ROLLBACK)\b")
PROSE = re.compile(r"(?<![/\w])[A-Za-z']{2,}[,.:]? [a-z']+[,.:]? [a-z]{2,}")

# The files with English of their own, by who reads it.
ENGLISH = {
    "a model": """
        blueprints/* tools companions/planner/jobs companions/planner/model_notes companions/planner/tools
        core/conditions flows/money/payment_guard flows/promises/drafts flows/promises/*_terms
        flows/promises/model_texts flows/proof/trials flows/word_check/prompts flows/word_check/reader_trial
        handlers/guard handlers/ignored_input handlers/inbound handlers/tool_calls/* hermes/cron_jobs
        tooldata/mapped/* tooldata/wallet/*
    """,
    "whoever watches the agent": "companions/edit_log* companions/follow_through companions/mood",
    "a parser": """
        companions/planner/time_words core/settings hermes/envelope hermes/idle_notes language/forms
        language/slots values/negations values/units
    """,
    "Hermes, as the plugin registers": "handlers/cli_arguments hermes/host wiring",
}
# These are stored or typed as they stand.
KEYS = {
    *(value for name, value in vars(log_text).items() if name.isupper()),
    imports.UNDONE,
    doctor_text.MAIN_MODEL,
    "x min x sec",
}
MODULES = {
    path.relative_to(ROOT).as_posix().removesuffix(".py"): ast.parse(path.read_text())
    for path in shipped_files()
    if path.suffix == ".py" and path.parent.name != "scripts"
}


def texts(node):
    """Each string but the docstrings and the messages. A slot of an f-string stands as a word."""
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
        return
    if isinstance(node, ast.Call) and UNREAD.fullmatch(ast.unparse(node.func)):
        return
    if isinstance(node, ast.Call) and ast.unparse(node.func) in WORDING:
        yield from (text for slot in node.keywords for text in texts(slot.value))
    elif isinstance(node, ast.JoinedStr):
        yield "".join(part.value if isinstance(part, ast.Constant) else "x" for part in node.values)
    elif isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node.value
    else:
        yield from (text for child in ast.iter_child_nodes(node) for text in texts(child))


def prose(tree):
    found = (text for text in texts(tree) if text not in KEYS and not text.startswith(("/", "`/")))
    return [text for text in found if PROSE.search(text) and not SQL.search(text)]


def calls(tree, names):
    return [each for each in ast.walk(tree) if isinstance(each, ast.Call) and ast.unparse(each.func) in names]


def test_no_other_file_has_english_of_its_own():
    allowed = " ".join(ENGLISH.values()).split()
    found = {name: texts for name, tree in MODULES.items() if (texts := prose(tree))}
    assert {
        name: each for name, each in found.items() if not any(fnmatch(name, one) for one in allowed)
    } == {}
    assert [one for one in allowed if not any(fnmatch(name, one) for name in found)] == []


def test_a_refusal_is_never_a_bare_string():
    bare = [
        (name, call.lineno)
        for name, tree in MODULES.items()
        for call in calls(tree, {"Refused", "Unavailable", "NoAnswer"})
        if isinstance(call.args[0], ast.Constant | ast.JoinedStr) and name != "companions/edit_log"
    ]
    assert bare == []


@pytest.mark.parametrize("name", [name for name, tree in MODULES.items() if calls(tree, WORDING)])
def test_messages_are_literal_in_display_and_worded_only_when_called(name):
    tree = MODULES[name]
    assert name.startswith("display/")
    bodies = [line for each in ast.walk(tree) if isinstance(each, ast.FunctionDef) for line in each.body]
    in_functions = {call for line in bodies for call in calls(line, WORDING)}
    strings = [each for each in ast.walk(tree) if isinstance(each, ast.JoinedStr)]
    # Babel does not look into an f-string.
    hidden = {call for each in strings for call in calls(each, WORDING)}
    for call in calls(tree, WORDING):
        literals = call.args[: 1 if call.func.id == "_" else 2]
        assert all(isinstance(each, ast.Constant) for each in literals), call.lineno
        assert call in in_functions and call not in hidden, call.lineno
        slots = set(re.findall(r"\{(\w*)\}", literals[-1].value)) - (
            {"count"} if len(call.args) > 2 else set()
        )
        given = {each.arg for each in call.keywords}
        assert slots == given or (None in given and slots >= given - {None}), call.lineno


def test_no_date_is_worded_by_the_machines_locale():
    for name, tree in MODULES.items():
        if name.startswith(("display/", "dashboard/")):
            assert not re.search(r"%[aAbB]", ast.unparse(tree)), name


def test_the_checks_see_a_bypass():
    assert prose(ast.parse('def f(name): return f"{name} is not paused."')) == ["x is not paused."]
    assert prose(ast.parse('def f(): return _("Why: {cause}", cause="you said so")')) == ["you said so"]
