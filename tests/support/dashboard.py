"""Hermes's real dashboard on loopback, and a browser to look at it."""

import os
import re
import shutil
import signal
import subprocess
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from unittest.mock import patch

import hermes_cli
import httpx

from support.rig import HERMES, wait_for
from support.world import PLUGIN, World

ROUTES = f"/api/plugins/{PLUGIN}"
FRONT_END = str(Path(hermes_cli.__file__).with_name("web_dist"))


def find_browser():
    return shutil.which(os.environ.get("CHROMIUM") or "chromium")


@contextmanager
def world_of(rig):
    """The plugin in this process, on the rig's ledger, at the real time, and blind to any other Hermes."""
    with patch.dict(os.environ, rig.env, clear=True), World(rig.home, rig.zone, datetime.now(UTC)) as world:
        yield world


@contextmanager
def serve(rig, hermes=HERMES, **env):
    """Gives the dashboard's address."""
    log_file = rig.folder / "dashboard.log"
    with open(log_file, "w") as log:
        process = subprocess.Popen(
            [hermes, "dashboard", "--no-open", "--skip-build", "--port", "0"],
            env=rig.env | {"PYTHONUNBUFFERED": "1"} | env,
            cwd=rig.folder,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            start_new_session=True,
        )

    def address():
        assert process.poll() is None, log_file.read_text()
        return re.search(r"http://127\.0\.0\.1:[1-9]\d+", log_file.read_text())

    try:
        yield wait_for(address, "the dashboard", 120)[0]
    finally:
        if process.poll() is None:
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def client(address, *, with_token):
    """The page hands its script the token, as here."""
    web = httpx.Client(base_url=address, trust_env=False, timeout=60)
    if with_token:
        web.headers["X-Hermes-Session-Token"] = re.search(r'SESSION_TOKEN__="(.+?)"', web.get("/").text)[1]
    return web


@contextmanager
def browser():
    from playwright.sync_api import sync_playwright

    # No name resolves, so neither the browser nor a theme's web font leaves loopback.
    offline = [
        "--disable-quic",
        "--no-proxy-server",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_browser(), args=offline)
