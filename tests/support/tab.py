"""The tab's routes, called in this process on a `World`."""

from fastapi import FastAPI
from fastapi.testclient import TestClient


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
