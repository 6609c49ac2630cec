// Sends a click, puts the question if it would cost, and tells what came of it.

import { News } from "./news.js";
import { Dialog, SmallButton } from "./parts.js";
import { createContext, Fragment, h, useRef, useState } from "./sdk.js";
import { NoReply, post } from "./server.js";
import { sentences, words } from "./words.js";

/** `save(route, click, onRefused)` gives whether it was saved. Without `onRefused`, a refusal is shown below. */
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
    setNews({ lines: [words.saving], isBusy: true });
    try {
      let reply = await post(route, click);
      while (reply.ask) {
        setNews(null);
        if (!(await agrees(reply.ask))) return false;
        setNews({ lines: [words.saving], isBusy: true });
        reply = await post(route, { ...click, agreed: reply.ask });
      }
      const undo = reply.can_undo ? () => send("undo", { id: click.id, day: click.day }) : null;
      setNews({ lines: reply.saved, undo });
      onSaved();
      return true;
    } catch (error) {
      const refusal =
        error instanceof NoReply ? words.perhaps_saved : sentences(words.not_saved, error.message);
      setNews(onRefused ? null : { lines: [refusal], isBad: true });
      onRefused?.(refusal);
      if (error instanceof NoReply) onSaved();
      return false;
    }
  }

  return h(
    Fragment,
    null,
    h(Save.Provider, { value: send }, children),
    h(News, { news, onClose: () => setNews(null) }),
    question && h(Question, { key: question.text, ...question, onDone: () => setQuestion(null) }),
  );
}

function Question({ text, resolve, onDone }) {
  const isAgreed = useRef(false);
  function finish() {
    onDone();
    resolve(isAgreed.current);
  }
  return h(Dialog, { title: words.save_this, onClose: finish }, (close) => {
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
        h(SmallButton, { onClick: close }, words.cancel),
        h(SmallButton, { look: "filled", onClick: agree }, words.agree),
      ),
    );
  });
}
