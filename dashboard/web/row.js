// One promise in the list: what is at stake, the last seven days, and the answers for a day.

import { Answers } from "./answers.js";
import { CellIcon } from "./cells.js";
import { format } from "./dates.js";
import { Facts, Meter, PromiseLink, Tag } from "./parts.js";
import { Save } from "./saving.js";
import { Fragment, h, useContext, useState } from "./sdk.js";
import { words } from "./words.js";

export function Row({ promise, daysAgo, onOpen }) {
  const save = useContext(Save);
  const [typed, setTyped] = useState("");
  const day = promise.days.at(-1 - daysAgo);
  const onAnswer = (said) => save("mark", { id: promise.id, day: day.day, ...said });
  const stake = promise.stake_text;
  const amount = day.form?.amount?.text && `${day.title}: ${day.form.amount.text}`;
  return h(
    "li",
    { className: "ap-promise" },
    h(
      "div",
      { className: "ap-name ap-wrap" },
      h(PromiseLink, promise),
      promise.badges.map((text) => h(Tag, { key: text }, text)),
    ),
    h(Facts, {
      facts: [daysAgo === 0 && promise.time_left, amount, stake || promise.so_far],
      className: "ap-pressing ap-small",
    }),
    h(Facts, {
      facts: [promise.schedule, stake && promise.so_far, promise.streak],
      className: "ap-score ap-small",
    }),
    h(LastDays, { promise, onOpen }),
    h(Strength, { percent: promise.strength }),
    (daysAgo > 0 || promise.can_mark) && day.form && h(Answers, { promise, day, typed, setTyped, onAnswer }),
  );
}

/** A tap toggles a day that is a plain yes or no. A long press or a right click opens any day. */
function LastDays({ promise, onOpen }) {
  const save = useContext(Save);
  function square(day) {
    const item = { id: promise.id, day: day.day };
    function open(event) {
      event.preventDefault();
      onOpen({ promise, day });
    }
    const toggles = { kept: () => save("mark", { ...item, mark: "kept" }), clear: () => save("clear", item) };
    return h(
      "button",
      {
        key: day.day,
        type: "button",
        disabled: !day.form,
        title: day.description,
        "aria-label": day.description,
        "data-once": true,
        onClick: toggles[day.form?.tap] ?? open,
        onContextMenu: day.form ? open : undefined,
      },
      h("span", { className: "ap-soft" }, format(day.day, { weekday: "narrow" })),
      h(CellIcon, { state: day.state, note: day.note }),
    );
  }
  return h(
    "div",
    { className: "ap-last-days", role: "group", "aria-label": words.last_days },
    promise.days.map(square),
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
        h("span", null, h("span", { className: "ap-soft" }, words.strength_is), " ", h("b", null, percent)),
        h(Meter, { percent }),
      ),
  );
}
