"""The tab's routes, called in this process on a `World`."""

import gettext

from fastapi import FastAPI
from fastapi.testclient import TestClient

from accountability_partner.display import catalogue


class Bracketed(gettext.NullTranslations):
    """A made-up language with a decimal comma, whose words are the English ones «in brackets»."""

    def gettext(self, message):
        return f"«{message}»"

    def ngettext(self, one, many, count):
        return self.gettext(one if count == 1 else many)

    def pgettext(self, context, message):
        marks = {"between thousands": ".", "before decimals": ","}
        is_layout = "|" in message or not any(map(str.isalpha, message))
        return marks.get(context, message if is_layout else self.gettext(message))


def translate_with(monkeypatch, translations):
    """For every language but English, so that a test does not depend on a translator's choice of words."""
    english = gettext.NullTranslations()
    monkeypatch.setattr(catalogue, "_catalogue", lambda code: english if code == "en" else translations)


class Tab:
    def __init__(self, world):
        server = FastAPI()
        server.include_router(world.manager._plugin_commands["promises"]["handler"].routes())
        self.client = TestClient(server)

    def get(self, path):
        response = self.client.get(path)
        assert response.status_code == 200, response.text
        return response.json()

    def post(self, path, id, day, **more):
        """Days are written "03-04". A refusal comes back as `detail`."""
        body = {"id": id, "day": day if day[4] == "-" else f"2026-{day}", **more}
        return self.client.post(path, json=body).json()

    def mark(self, id, day, mark=None, **more):
        return self.post("/mark", id, day, mark=mark, **more)

    def row(self, id=1):
        return next(row for row in self.get("/overview")["promises"] if row["id"] == id)

    def states(self, id, days):
        """Of the calendar's last days."""
        return " ".join(day["state"] for day in self.get(f"/promises/{id}")["days"][-days:])
