// Debts, and this month against the cap. Paying is left to the chat.

import { Loaded, LongList, Meter, Panel, PromiseLink, Sentence, Tag } from "./parts.js";
import { Fragment, h } from "./sdk.js";
import { useRoute } from "./server.js";

export function Money() {
  return h(Loaded, { answer: useRoute("money") }, ({ month, has_cap, budgets, debts }) => {
    const rows = (isOpen) =>
      debts.filter((debt) => debt.is_open === isOpen).map((debt) => h(Debt, { key: debt.id, debt }));
    const [open, settled] = [rows(true), rows(false)];
    return h(
      Fragment,
      null,
      budgets.length > 0 &&
        h(
          Panel,
          { title: `Paid by Hermes in ${month}` },
          h(
            "div",
            { className: "ap-columns" },
            budgets.map((budget) => h(Budget, { key: budget.currency, budget, hasCap: has_cap })),
          ),
        ),
      open.length > 0 && h(Panel, { title: "Open debts", tone: "ap-bad" }, h(LongList, { rows: open })),
      settled.length > 0 && h(Panel, { title: "Closed debts" }, h(LongList, { rows: settled })),
      debts.length === 0 &&
        h(
          Panel,
          { title: "No debts" },
          h("p", { className: "ap-soft" }, "A debt arises when you miss a promise that has a stake."),
        ),
    );
  });
}

function Budget({ budget, hasCap }) {
  const { currency, paid, owed, cap, percent, owed_percent } = budget;
  let rule = "A payment that would pass the cap waits for your yes.";
  if (!hasCap) rule = "No cap is in force. To set one, type `/promises set monthly_cap 50` in the chat.";
  else if (!cap) rule = `Your cap names no ${currency}, so each payment waits for your yes.`;
  return h(
    "div",
    { className: "ap-budget" },
    h(
      "p",
      null,
      h("b", { className: "ap-big" }, paid),
      h(
        "span",
        { className: "ap-soft" },
        " paid",
        owed && ` and ${owed} owed`,
        cap && `, of your ${cap} cap`,
      ),
    ),
    percent !== null && h(Meter, { percent, more: owed_percent }),
    h("p", { className: "ap-soft ap-small" }, h(Sentence, { text: rule })),
  );
}

export function Debt({ debt }) {
  return h(
    "li",
    { className: "ap-debt" },
    h(
      "div",
      null,
      h(
        "p",
        null,
        h(PromiseLink, { id: debt.promise_id, name: debt.name }),
        h("span", { className: "ap-soft" }, `, ${debt.period}: `),
        debt.stake,
      ),
      debt.next_step && h("p", { className: "ap-soft ap-small" }, h(Sentence, { text: debt.next_step })),
    ),
    h(Tag, null, debt.state),
  );
}
