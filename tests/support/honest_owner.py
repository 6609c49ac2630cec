"""What an owner really did, day by day, and which periods that kept or lost.

This is the money test's oracle. It follows the docs, and imports nothing from the plugin.
"""

import calendar
from dataclasses import dataclass, field
from datetime import date, timedelta

DAY = timedelta(days=1)
FIRST, LAST = date(2027, 3, 1), date(2027, 4, 4)  # five whole weeks, in which the clocks go forward
WEEKDAYS = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"]

BY_DATA = {"data_decides": True}
TERMS = {
    "Stretch": {"cadence": "daily"},
    "Walk": {"cadence": "daily", "target": 8000, "unit": "steps"},
    "Coffee": {"cadence": "daily", "limit": 4, "unit": "cups"},
    "Code": {"cadence": "daily", "rule": "count >= 1", **BY_DATA},
    "Swim": {"cadence": "weekdays", "days": ["mon", "wed", "fri"]},
    "Calls": {"cadence": "weekdays", "days": WEEKDAYS[:5], "target": 40, "unit": "calls"},
    "Plants": {"cadence": "daily", "every": 3},
    "Write": {"cadence": "daily", "target": 500, "unit": "words", "rule": "sum(amount)", **BY_DATA},
    "Gym": {"cadence": "weekly", "per_week": 3},
    "Row": {"cadence": "weekly", "per_week": 3, "target": 30, "unit": "minutes"},
    "Yoga": {"cadence": "weekly", "per_week": 4, "rule": "count >= 1", **BY_DATA},
    "Read": {"cadence": "weekly", "target": 140, "unit": "pages"},
    "Cycle": {"cadence": "weekly", "target": 70, "unit": "laps", "rule": "sum(amount)", **BY_DATA},
    "Snacks": {"cadence": "weekly", "limit": 28, "unit": "bars"},
    "Hike": {"cadence": "monthly", "per_month": 12},
    "Sketch": {"cadence": "monthly", "target": 310, "unit": "drawings"},
    "Taxi": {"cadence": "monthly", "limit": 93, "unit": "rides"},
    "Wake": {"cadence": "daily", "by": "08:30"},
    "Pills": {"cadence": "daily", "times": ["08:00", "12:00"], "nag_every": 60},
    "Plank": {"cadence": "daily", "target": 60, "unit": "reps", "ramp_by": 10, "ramp_to": 85},
    "Soda": {"cadence": "weekly", "limit": 28, "unit": "cans", "ramp_by": 3, "ramp_to": 21},
    "Rent": {"cadence": "monthly", "on_day": 31},
    "Deck": {"cadence": "once"},
    "Weight": {"cadence": "once", "start_value": 84, "reach": 79, "unit": "kg"},
}


def days(first, last):
    return [first + DAY * n for n in range((last - first).days + 1)]


@dataclass
class Habit:
    what: str
    first: date
    last: date
    terms: dict  # as they were first agreed
    did: dict = field(default_factory=dict)  # by day: the amount, or 1 and 0 for yes and no
    changes: list = field(default_factory=list)  # the day from which each holds, and its terms

    @property
    def payee(self):
        return f"{self.what} Fund"

    @property
    def is_once(self):
        return self.terms["cadence"] == "once"

    @property
    def is_pooled(self):
        return self.terms["cadence"] in ("weekly", "monthly") and "on_day" not in self.terms

    @property
    def has_amounts(self):
        return "unit" in self.terms

    def terms_on(self, day):
        terms = dict(self.terms)
        for since, changed in self.changes:
            terms |= changed if since <= day else {}
        if "ramp_by" in terms:
            first = self.period(self.first)[0]
            moved = (min(day, self.last) - first).days // 7 * terms["ramp_by"]
            if "target" in terms:
                terms["target"] = min(terms["target"] + moved, terms["ramp_to"])
            else:
                terms["limit"] = max(terms["limit"] - moved, terms["ramp_to"])
        return terms

    def is_due(self, day):
        is_its_turn = (day - self.first).days % self.terms.get("every", 1) == 0
        is_its_weekday = WEEKDAYS[day.weekday()] in self.terms.get("days", WEEKDAYS)
        is_its_date = day.day == self.terms.get("on_day", day.day)
        return self.first <= day <= self.last and is_its_turn and is_its_weekday and is_its_date

    def period(self, day):
        """The first and last day of what is won or lost as one."""
        match self.terms["cadence"]:
            case "once":
                return self.last, self.last
            case "weekly":
                return day - DAY * day.weekday(), day + DAY * (6 - day.weekday())
            case "monthly" if self.is_pooled:
                return day.replace(day=1), day.replace(day=calendar.monthrange(day.year, day.month)[1])
        return day, day

    def is_lost(self, period):
        amounts = [self.did[day] for day in days(*period) if self.is_due(day)]
        if not amounts:
            return False
        terms = self.terms_on(period[0])

        def share(goal):
            """Of a part period, to the nearest whole."""
            return int(goal * len(amounts) / len(days(*period)) + 0.5)

        if "reach" in terms:
            return amounts[-1] > terms["reach"]
        if "limit" in terms:
            return sum(amounts) > terms["limit"]
        if times := terms.get("per_week") or terms.get("per_month"):
            return sum(amount >= terms.get("target", 1) for amount in amounts) < share(times)
        return sum(amounts) < share(terms.get("target", 1))

    def lost(self):
        return {period for period in map(self.period, self.did) if self.is_lost(period)}

    def tighten(self, today):
        """In the morning. A day's goal holds at once, and a week's or a month's from the next one."""
        latest = self.terms_on(date.max)
        name = next(each for each in ("per_week", "per_month", "target", "limit") if each in latest)
        step = max(latest[name] // 10, 1)
        harder = {name: latest[name] + (-step if name == "limit" else step)}
        self.changes.append((self.period(today)[1] + DAY if self.is_pooled else today, harder))
        return harder


def make_up(what, rng):
    """A habit whose periods are near their goal, on one side or the other."""
    terms, first = TERMS[what], FIRST + DAY * rng.randrange(6)
    last = {"once": first + DAY * rng.randint(8, 25), "monthly": date(2027, 3, 31)}.get(
        terms["cadence"], LAST
    )
    habit = Habit(what, first, last, terms)
    length = len(days(*habit.period(first)))
    times = terms.get("per_week") or terms.get("per_month")
    goal = terms.get("target") or terms.get("limit")
    end_value = rng.choice([78, 79, 80, 81])
    for day in filter(habit.is_due, days(first, last)):
        if "reach" in terms:
            habit.did[day] = end_value + min((last - day).days // 3 + (day < last) * 2, 4)
        elif times:
            habit.did[day] = (goal or 1) if rng.random() < (times + 0.5) / length else (goal or 0) // 2
        elif "limit" in terms:
            habit.did[day] = round(goal / length * rng.choice([0, 0.5, 1, 1, 1.5, 2.5]))
        elif goal:
            habit.did[day] = round(goal / length * rng.choice([0, 0.8, 1, 1, 1.2, 1.5, 1.5]))
        else:
            habit.did[day] = int(rng.random() < (0.5 if habit.is_once or "on_day" in terms else 0.75))
    return habit
