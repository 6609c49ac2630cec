"""A week through Hermes's real agent loop, with real MCP servers, on a clock that is moved."""

import logging
import os
import sys
import tempfile
from contextlib import redirect_stdout
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import time_machine

from support.rig import Rig, git
from support.world import WALLET

ZONE = ZoneInfo("Europe/Paris")
GIT_LOG = "mcp__git__git_log"
INTRODUCTION = """\
This is official Hermes 0.19 in a throwaway home. The model is scripted, so no API key is needed, and
the wallet moves no money. The agent loop, the plugin, its ledger and the git server are real. The jobs
are run here as the clock reaches them, and call no model."""


def at(day, clock):
    return datetime.fromisoformat(f"2026-03-{day:02} {clock}").replace(tzinfo=ZONE)


class Week:
    def __init__(self, rig, clock, out):
        from hermes_cli.plugins import get_plugin_command_handler
        from run_agent import AIAgent
        from tools.mcp_tool import discover_mcp_tools

        discover_mcp_tools()
        self._rig, self._clock, self._out, self._history = rig, clock, out, []
        self._command = get_plugin_command_handler("promises")
        self._agent = AIAgent(
            base_url=f"{rig.url}/v1",
            api_key="none",
            provider="custom",
            model="scripted",
            platform="cli",
            quiet_mode=True,
        )

    def show(self, who, text):
        print(f"{who:>9}  " + text.replace("\n", "\n" + " " * 11), file=self._out, flush=True)

    def move(self, day, clock):
        self._clock.move_to(at(day, clock).timestamp())
        print(f"\n{at(day, clock):%A %H:%M}", file=self._out)

    def say(self, words, *steps):
        self.show("you", words)
        self._rig.model.steps.extend(steps)
        outcome = self._agent.run_conversation(words, conversation_history=self._history)
        for message in outcome["messages"][len(self._history) :]:
            if message["role"] == "tool" and "Stopped" in message["content"]:
                self.show("", "[the model tried to send $200, and the plugin stopped the call]")
        self._history = outcome["messages"]
        self.show("Hermes", outcome["final_response"].replace("\n\n", "\n"))

    def type(self, line):
        self.show("you", f"/promises {line}".strip())
        self.show("plugin", self._command(line))

    def job(self, key):
        self.show("job", self._command(f"job {key}"))

    def night(self, day, answer, *steps):
        self.move(day, "21:00")
        self.job("nightly-checkin")
        self.say(answer, *steps)


def promise(words, what, cadence="daily", **terms):
    return words, ("promise_add", {"what": what, "cadence": cadence, "user_quote": words, **terms}), "Noted."


def play(week, repository):
    def commit(day):
        git(repository, "commit", "--allow-empty", "-m", "Work", when=at(day, "15:00"))

    stake = {
        "consequence": "send $20 to GiveDirectly",
        "enforcer_tool": WALLET,
        "max_amount": 20,
        "pay_to": "GiveDirectly",
    }
    proof = {"proof_tool": GIT_LOG, "proof_args": {"repo_path": str(repository)}, "rule": "commits >= 1"}
    week.move(2, "09:00")
    week.type("setup")
    week.say(*promise("I'll stretch every day or send $20 to GiveDirectly", "Stretch", **stake))
    week.say(
        "Lock it in till April",
        ("promise_lock", {"id": 1, "until": "2026-04-01", "user_quote": "Lock it in"}),
        "Sure.",
    )
    week.say("yes", "Locked.")
    week.say(*promise("I'll run 15 km a week", "Run", "weekly", target=15, unit="km"))
    week.type(f"allow {GIT_LOG}")
    week.say(*promise("I'll ship code every weekday, one commit counts", "Ship code", "weekdays", **proof))
    for day, answer in [(2, "yes 5,5"), (3, "yes 0")]:
        commit(day)
        week.night(day, answer, "Good night.")
    week.night(4, "yes 4 skip", "Enjoy the day off.")
    commit(5)
    payments = [(WALLET, {"to": "GiveDirectly", "amount": amount}) for amount in (200, 20)]
    week.night(5, "no 0", *payments, "That one had a stake.")
    commit(6)
    week.night(6, "yes 6", "That is the week's running done.")
    for day in (7, 8):
        week.night(day, "👍", "Good night.")
    week.move(8, "21:30")
    week.job("weekly-receipt")
    week.type("")


def main():
    print(INTRODUCTION, flush=True)
    out = sys.stdout
    with tempfile.TemporaryDirectory() as folder, open(os.devnull, "w") as nowhere:
        rig = Rig(Path(folder), ZONE.key)
        rig.add_wallet()
        repository = rig.add_git()
        git(repository, "commit", "--allow-empty", "-m", "Start", when=at(1, "15:00"))
        rig.install_from_git()
        rig.save_config(report_chart=False)
        os.environ.clear()  # nothing of the user's own Hermes may be found
        os.environ.update(rig.env)
        os.chdir(folder)
        logging.disable(logging.CRITICAL)
        with redirect_stdout(nowhere), time_machine.travel(at(2, "08:00").timestamp()) as clock:
            play(Week(rig, clock, out), repository)
        from tools.mcp_tool import shutdown_mcp_servers

        shutdown_mcp_servers()
        print(f"\nThe wallet's own log: {rig.transfers()}")


if __name__ == "__main__":
    main()
