"""A voice that responds to the owner. It shapes tone, and never a number."""

from __future__ import annotations

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from ..core import codec
from ..core.notices import DayMarked, Notice
from ..flows import owner
from ..flows.context import Context
from ..handlers.app import App, log
from ..handlers.commands import parsing
from ..handlers.commands.parsing import Command
from ..language import vocabulary
from ..records import Mark
from ..storage.database import new_file

MOST_A_MESSAGE = 0.35
HALF_LIFE = timedelta(hours=6)
TRAITS, TRAIT_STEP = ("warmth", "playfulness", "directness"), 0.02
TRAIT_SHOWS, TRAIT_HALF_LIFE = 2.5 * TRAIT_STEP, timedelta(days=3)
BREAK = timedelta(hours=1)

# Writing the time of every message would cost more than all the rest.
_SAVED_EVERY = timedelta(minutes=10)
_NEGATION = re.compile(
    r"\b(no|not|never|nothing|isnt|arent|wasnt|dont|doesnt|hardly|less|from)"
    r"( (so|too|that|very|really|at all|feel|feeling|been|look|be|a|longer))* $"
)
_NOT_OWN_WORDS = re.compile(r'```.*?(?:```|\Z)|`[^`\n]*`|"[^"\n]*"|“[^”\n]*”|^>[^\n]*', re.S | re.M)

Signal = Mapping[str, Any]


@dataclass(frozen=True)
class Mood:
    at: datetime  # of the owner's last message
    valence: float = 0.0
    energy: float = 0.0
    rapport: float = 0.3
    warmth: float = 0.5
    playfulness: float = 0.5
    directness: float = 0.5
    on: bool = True

    def faded(self, now: datetime) -> Mood:
        left = 0.5 ** max((now - self.at) / HALF_LIFE, 0)
        kept = 0.5 ** max((now - self.at) / TRAIT_HALF_LIFE, 0)
        traits: dict[str, Any] = {name: 0.5 + (getattr(self, name) - 0.5) * kept for name in TRAITS}
        return replace(self, at=now, valence=self.valence * left, energy=self.energy * left, **traits)

    def sobered(self) -> Mood:
        return replace(self, valence=min(self.valence, 0), energy=min(self.energy, 0))

    def moved(self, signals: Sequence[Signal], start: Mood, *, steadies: bool = False) -> Mood:
        """`start` is the mood before this message, which may have moved it once already."""

        def total(name: str) -> float:
            return float(sum(signal.get(name, 0) for signal in signals))

        energy = self.energy / 2 if steadies else self.energy
        shift = (self.valence + total("valence") - start.valence, energy + total("energy") - start.energy)
        scale = min(1.0, MOST_A_MESSAGE / (math.hypot(*shift) or 1))
        traits: dict[str, Any] = {
            name: _within(getattr(self, name) + total(name) * TRAIT_STEP, 0.1, 0.9) for name in TRAITS
        }
        return replace(
            self,
            valence=_within(start.valence + shift[0] * scale, -1, 1),
            energy=_within(start.energy + shift[1] * scale, -1, 1),
            rapport=_within(self.rapport + total("rapport"), 0, 1),
            **traits,
        )

    def describe(self, signals: Sequence[Signal] = ()) -> str:
        """What this very message asks for shows at once. Otherwise a trait needs three signals."""

        def leaning(name: str) -> float:
            return float(sum(signal.get(name, 0) for signal in signals) or getattr(self, name) - 0.5)

        is_low = self.valence < -0.2
        parts = [
            _pick(self.valence, 0.2, "gentle", "even", "cheerful"),
            _pick(self.energy, 0.2, "calm", "steady", "lively"),
            _pick(leaning("warmth"), TRAIT_SHOWS, "reserved", "", "warm"),
            _pick(leaning("playfulness"), TRAIT_SHOWS, "serious", "", "" if is_low else "playful"),
            _pick(leaning("directness"), TRAIT_SHOWS, "thorough", "", "brief"),
            _pick(self.rapport - 0.4, 0.25, "formal", "", "familiar"),
        ]
        return ", ".join(filter(None, parts))


class Companion:
    def __init__(self, app: App) -> None:
        self._app = app
        self._signals = vocabulary.read("mood")
        self._patterns = {
            name: re.compile(rf"(?<![a-z])(?:{signal['words']})(?![a-z])")
            for name, signal in self._signals.items()
            if "words" in signal
        }
        self._stored: tuple[object, Mood | None] = (None, None)
        self._last_message: dict[Path, datetime] = {}
        self._start: tuple[object, Mood] | None = None
        self.command = parsing.simple(app, "/mood", self._command)

    def pre_llm_call(
        self, session_id: object = "", task_id: object = "", **_: object
    ) -> dict[str, str] | None:
        turn, now = self._app.turn(session_id, task_id), datetime.now(UTC)
        if turn is None or not turn.is_owner or not (stored := self._load(now)).on:
            return None
        away = now - max(self._last_message.get(self._path(), stored.at), stored.at)
        self._last_message[self._path()] = now
        signals = self._heard(turn.words or "")
        if not turn.is_answer:  # an answer has been through `observe` just before
            self._start = None
        mood = self._feel(stored.faded(now), signals, (turn.session, turn.words))
        if signals or not timedelta(0) <= now - stored.at < _SAVED_EVERY or self._stored[1] is None:
            self._save(mood)
        line = [f"Tone only, never facts or numbers: be {mood.describe(signals)}; never scold."]
        line += [signal["setback"] for signal in signals if "setback" in signal]
        if away >= BREAK:
            line.append(f"They are back after {_length(away)}.")
        return {"context": " ".join(line)}

    def observe(self, context: Context, notices: Sequence[Notice]) -> Sequence[Notice]:
        days = [each for each in notices if isinstance(each, DayMarked)]
        marks = {each.history.mark(each.day) for each in days} & {Mark.KEPT, Mark.MISSED}
        if marks and (stored := self._load(context.now)).on:
            message = context.now if context.words is None else (context.session, context.words)
            signals = [self._signals[str(mark)] for mark in marks]
            self._save(self._feel(stored.faded(context.now), signals, message, steadies=Mark.MISSED in marks))
        return ()

    def _command(self, command: Command) -> str:
        owner.require_reader(command.context)
        now, deed = command.context.now, command.choice("[reset|on|off]", "", "reset", "on", "off")
        mood = self._load(now).faded(now)
        if deed:
            mood = Mood(now, on=mood.on) if deed == "reset" else replace(mood, on=deed == "on")
            self._save(mood)
        if not mood.on:
            return "Mood is off. /mood on turns it back on."
        traits = ", ".join(f"{name} {getattr(mood, name):.2f}" for name in ("rapport", *TRAITS))
        return f"Mood: {mood.describe()}\nvalence {mood.valence:+.2f}, energy {mood.energy:+.2f}\n{traits}"

    def _heard(self, words: str) -> list[Signal]:
        text = _NOT_OWN_WORDS.sub(" ", re.sub("['\u2019]", "", words[:2000].lower()))
        signals = [
            self._signals[name]
            for name, pattern in self._patterns.items()
            if any(not _NEGATION.search(text, 0, found.start()) for found in pattern.finditer(text))
        ]
        if _has_setback(signals):  # "great, broken again" is no praise
            return [signal for signal in signals if signal.get("valence", 0) <= 0]
        return signals

    def _feel(
        self, mood: Mood, signals: Sequence[Signal], message: object, *, steadies: bool = False
    ) -> Mood:
        if self._start is None or self._start[0] != message or mood.at - self._start[1].at > _SAVED_EVERY:
            self._start = (message, mood)
        start = self._start[1]
        if _has_setback(signals):  # or earlier cheer would outlast several complaints
            mood, start = mood.sobered(), start.sobered()
        return mood.moved(signals, start, steadies=steadies)

    def _path(self) -> Path:
        return self._app.host.data_folder() / "mood.json"

    def _load(self, now: datetime) -> Mood:
        """A lost or damaged mood starts afresh: it is not worth a message."""
        path = self._path()
        try:
            stat = path.stat()
            if (stamp := (path, stat.st_ino, stat.st_mtime_ns)) != self._stored[0]:
                self._stored = (stamp, codec.load(Mood, path.read_bytes()))
        except (OSError, ValueError):
            self._stored = (None, None)
        return self._stored[1] or Mood(now)

    def _save(self, mood: Mood) -> None:
        self._stored = (None, mood)
        try:
            with new_file(self._path()) as scratch:
                scratch.write_text(codec.dump(mood))
        except OSError:
            log.exception("The mood was not saved")


def load(app: App) -> Companion:
    return Companion(app)


def _has_setback(signals: Sequence[Signal]) -> bool:
    return any("setback" in signal for signal in signals)


def _within(value: float, least: float, most: float) -> float:
    return min(most, max(least, value))


def _pick(value: float, margin: float, low: str, middle: str, high: str) -> str:
    return low if value < -margin else high if value > margin else middle


def _length(away: timedelta) -> str:
    if away.days > 1:
        return f"{away.days} days"
    return "1 hour" if away // BREAK == 1 else f"{away // BREAK} hours"
