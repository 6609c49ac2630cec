// Kept, missed, off and the amount box: beside a promise, or in the dialog that corrects a day.

import { CellIcon } from "./cells.js";
import { capital, Dialog, Sentence, SmallButton } from "./parts.js";
import { Save } from "./saving.js";
import { Fragment, h, Input, useContext, useEffect, useState } from "./sdk.js";

const LONGEST_NOTE = 500;

export function Answers({ promise, day, onAnswer }) {
  const { marks, amount } = day.form;
  const answer = (said) => onAnswer({ id: promise.id, day: day.day, ...said });
  return h(
    "div",
    { className: "ap-answers", role: "group", "aria-label": `${promise.name}, ${day.title}` },
    amount && h(AmountBox, { ...amount, onSubmit: (typed) => answer({ amount: typed }) }),
    marks.length > 0 &&
      h(
        "div",
        { className: "ap-actions" },
        marks.map(({ mark, label, is_chosen }) =>
          h(
            SmallButton,
            {
              key: mark,
              look: is_chosen ? "filled" : "outlined",
              "aria-pressed": is_chosen,
              onClick: () => answer({ mark }),
            },
            label,
          ),
        ),
      ),
  );
}

function AmountBox({ unit, value, adds, onSubmit }) {
  const [typed, setTyped] = useState(value);
  useEffect(() => setTyped(value), [value]);
  async function submit(event) {
    event.preventDefault();
    if ((await onSubmit(typed)) && adds) setTyped("");
  }
  return h(
    "form",
    { className: "ap-actions ap-amount", onSubmit: submit },
    // Not type="number", which would read 5,5 by the browser's language and not as the chat does.
    h(Input, {
      inputMode: "decimal",
      required: true,
      maxLength: 24,
      placeholder: unit || "amount",
      "aria-label": unit ? `Amount in ${unit}` : "Amount",
      value: typed,
      onChange: (event) => setTyped(event.target.value),
    }),
    h(SmallButton, { type: "submit" }, adds ? "Add" : "Save"),
  );
}

export function DayDialog({ promise, day, onClose }) {
  const save = useContext(Save);
  const [note, setNote] = useState("");
  const [refusal, setRefusal] = useState(null);
  return h(Dialog, { title: h("bdi", null, promise.name), onClose }, (close) => {
    async function onAnswer(answer) {
      const isSaved = await save({ ...answer, note }, setRefusal);
      if (isSaved) close();
      return isSaved;
    }
    return h(
      Fragment,
      null,
      h(
        "p",
        { className: "ap-day-now" },
        h(CellIcon, { state: day.state }),
        `${capital(day.title)}: ${day.result}`,
      ),
      h(Input, {
        placeholder: "A note, if you like",
        "aria-label": "Note",
        maxLength: LONGEST_NOTE,
        value: note,
        onChange: (event) => setNote(event.target.value),
      }),
      h(Answers, { promise, day, onAnswer }),
      refusal && h("p", { className: "ap-refusal", role: "alert" }, h(Sentence, { text: refusal })),
      h(
        "div",
        { className: "ap-actions ap-end" },
        h(SmallButton, { look: "plain", onClick: close }, "Close"),
      ),
    );
  });
}
