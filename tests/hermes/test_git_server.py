"""The git recipe of docs/proof.md, through the real gateway and the real `mcp-server-git`."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from support.recipes import RECIPES
from support.rig import git

pytestmark = pytest.mark.hermes


def test_real_commits_are_read_back_through_a_map_and_then_proven_with_no_model(rig):
    now, terms = datetime.now(ZoneInfo(rig.zone)), RECIPES["Git"].terms
    busy, idle = rig.add_git(), rig.folder / "idle"
    idle.mkdir()
    git(idle, "init")
    for repository, age in [(idle, 1), (busy, 1), (busy, 1), (busy, 0)]:
        git(repository, "commit", "--allow-empty", "-m", "Fix error handling", when=now - timedelta(age, 60))
    rig.install(proof_tools=[terms["proof_tool"]])
    words = "I'll ship code and write docs every day, one commit counts"

    def add(what, repository):
        args = terms["proof_args"] | {"repo_path": str(repository)}
        return "promise_add", terms | {
            "what": what,
            "cadence": "daily",
            "user_quote": words,
            "proof_args": args,
        }

    with rig.gateway() as chat:
        for number, (what, repository) in enumerate([("Ship code", busy), ("Write docs", idle)], 1):
            assert str(repository) in rig.talk(words, add(what, repository), "One moment.", until="Try it?")
            asked = rig.talk("yes", "Here is what I see.", until="Save this promise")
            assert "1 commit. Counts" in asked
            rig.talk("yes", "Done.", until=f"Saved #{number}")
        shown = rig.talk("/promises proof 1", until="How I read git")
        assert "2 commits. Counts" in shown and "I guess" not in shown

        rig.talk("/promises setup", until="Set up for this chat")
        requests = len(rig.model.requests)
        rig.make_due("Nightly check-in")
        message = chat.expect("Check-in for")

    assert "✓ Ship code: 1 commit in git" in message
    assert "1. Write docs: kept? (git shows 0 commits" in message
    assert len(rig.model.requests) == requests
