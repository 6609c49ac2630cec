"""The plugin inside Hermes's real plugin manager, with a person, a model and a clock to play.

The clock starts on Monday 2026-03-02 at 09:00 in Paris. Times are written "03-04 21:00".
"""

import inspect
import json
import os
import uuid
from datetime import datetime
from types import SimpleNamespace
from unittest import mock
from zoneinfo import ZoneInfo

import time_machine

from support import package

PLUGIN = "accountability-partner"
OWNER = "77"
WALLET = "mcp__wallet__send"
PAID = json.dumps({"result": json.dumps({"status": "completed", "id": "tr_100001"})})


def mcp(value):
    """A result as Hermes passes it on from an MCP server."""
    return json.dumps({"result": value if isinstance(value, str) else json.dumps(value)})


class Turn:
    def __init__(self, world, text, session="chat", platform="telegram", sender=OWNER, **more):
        self.world, self.platform = world, platform
        self.ids = {"session_id": session, "task_id": uuid.uuid4().hex}
        about = {"is_first_turn": False, "conversation_history": [], **more}
        notes = world.hook(
            "pre_llm_call", **self.ids, user_message=text, platform=platform, sender_id=sender, **about
        )
        self.context = "\n".join(note["context"] for note in notes)

    def tool(self, name, **args):
        from tools.registry import registry

        return json.loads(registry.dispatch(name, args, **self.ids))

    def start(self, name, args, call_id=None):
        """Runs pre_tool_call. Returns its directive, or {}, and a function that ends the call."""
        about = {**self.ids, "tool_name": name, "args": args}
        about["tool_call_id"] = uuid.uuid4().hex if call_id is None else call_id
        directive = next(iter(self.world.hook("pre_tool_call", **about)), {})
        return directive, lambda result, status="ok": self.world.hook(
            "post_tool_call", **about, result=result, status=status
        )

    def outside(self, name, args, result=PAID):
        """Calls another tool, with nobody there to approve. Returns whether it ran."""
        directive, end = self.start(name, args)
        end(*(('{"error": "blocked"}', "blocked") if directive else (result,)))
        return not directive

    def pay(self, amount=20, to="Oxfam", result=PAID):
        return self.outside(WALLET, {"to": to, "amount": amount}, result)

    def reply(self, draft="OK."):
        session = self.ids["session_id"]
        edits = self.world.hook(
            "transform_llm_output", response_text=draft, session_id=session, platform=self.platform
        )
        text = next(iter(edits), draft)
        self.world.hook("post_llm_call", **self.ids, assistant_response=text)
        return text


class Provider:
    """In place of `call_llm`. It is down until a test sets `answer`: text, or a value to send as JSON."""

    def __init__(self):
        self.answer, self.requests = None, []

    def __call__(self, *, messages, **_):
        self.requests.append(messages)
        answer = self.answer(messages) if callable(self.answer) else self.answer
        if answer is None:
            raise ConnectionError("the provider is down")
        message = SimpleNamespace(content=answer if isinstance(answer, str) else json.dumps(answer))
        return SimpleNamespace(choices=[SimpleNamespace(message=message)], usage=None)


class World:
    def __init__(self, home, zone="Europe/Paris", start="03-02 09:00", **settings):
        self.home, self.provider = home, Provider()
        self.data = home / "plugin-data" / PLUGIN
        self.ledger_file = self.data / "ledger.db"
        self._environment = dict(os.environ)
        home.mkdir(parents=True, exist_ok=True)
        os.environ["HERMES_HOME"] = str(home)
        if not (home / "config.yaml").exists():
            self.configure(**{"report_chart": False, "reader_trial": False, "pay_after": "0m", **settings})
        self.fly_to(zone)
        self._travel = time_machine.travel(0, tick=True)
        self._clock = self._travel.start()
        self.at(start)
        self._provider = mock.patch("agent.auxiliary_client.call_llm", self.provider)
        self._provider.start()
        self.restart()

    def close(self):
        self._provider.stop()
        self._travel.stop()
        os.environ.clear()
        os.environ.update(self._environment)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def configure(self, **settings):
        config = {"plugins": {"entries": {PLUGIN: {"settings": settings}}}}
        (self.home / "config.yaml").write_text(json.dumps(config))

    def restart(self):
        from hermes_cli.plugins import PluginContext, PluginManager, PluginManifest

        self.manager = PluginManager()
        self.ctx = PluginContext(PluginManifest(name=PLUGIN), self.manager)
        package.load().register(self.ctx)
        hook = inspect.unwrap(self.manager._hooks["pre_llm_call"][0])
        wiring = inspect.getclosurevars(hook).nonlocals["self"]
        self.app = wiring.app()

    def fly_to(self, zone):
        self.zone = ZoneInfo(zone)
        os.environ["HERMES_TIMEZONE"] = zone

    def at(self, when):
        if isinstance(when, str):
            when = datetime.fromisoformat(when if when[4] == "-" else f"2026-{when}")
        self._clock.move_to(when.replace(tzinfo=when.tzinfo or self.zone).timestamp())
        return self

    def hook(self, name, **about):
        """Unlike Hermes, it lets an exception through, so that a test sees it."""
        results = (callback(**about) for callback in self.manager._hooks.get(name, ()))
        return [result for result in results if result is not None]

    def say(self, text, **who):
        return Turn(self, text, **who)

    def cron(self, prompt="Run the job."):
        return Turn(self, prompt, f"cron_{uuid.uuid4().hex}", "cron", "")

    def type(self, line):
        name, _, rest = line.removeprefix("/").partition(" ")
        return self.manager._plugin_commands[name]["handler"](rest)

    def chat(self, text, sender=OWNER, quoted=None):
        """A message as the 0.19 gateway takes it in. Returns None if it would go to the model."""
        source = SimpleNamespace(
            platform=SimpleNamespace(value="telegram"), user_id=sender, chat_id=sender, chat_type="dm"
        )
        event = SimpleNamespace(text=text, source=source, reply_to_text=quoted)
        text = next((each["text"] for each in self.hook("pre_gateway_dispatch", event=event)), text)
        return self.type(text) if text.startswith("/") else None

    def job(self, key, when=None):
        """What the job's script would print. Scripts are processes of their own."""
        if when:
            self.at(when)
        chats = self.app.host.chats
        was_gateway, chats._saw_gateway = chats._saw_gateway, False
        try:
            return self.type(f"/promises job {key}")
        finally:
            chats._saw_gateway = was_gateway

    def checkin(self, day):
        return self.job("nightly-checkin", f"{day} 21:00")

    def night(self, day, answer):
        self.checkin(day)
        return self.at(f"{day} 21:10").say(answer).reply()

    def report(self, when):
        return self.job("weekly-receipt", when)

    def agree(self, words, tool, **args):
        """The owner says it, the model calls the tool, and the owner confirms if asked."""
        turn = self.say(words)
        result = turn.tool(tool, user_quote=words, **args)
        assert result["ok"] or "ask" in result, result
        text = turn.reply()
        text = text if result["ok"] else self.say("yes").reply()
        if "Try it?" in result.get("ask", ""):  # the call was shown first, and now its reading is
            text = self.say("yes").reply()
        assert "⚠" not in text, text
        return text

    def promise(self, what="Stretch", cadence="daily", **terms):
        self.agree(f"I'll {what} every day", "promise_add", what=what, cadence=cadence, **terms)
        return self.app.ledger().promises()[-1].id

    def stake(self, what="Stretch", amount=20, to="Oxfam", until="2026-04-30", **terms):
        stake = {
            "consequence": f"send ${amount} to {to}",
            "enforcer_tool": WALLET,
            "max_amount": amount,
            "pay_to": to,
        }
        id = self.promise(what, **{"starts": "2026-03-04", **stake, **terms})
        if until:
            self.agree("lock it in", "promise_lock", id=id, until=until)
        return id

    def connect(self, name, answer, allow=True):
        from tools.registry import registry

        registry.register(name, "outside", {"name": name, "parameters": {}}, lambda args, **_: answer(args))
        if allow:
            self.type(f"/promises allow {name}")

    def rows(self):
        return {row["id"]: row for row in self.cron().tool("promise_list")["promises"]}

    def today(self):
        return [row["today"] for row in self.rows().values()]

    def owed(self):
        return [debt["state"] for debt in self.cron().tool("promise_list")["owed"]]
