// What is due, what is at risk, and what is owed.

import { Answers, DayDialog } from "./answers.js";
import { CellIcon, describe, Legend } from "./cells.js";
import { format } from "./dates.js";
import { Debt } from "./money.js";
import { Facts, Meter, Panel, PromiseLink, Tag, Trouble } from "./parts.js";
import { Save } from "./saving.js";
import { Fragment, h, useContext, useState } from "./sdk.js";

const EXAMPLES = [
  "I'll stretch every day",
  "I'll run 15 km a week",
  "Gym three times a week, or I send $20 to GiveDirectly",
];

export function Today({ overview }) {
  const { today, promises, debts, past, problems } = overview;
  const [opened, setOpened] = useState(null);
  const due = promises.filter((each) => each.is_due);
  const waiting = due.filter((each) => each.is_waiting).length;
  const atRisk = promises.filter((each) => each.at_risk);

  function list(title, chosen, daysAgo, aside) {
    const rows = chosen.map((promise) => h(Row, { key: promise.id, promise, daysAgo, onOpen: setOpened }));
    return rows.length > 0 && h(Panel, { title, aside }, h("ul", { className: "ap-rows" }, rows));
  }

  return h(
    Fragment,
    null,
    problems.map((text) => h(Trouble, { key: text, title: "Settings", text })),
    promises.length === 0 && h(FirstSteps, { isFirst: past.length === 0 }),
    list(
      format(today, { weekday: "long", month: "long", day: "numeric" }),
      due,
      0,
      waiting ? `${waiting} to answer` : "All answered",
    ),
    list(
      "Still open from yesterday",
      promises.filter((each) => each.yesterday_waits),
      1,
    ),
    // Below the buttons, so that a new risk or debt moves none of them from under the pointer.
    atRisk.length + debts.length > 0 &&
      h(
        "div",
        { className: "ap-columns" },
        atRisk.length > 0 && h(AtRisk, { promises: atRisk }),
        debts.length > 0 && h(OpenDebts, { debts }),
      ),
    list(
      "Not due today",
      promises.filter((each) => !each.is_due),
      0,
    ),
    h(Legend, { days: promises.flatMap((each) => each.days) }),
    past.length > 0 &&
      h(
        Panel,
        { title: "Finished and dropped" },
        h(
          "ul",
          { className: "ap-wrap" },
          past.map((each) => h("li", { key: each.id }, h(PromiseLink, each))),
        ),
      ),
    opened && h(DayDialog, { ...opened, onClose: () => setOpened(null) }),
  );
}

function Row({ promise, daysAgo, onOpen }) {
  const save = useContext(Save);
  const day = promise.days.at(-1 - daysAgo);
  const facts = [promise.schedule, promise.so_far, promise.streak];
  return h(
    "li",
    { className: "ap-promise" },
    h(
      "div",
      { className: "ap-about" },
      h(
        "div",
        { className: "ap-wrap" },
        h(PromiseLink, promise),
        promise.badges.map((text) => h(Tag, { key: text }, text)),
      ),
      h(Facts, { facts, className: "ap-small" }),
    ),
    h(LastDays, { promise, onOpen }),
    h(Strength, { percent: promise.strength }),
    (daysAgo > 0 || promise.can_mark) && h(Answers, { promise, day, onAnswer: save }),
  );
}

function LastDays({ promise, onOpen }) {
  return h(
    "div",
    { className: "ap-last-days", role: "group", "aria-label": "The last seven days" },
    promise.days.map((day) =>
      h(
        "button",
        {
          key: day.day,
          type: "button",
          disabled: !day.form,
          title: describe(day),
          "aria-label": describe(day),
          onClick: () => onOpen({ promise, day }),
        },
        h("span", { className: "ap-soft" }, format(day.day, { weekday: "narrow" })),
        h(CellIcon, { state: day.state }),
      ),
    ),
  );
}

function Strength({ percent }) {
  return h(
    "div",
    { className: "ap-strength ap-small" },
    percent !== null &&
      h(
        Fragment,
        null,
        h("span", null, h("span", { className: "ap-soft" }, "strength "), h("b", null, percent)),
        h(Meter, { percent }),
      ),
  );
}

function AtRisk({ promises }) {
  const rows = promises.map((each) =>
    h("li", { key: each.id }, h(PromiseLink, each), h("p", { className: "ap-soft ap-small" }, each.at_risk)),
  );
  return h(Panel, { title: "At risk", tone: "ap-warn" }, h("ul", { className: "ap-rows" }, rows));
}

function OpenDebts({ debts }) {
  const rows = debts.map((debt) => h(Debt, { key: debt.id, debt }));
  return h(Panel, { title: "Open debts", tone: "ap-bad" }, h("ul", { className: "ap-rows" }, rows));
}

function FirstSteps({ isFirst }) {
  return h(
    Panel,
    { title: isFirst ? "No promises yet" : "No open promises" },
    h(
      "ol",
      { className: "ap-steps" },
      h(
        "li",
        null,
        "Tell Hermes in any chat, in your own words:",
        h(
          "div",
          { className: "ap-examples" },
          EXAMPLES.map((text) => h("q", { key: text }, text)),
        ),
      ),
      h("li", null, "Type ", h("code", null, "/promises setup"), " there, to be asked each night."),
      h("li", null, "Come back here for your calendars and graphs."),
    ),
    h(
      "p",
      { className: "ap-soft ap-small" },
      "Coming from another tracker? Send its export with the caption ",
      h("code", null, "/promises import"),
      ".",
    ),
  );
}
