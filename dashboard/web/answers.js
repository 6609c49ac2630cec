// Kept, missed, off and the amount box: beside a promise, or in the dialog that corrects a day.

import { SmallButton } from "./parts.js";
import { h, Input } from "./sdk.js";
import { words } from "./words.js";

/** The box holds only what is not saved yet. `onAnswer(said)` gives whether it was saved. */
export function Answers({ promise, day, typed, setTyped, onAnswer }) {
  const { marks, amount } = day.form;

  async function answer(said) {
    const goesWithIt = typed.trim() && said.mark !== "off";
    const isSaved = await onAnswer(goesWithIt ? { ...said, amount: typed } : said);
    if (isSaved) setTyped((now) => (now === typed ? "" : now));
  }

  const button = ({ mark, label, is_chosen }) =>
    h(
      SmallButton,
      {
        key: mark,
        look: is_chosen ? "filled" : "outlined",
        "aria-pressed": is_chosen,
        onClick: () => answer({ mark }),
      },
      label,
    );
  return h(
    "div",
    { className: "ap-answers", role: "group", "aria-label": `${promise.name}, ${day.title}` },
    amount && h(AmountBox, { ...amount, typed, setTyped, answer }),
    marks.length > 0 && h("div", { className: "ap-actions" }, marks.map(button)),
  );
}

function AmountBox({ unit, label, adds, can_add, takes_units, typed, setTyped, answer }) {
  function submit(event) {
    event.preventDefault();
    answer({ adds: event.nativeEvent.submitter?.name === "add" });
  }
  return h(
    "form",
    { className: "ap-actions ap-amount", onSubmit: submit },
    // Not type="number", which would read 5,5 by the browser's language and not as the chat does.
    h(Input, {
      inputMode: takes_units ? "text" : "decimal", // a phone's number pad cannot type 1:30 or 5 km
      required: true,
      pattern: ".*\\S.*",
      maxLength: 24,
      placeholder: unit || words.amount_hint,
      "aria-label": label,
      value: typed,
      onChange: (event) => setTyped(event.target.value),
    }),
    !adds && h(SmallButton, { type: "submit" }, can_add ? words.set : words.save),
    (adds || can_add) && h(SmallButton, { type: "submit", name: "add", "data-once": true }, words.add),
  );
}
