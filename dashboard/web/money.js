// Debts, and this month against the cap. Paying is left to the chat.

import { Loaded, LongList, Meter, Panel, PromiseLink, Sentence, Tag } from "./parts.js";
import { Fragment, h } from "./sdk.js";
import { useRoute } from "./server.js";
import { words } from "./words.js";

export function Money() {
  return h(Loaded, { answer: useRoute("money") }, ({ title, budgets, debts }) => {
    const rows = (isOpen) =>
      debts.filter((debt) => debt.is_open === isOpen).map((debt) => h(Debt, { key: debt.id, debt }));
    const [open, settled] = [rows(true), rows(false)];
    return h(
      Fragment,
      null,
      budgets.length > 0 &&
        h(
          Panel,
          { title },
          h(
            "div",
            { className: "ap-columns" },
            budgets.map((budget) => h(Budget, { key: budget.currency, budget })),
          ),
        ),
      open.length > 0 && h(Panel, { title: words.open_debts, tone: "ap-bad" }, h(LongList, { rows: open })),
      settled.length > 0 && h(Panel, { title: words.closed_debts }, h(LongList, { rows: settled })),
      debts.length === 0 &&
        h(Panel, { title: words.no_debts }, h("p", { className: "ap-soft" }, words.about_debts)),
    );
  });
}

function Budget({ budget }) {
  const { paid, text, rule, percent, owed_percent } = budget;
  const at = text.indexOf(paid);
  const soft = (part) => h("span", { className: "ap-soft" }, part);
  return h(
    "div",
    { className: "ap-budget" },
    h(
      "p",
      null,
      soft(text.slice(0, at)),
      h("b", { className: "ap-big" }, paid),
      soft(text.slice(at + paid.length)),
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
