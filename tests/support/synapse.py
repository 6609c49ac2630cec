"""A real Matrix homeserver on loopback, with Hermes's account and the people who talk to it."""

import json
import threading
import uuid
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

from support.package import ROOT
from support.rig import free_port, serving
from support.waiting import wait_for

PYTHON = ROOT / ".venv-synapse" / "bin" / "python"
IS_INSTALLED = (ROOT / ".venv-synapse" / "installed").exists()

_NO_LIMIT = {"per_second": 1000, "burst_count": 1000}
_CONFIG = {
    "server_name": "localhost",
    "database": {"name": "sqlite3", "args": {"database": ":memory:"}},
    "signing_key_path": "signing.key",
    "report_stats": False,
    "trusted_key_servers": [],
    "federation_domain_whitelist": [],
    "enable_registration": True,
    "enable_registration_without_verification": True,
    "bcrypt_rounds": 4,
    "rc_message": _NO_LIMIT,
    "rc_registration": _NO_LIMIT,
    "rc_room_creation": _NO_LIMIT,
    "rc_joins": {"local": _NO_LIMIT},
    "rc_invites": dict.fromkeys(("per_room", "per_user", "per_issuer"), _NO_LIMIT),
}


def _request(port, method, path, body, headers):
    with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
        connection.request(method, path, body, headers)
        response = connection.getresponse()
        return response, response.read()


class _Relay(BaseHTTPRequestHandler):
    """Hermes's adapter ignores NO_PROXY. This proxy takes it to Synapse, whatever host it names."""

    def _relay(self):
        path = urlsplit(self.path)._replace(scheme="", netloc="").geturl()
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        with suppress(OSError):  # either end is killed during a long poll
            response, answer = _request(self.server.synapse_port, self.command, path, body, self.headers)
            self.send_response(response.status)
            self.send_header("Content-Type", response.getheader("Content-Type"))
            self.end_headers()
            self.wfile.write(answer)

    do_GET = do_POST = do_PUT = _relay  # noqa: N815

    def log_message(self, *_):
        pass


class Account:
    def __init__(self, port, name):
        self._port, self.name, self.token = port, name, ""
        form = {"username": name.lower(), "password": "test", "auth": {"type": "m.login.dummy"}}
        made = self.call("POST", "register", form)
        self.id, self.token = made["user_id"], made["access_token"]
        self.call("PUT", f"profile/{self.id}/displayname", {"displayname": name})

    def call(self, method, path, content=None):
        return json.loads(self._fetch(method, f"v3/{path}", None if content is None else json.dumps(content)))

    def download(self, url):
        return self._fetch("GET", f"v1/media/download/{url.removeprefix('mxc://')}")

    def upload(self, jpeg):
        headers = {"Authorization": f"Bearer {self.token}", "Content-Type": "image/jpeg"}
        return json.loads(_request(self._port, "POST", "/_matrix/media/v3/upload", jpeg, headers)[1])[
            "content_uri"
        ]

    def _fetch(self, method, path, body=None):
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        response, answer = _request(self._port, method, f"/_matrix/client/{path}", body, headers)
        assert response.status == 200, answer
        return answer


class Room:
    """Of Hermes and these people. With one person it is a direct chat."""

    def __init__(self, bot, host, *guests):
        self._bot, self._host, self._read = bot, host, 0
        form = {"invite": [each.id for each in (bot, *guests)], "is_direct": not guests}
        self.id = host.call("POST", "createRoom", form)["room_id"]
        for each in (bot, *guests):
            each.call("POST", f"join/{self.id}", {})

    def send(self, text, sender=None, **more):
        content = {"msgtype": "m.text", "body": text, "m.mentions": {}} | more
        (sender or self._host).call("PUT", f"rooms/{self.id}/send/m.room.message/{uuid.uuid4()}", content)

    def mention(self, text, sender=None):
        """As Element sends a message that starts with the bot's pill."""
        pill = f'<a href="https://matrix.to/#/{self._bot.id}">{self._bot.name}</a>'
        html = {"format": "org.matrix.custom.html", "formatted_body": f"{pill}: {text}"}
        self.send(f"{self._bot.name}: {text}", sender, **html, **{"m.mentions": {"user_ids": [self._bot.id]}})

    def said(self):
        """The content of each of Hermes's messages."""
        events = self._host.call("GET", f"rooms/{self.id}/messages?dir=f&limit=500")["chunk"]
        return [
            each["content"] for each in events if each["sender"] == self._bot.id and "body" in each["content"]
        ]

    def expect(self, wanted, field="body"):
        """Hermes's next message that holds the text. Earlier ones are passed over."""

        def find():
            for number, content in enumerate(self.said()[self._read :], self._read + 1):
                if wanted in content[field]:
                    self._read = number
                    return content
            return None

        try:
            return wait_for(find, repr(wanted))
        except AssertionError as error:
            raise AssertionError(f"{error}; got {self.said()[self._read :]}") from None


class Synapse:
    def __init__(self, port, relay_port):
        self._port, self._relay_port = port, relay_port

    def register(self, name):
        return Account(self._port, name)

    def hermes_env(self, bot, allowed, home):
        return {
            "MATRIX_HOMESERVER": f"http://127.0.0.1:{self._port}",
            "MATRIX_PROXY": f"http://127.0.0.1:{self._relay_port}",
            "MATRIX_USER_ID": bot.id,
            "MATRIX_ACCESS_TOKEN": bot.token,
            "MATRIX_ALLOWED_USERS": ",".join(each.id for each in allowed),
            "MATRIX_HOME_ROOM": home.id,
        }


@contextmanager
def running(folder):
    folder.mkdir()
    port = free_port()
    listener = {
        "port": port,
        "bind_addresses": ["127.0.0.1"],
        "type": "http",
        "resources": [{"names": ["client"]}],
    }
    (folder / "homeserver.yaml").write_text(json.dumps(_CONFIG | {"listeners": [listener]}))
    (folder / "signing.key").write_text(f"ed25519 a_test {'A' * 43}\n")
    command = [PYTHON, "-m", "synapse.app.homeserver", "-c", "homeserver.yaml"]
    with serving(command, port, folder / "log"), ThreadingHTTPServer(("127.0.0.1", 0), _Relay) as relay:
        relay.synapse_port = port
        threading.Thread(target=relay.serve_forever, daemon=True).start()
        try:
            yield Synapse(port, relay.server_port)
        finally:
            relay.shutdown()
