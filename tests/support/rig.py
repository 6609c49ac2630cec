"""Real Hermes in a throwaway home, with a scripted model and a Bot API on loopback."""

import itertools
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import threading
import time
from collections import deque
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qsl

from support.package import ROOT
from support.world import OWNER, PLUGIN

HERMES = Path(sys.executable).with_name("hermes")
GIT_SERVER = Path(os.environ.get("MCP_SERVER_GIT", ROOT / ".venv-git" / "bin" / "mcp-server-git"))
FRIEND = "88"  # Hermes lets this account in, but the promises are not theirs


def wait_for(condition, what, seconds=150):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        time.sleep(0.1)
    return found


def afternoon_zone():
    """A zone in which it is now about 15:00, so that no test meets noon, 21:00 or midnight."""
    offset = (15 - datetime.now(UTC).hour + 12) % 24 - 12
    return f"Etc/GMT{-offset:+d}"


def git(folder, *args, when=None):
    dates = {"GIT_AUTHOR_DATE": str(when), "GIT_COMMITTER_DATE": str(when)} if when else {}
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]
    subprocess.run(
        ["git", *identity, *args], cwd=folder, env=os.environ | dates, check=True, capture_output=True
    )


def copy_of_plugin(target):
    """The working tree, without what is not shipped."""
    unshipped = shutil.ignore_patterns(".*", "tests", "build", "dist", "*.egg-info", "__pycache__")
    return shutil.copytree(ROOT, target, ignore=unshipped)


class Model:
    """Plays its steps in order. A step is a reply, or a tool's name with its arguments."""

    def __init__(self):
        self.steps, self.requests = deque(), []
        self._ids = itertools.count()

    def answer(self, request):
        self.requests.append(request)
        # Titles and summaries come without tools, and are no part of the script.
        step = self.steps.popleft() if request.get("tools") and self.steps else "OK."
        if isinstance(step, str):
            return {"role": "assistant", "content": step}, "stop"
        function = {"name": step[0], "arguments": json.dumps(step[1])}
        call = {"index": 0, "id": f"call_{next(self._ids)}", "type": "function", "function": function}
        return {"role": "assistant", "content": None, "tool_calls": [call]}, "tool_calls"

    def turns(self):
        return [request for request in self.requests if request.get("tools")]


class Chat:
    """Telegram's Bot API, as far as the adapter uses it."""

    def __init__(self):
        self.sent, self.updates, self.is_polled = [], [], False
        self._ids = itertools.count(1)

    def send(self, text, sender=OWNER, quoted=None):
        message = self._message(sender, text) | {
            "from": {"id": int(sender), "is_bot": False, "first_name": "A"}
        }
        if text.startswith("/"):
            message["entities"] = [{"type": "bot_command", "offset": 0, "length": len(text.split()[0])}]
        if quoted:
            message["reply_to_message"] = self._message(sender, quoted) | {"from": self.answer("getMe", {})}
        self.updates.append({"update_id": len(self.updates) + 1, "message": message})

    def expect(self, wanted, to=OWNER):
        """The next message to this chat that holds the text. Earlier ones are passed over."""

        def find():
            return next(
                (at + 1 for at, (chat, text) in enumerate(self.sent) if chat == to and wanted in text), 0
            )

        try:
            at = wait_for(find, repr(wanted))
        except AssertionError as error:
            raise AssertionError(f"{error}; got {self.sent}") from None
        text = self.sent[at - 1][1]
        del self.sent[:at]
        return text

    def answer(self, method, form):
        if method == "getMe":
            return {"id": 1, "is_bot": True, "first_name": "Hermes", "username": "test_bot"}
        if method == "getWebhookInfo":
            return {"url": "", "has_custom_certificate": False, "pending_update_count": 0}
        if method == "getUpdates":
            self.is_polled = True
            time.sleep(0.1)
            return [each for each in self.updates if each["update_id"] >= int(form.get("offset", 0))]
        if method not in ("sendMessage", "editMessageText", "sendPhoto", "sendDocument", "sendMediaGroup"):
            return True
        text = re.sub(r"\\(.)", r"\1", form.get("text", f"<{method}>"))  # Markdown's escapes
        self.sent.append((form["chat_id"], text))
        message = self._message(form["chat_id"], text)
        return [message] if method == "sendMediaGroup" else message

    def _message(self, chat, text):
        return {
            "message_id": next(self._ids),
            "date": int(time.time()),
            "chat": {"id": int(chat), "type": "private"},
            "text": text,
        }


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body, rig = self.rfile.read(int(self.headers.get("Content-Length", 0))), self.server.rig
        path = self.path.removeprefix(rig.url)  # the adapter sends even loopback through the proxy
        if path.startswith("/bot"):
            parts = re.findall(rb'name="(\w+)"\r\n\r\n([^\r]*)', body)
            form = {key.decode(): value.decode() for key, value in parts} or dict(parse_qsl(body.decode()))
            self._send(json.dumps({"ok": True, "result": rig.chat.answer(path.rpartition("/")[2], form)}))
        elif path == "/v1/chat/completions":
            self._complete(rig.model, json.loads(body))
        else:
            self.send_error(404)

    def _complete(self, model, request):
        message, reason = model.answer(request)
        choice = {
            "index": 0,
            "delta" if request.get("stream") else "message": message,
            "finish_reason": reason,
        }
        text = json.dumps({"id": "1", "created": 0, "model": "scripted", "choices": [choice]})
        if request.get("stream"):
            self._send(f"data: {text}\n\ndata: [DONE]\n\n", "text/event-stream")
        else:
            self._send(text)

    def _send(self, text, kind="application/json"):
        with suppress(ConnectionError):
            self.send_response(200)
            self.send_header("Content-Type", kind)
            self.send_header("Content-Length", str(len(text.encode())))
            self.end_headers()
            self.wfile.write(text.encode())

    def log_message(self, *_):
        pass


class Rig:
    def __init__(self, folder, zone=None):
        self.folder, self.home = folder, folder / "hermes"
        self.home.mkdir(parents=True)
        self.zone = zone or afternoon_zone()
        self.model, self.chat = Model(), Chat()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.rig = self
        threading.Thread(target=self._server.serve_forever, daemon=True).start()
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        self.config = {
            "model": {
                "provider": "custom",
                "default": "scripted",
                "base_url": f"{self.url}/v1",
                "api_key": "none",
                "context_length": 200_000,
            },
            "timezone": self.zone,
            "platforms": {"telegram": {"enabled": True, "extra": {"base_url": f"{self.url}/bot"}}},
            "security": {"tirith_enabled": False, "allow_lazy_installs": False},
            "memory": {"nudge_interval": 0},
            "skills": {"creation_nudge_interval": 0},
            "mcp_servers": {},
        }
        # Only these reach Hermes. As its proxy, the rig refuses whatever would leave loopback.
        self.env = {
            "PATH": os.environ["PATH"],
            "HOME": str(folder),
            "HERMES_HOME": str(self.home),
            "LANG": "C.UTF-8",
            "HTTP_PROXY": self.url,
            "HTTPS_PROXY": self.url,
            "NO_PROXY": "127.0.0.1,localhost",
            "TELEGRAM_BOT_TOKEN": "1:test",
            "TELEGRAM_ALLOWED_USERS": f"{OWNER},{FRIEND}",
            "TELEGRAM_HOME_CHANNEL": FRIEND,
            "HERMES_TELEGRAM_DISABLE_FALLBACK_IPS": "1",
        }

    def close(self):
        self._server.shutdown()
        self._server.server_close()

    def save_config(self, **settings):
        plugins = {"enabled": [PLUGIN], "entries": {PLUGIN: {"settings": settings}}}
        (self.home / "config.yaml").write_text(json.dumps(self.config | {"plugins": plugins}))

    def install(self, **settings):
        copy_of_plugin(self.home / "plugins" / PLUGIN)
        self.save_config(**settings)

    def install_from_git(self):
        source = copy_of_plugin(self.folder / "source")
        for step in (["init"], ["add", "."], ["commit", "-m", "Copy"]):
            git(source, *step)
        (self.home / "config.yaml").write_text(json.dumps(self.config))
        output = self.hermes("plugins", "install", source.as_uri(), "--enable")
        shutil.rmtree(source)
        return output

    def add_wallet(self):
        args = [str(Path(__file__).with_name("wallet.py")), str(self.folder / "transfers")]
        self.config["mcp_servers"]["wallet"] = {"command": sys.executable, "args": ["-P", *args]}

    def transfers(self):
        log = self.folder / "transfers"
        return (
            [(each["to"], each["amount"]) for each in map(json.loads, log.read_text().splitlines())]
            if log.exists()
            else []
        )

    def add_git(self):
        (repository := self.folder / "code").mkdir()
        git(repository, "init")
        self.config["mcp_servers"]["git"] = {"command": str(GIT_SERVER), "args": []}
        return repository

    def run(self, *command, **env):
        done = subprocess.run(
            command,
            env=self.env | env,
            cwd=self.folder,
            capture_output=True,
            text=True,
            stdin=subprocess.DEVNULL,
            timeout=180,
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def hermes(self, *args, **env):
        return self.run(HERMES, *args, **env)

    def ask(self, text, *steps, **env):
        """One turn of `hermes chat`."""
        self.model.steps.extend(steps)
        return self.hermes("chat", "-Q", "-q", text, **env)

    def script(self, key, *options, **env):
        return self.run(sys.executable, *options, self.home / "scripts" / f"{PLUGIN}-{key}.py", **env)

    def make_due(self, *titles):
        """The gateway's next tick, at most a minute away, then runs these jobs."""
        past = (datetime.now(UTC) - timedelta(minutes=1)).isoformat()
        code = (
            "import sys; from cron import jobs\n"
            "for job in jobs.list_jobs():\n"
            f"    job['name'] in sys.argv[1:] and jobs.update_job(job['id'], {{'next_run_at': {past!r}}})"
        )
        self.run(sys.executable, "-c", code, *titles)

    @contextmanager
    def gateway(self):
        with open(self.folder / "gateway.log", "w") as log:
            process = subprocess.Popen(
                [HERMES, "gateway", "run"],
                env=self.env,
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        try:
            wait_for(lambda: self.chat.is_polled, "the gateway", 90)
            yield self.chat
        finally:
            os.killpg(process.pid, signal.SIGKILL)
            process.wait()

    def talk(self, text, *steps, until, sender=OWNER):
        """Sends a message, with what the model will do, and returns the reply that holds `until`."""
        self.model.steps.extend(steps)
        self.chat.send(text, sender)
        reply = self.chat.expect(until, sender)
        time.sleep(1.5)  # the gateway frees the session a moment after it has replied
        return reply
