// What is due, what is at risk, and what is owed.

import { Legend } from "./cells.js";
import { format } from "./dates.js";
import { DayDialog } from "./day.js";
import { Debt } from "./money.js";
import { Panel, PromiseLink, Trouble } from "./parts.js";
import { Row } from "./row.js";
import { Fragment, h, useRef, useState } from "./sdk.js";
import { useSettling } from "./taps.js";

const EXAMPLES = [
  "I'll stretch every day",
  "I'll run 15 km a week",
  "Gym three times a week, or I send $20 to GiveDirectly",
];

export function Today({ overview }) {
  const { today, promises, debts, past, problems } = overview;
  const [opened, setOpened] = useState(null);
  const lists = useStillLists(today, promises);
  const waiting = lists.due.filter((each) => each.is_waiting).length;
  const atRisk = promises.filter((each) => each.at_risk);
  // A risk or a debt that comes or goes at the top moves every row below it.
  const settling = useSettling(JSON.stringify([atRisk.map((each) => each.at_risk), debts, promises.length]));

  function list(title, chosen, daysAgo, aside) {
    const rows = chosen.map((promise) => h(Row, { key: promise.id, promise, daysAgo, onOpen: setOpened }));
    const className = `ap-rows ${settling}`;
    return rows.length > 0 && h(Panel, { title, aside }, h("ul", { className }, rows));
  }

  return h(
    Fragment,
    null,
    problems.map((text) => h(Trouble, { key: text, title: "Settings", text })),
    promises.length === 0 && h(FirstSteps, { isFirst: past.length === 0 }),
    atRisk.length + debts.length > 0 &&
      h(
        "div",
        { className: "ap-columns ap-alerts" },
        debts.length > 0 && h(OpenDebts, { debts }),
        atRisk.length > 0 && h(AtRisk, { promises: atRisk }),
      ),
    list(
      format(today, { weekday: "long", month: "long", day: "numeric" }),
      lists.due,
      0,
      waiting ? `${waiting} to answer` : "All answered",
    ),
    list("Still open from yesterday", lists.yesterday, 1),
    list("Not due today", lists.rest, 0),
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

/** Each list by urgency, as it stood when a row first came. An answer then moves no row under the finger. */
function useStillLists(today, promises) {
  const seen = useRef({});
  if (seen.current.today !== today) seen.current = { today, due: [], yesterday: [], rest: [] };
  const { due, yesterday, rest } = seen.current;
  for (const { id, is_due, yesterday_waits } of promises.toSorted((a, b) => a.urgency - b.urgency)) {
    if (!due.includes(id) && !rest.includes(id)) (is_due ? due : rest).push(id);
    if (yesterday_waits && !yesterday.includes(id)) yesterday.push(id);
  }
  const current = (ids) => ids.map((id) => promises.find((each) => each.id === id)).filter(Boolean);
  return { due: current(due), yesterday: current(yesterday), rest: current(rest) };
}

function AtRisk({ promises }) {
  const rows = promises.map((each) =>
    h("li", { key: each.id }, h(PromiseLink, each), ". ", h("span", { className: "ap-soft" }, each.at_risk)),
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
