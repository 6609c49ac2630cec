// The dialog that corrects a day, clears it, or keeps a note on it.

import { Answers } from "./answers.js";
import { CellIcon } from "./cells.js";
import { capital, Dialog, Sentence, SmallButton } from "./parts.js";
import { Save } from "./saving.js";
import { Fragment, h, Input, useContext, useRef, useState } from "./sdk.js";
import { words } from "./words.js";

const LONGEST_NOTE = 500;

export function DayDialog({ promise, day, onClose }) {
  const save = useContext(Save);
  const [note, setNote] = useState(day.note);
  const [typed, setTyped] = useState("");
  const hasNoteFailed = useRef(false);
  const [refusal, setRefusal] = useState(null);
  const [isSaving, setIsSaving] = useState(false);
  const isNoteNew = note.trim() !== day.note;

  async function send(route, said) {
    setRefusal(null);
    setIsSaving(true);
    const isSaved = await save(route, { id: promise.id, day: day.day, ...said }, setRefusal);
    setIsSaving(false);
    return isSaved;
  }

  const savesNote = async () => !isNoteNew || send("mark", { note });
  // An answer carries a new note with it, but cannot take one away.
  const savesAnswer = async (said) =>
    isNoteNew && note.trim() ? send("mark", { ...said, note }) : (await savesNote()) && send("mark", said);
  const clears = async () => (await savesNote()) && send("clear");
  // A note that cannot be saved holds the dialog open only once.
  async function mayClose() {
    if (hasNoteFailed.current) return true;
    hasNoteFailed.current = !(await savesNote());
    return !hasNoteFailed.current;
  }

  return h(Dialog, { title: h("bdi", null, promise.name), onClose, mayClose }, (close) => {
    const closingIf = (deed) => async (said) => {
      const isSaved = await deed(said);
      if (isSaved) close();
      return isSaved;
    };
    function onSubmit(event) {
      event.preventDefault();
      if (typed.trim()) closingIf(savesAnswer)({ amount: typed });
      else closingIf(savesNote)();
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
      h(
        "form",
        { className: "ap-actions", onSubmit },
        h(Input, {
          placeholder: words.note_hint,
          "aria-label": words.note,
          maxLength: LONGEST_NOTE,
          value: note,
          onChange: (event) => setNote(event.target.value),
        }),
        h(SmallButton, { type: "submit", disabled: !isNoteNew }, words.save_note),
      ),
      h(Answers, { promise, day, typed, setTyped, onAnswer: closingIf(savesAnswer) }),
      refusal && h("p", { className: "ap-refusal", role: "alert" }, h(Sentence, { text: refusal })),
      h(
        "div",
        { className: "ap-actions ap-end" },
        h("span", { className: "ap-soft ap-small", role: "status" }, isSaving && words.saving),
        day.form.can_clear && h(SmallButton, { onClick: closingIf(clears) }, words.clear),
        h(SmallButton, { look: "plain", onClick: closingIf(mayClose) }, words.close),
      ),
    );
  });
}
