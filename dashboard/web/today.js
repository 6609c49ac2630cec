// What is due, what is at risk, and what is owed.

import { Legend } from "./cells.js";
import { format } from "./dates.js";
import { DayDialog } from "./day.js";
import { Debt } from "./money.js";
import { Panel, PromiseLink, Sentence, Trouble } from "./parts.js";
import { Row } from "./row.js";
import { Fragment, h, useRef, useState } from "./sdk.js";
import { useSettling } from "./taps.js";
import { words } from "./words.js";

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
    problems.map((text) => h(Trouble, { key: text, title: words.settings, text })),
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
      overview.to_answer[waiting],
    ),
    list(words.from_yesterday, lists.yesterday, 1),
    list(words.not_due, lists.rest, 0),
    h(Legend, { days: promises.flatMap((each) => each.days) }),
    past.length > 0 &&
      h(
        Panel,
        { title: words.finished },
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
  return h(Panel, { title: words.at_risk, tone: "ap-warn" }, h("ul", { className: "ap-rows" }, rows));
}

function OpenDebts({ debts }) {
  const rows = debts.map((debt) => h(Debt, { key: debt.id, debt }));
  return h(Panel, { title: words.open_debts, tone: "ap-bad" }, h("ul", { className: "ap-rows" }, rows));
}

function FirstSteps({ isFirst }) {
  return h(
    Panel,
    { title: isFirst ? words.no_promises : words.no_open_promises },
    h(
      "ol",
      { className: "ap-steps" },
      h(
        "li",
        null,
        words.step_tell,
        h(
          "div",
          { className: "ap-examples" },
          [words.example_daily, words.example_amount, words.example_stake].map((text) =>
            h("q", { key: text }, text),
          ),
        ),
      ),
      h("li", null, h(Sentence, { text: words.step_setup })),
      h("li", null, words.step_return),
    ),
    h("p", { className: "ap-soft ap-small" }, h(Sentence, { text: words.import_hint })),
  );
}
