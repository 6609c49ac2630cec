// Sends a click, puts the question if it would cost, and tells what came of it.

import { Dialog, Sentence, SmallButton } from "./parts.js";
import { createContext, Fragment, h, useRef, useState } from "./sdk.js";
import { post } from "./server.js";

/** `save(answer, onRefused)` gives whether it was saved. Without `onRefused`, a refusal is shown below. */
export const Save = createContext(null);

export function Saving({ onSaved, children }) {
  const [question, setQuestion] = useState(null);
  const [news, setNews] = useState(null);
  const pending = useRef(new Map()).current;

  const agrees = (text) => new Promise((resolve) => setQuestion({ text, resolve }));

  /** Clicks go one after another. A double click goes once, or it would add an amount twice. */
  function send(route, click, onRefused) {
    const key = JSON.stringify([route, click]);
    if (!pending.has(key)) {
      const turn = Promise.all(pending.values()).then(() => sendNow(route, click, onRefused));
      pending.set(
        key,
        turn.finally(() => pending.delete(key)),
      );
    }
    return pending.get(key);
  }

  async function sendNow(route, click, onRefused) {
    try {
      let reply = await post(route, click);
      while (reply.ask) {
        if (!(await agrees(reply.ask))) return false;
        reply = await post(route, { ...click, agreed: reply.ask });
      }
      const undo = route === "mark" ? () => send("undo", { id: click.id, day: click.day }) : null;
      setNews({ lines: reply.saved, undo });
      onSaved();
      return true;
    } catch (error) {
      const refusal = `Not saved. ${error.message}`;
      if (onRefused) onRefused(refusal);
      else setNews({ lines: [refusal], isBad: true });
      return false;
    }
  }

  return h(
    Fragment,
    null,
    h(Save.Provider, { value: (answer, onRefused) => send("mark", answer, onRefused) }, children),
    h(
      "div",
      { className: "ap-news-place", role: "status" },
      news && h(News, { ...news, onClose: () => setNews(null) }),
    ),
    question && h(Question, { key: question.text, ...question, onDone: () => setQuestion(null) }),
  );
}

function News({ lines, undo, isBad, onClose }) {
  return h(
    "div",
    { className: isBad ? "ap-news ap-bad" : "ap-news" },
    h(
      "div",
      null,
      lines.map((text) => h("p", { key: text }, h(Sentence, { text }))),
    ),
    h(
      "div",
      { className: "ap-actions" },
      undo && h(SmallButton, { onClick: undo }, "Undo"),
      h(SmallButton, { look: "plain", onClick: onClose }, "Close"),
    ),
  );
}

function Question({ text, resolve, onDone }) {
  const isAgreed = useRef(false);
  function finish() {
    onDone();
    resolve(isAgreed.current);
  }
  return h(Dialog, { title: "This has a stake", onClose: finish }, (close) => {
    function agree() {
      isAgreed.current = true;
      close();
    }
    return h(
      Fragment,
      null,
      h("p", null, text),
      // Cancel is first and so has the focus: pressing Enter twice costs nothing.
      h(
        "div",
        { className: "ap-actions ap-end" },
        h(SmallButton, { onClick: close }, "Cancel"),
        h(SmallButton, { look: "filled", onClick: agree }, "Yes, save it"),
      ),
    );
  });
}
