// What came of the last click. Its Undo is the next stop for Tab, wherever on the page the click was.

import { Sentence, SmallButton } from "./parts.js";
import { h, useEffect, useRef } from "./sdk.js";
import { words } from "./words.js";

export function News({ news, onClose }) {
  const place = useRef(null);
  const origin = useOrigin();
  useUndoOnTab(news?.undo, place);

  const andGoBack = (deed) => () => {
    origin.current?.focus({ preventScroll: true });
    deed();
  };
  // From the origin, the browser's own Tab then goes on to the control after it.
  function onKeyDown(event) {
    if (event.key !== "Tab" || !origin.current?.isConnected) return;
    origin.current.focus();
    if (event.shiftKey) event.preventDefault();
  }

  return h(
    "div",
    { className: "ap-news-place", role: "status", ref: place },
    news &&
      h(
        "div",
        { className: news.isBad ? "ap-news ap-bad" : "ap-news" },
        h(
          "div",
          null,
          news.lines.map((text) => h("p", { key: text }, h(Sentence, { text }))),
        ),
        !news.isBusy &&
          h(
            "div",
            { className: "ap-actions" },
            news.undo && h(SmallButton, { onClick: andGoBack(news.undo), onKeyDown }, words.undo),
            h(SmallButton, { look: "plain", onClick: andGoBack(onClose) }, words.close),
          ),
      ),
  );
}

/** The last control of the page itself that had the focus. */
function useOrigin() {
  const origin = useRef(null);
  useEffect(() => {
    function note({ target }) {
      if (target.closest(".ap-page") && !target.closest("dialog")) origin.current = target;
    }
    document.addEventListener("focusin", note);
    return () => document.removeEventListener("focusin", note);
  }, []);
  return origin;
}

/** Only if Tab is the very next thing that the owner does. */
function useUndoOnTab(undo, place) {
  useEffect(() => {
    if (!undo) return;
    const offer = new AbortController();
    function onNext(event) {
      offer.abort();
      if (event.key !== "Tab" || event.shiftKey || document.querySelector(".ap-dialog")) return;
      event.preventDefault();
      place.current.querySelector("button").focus();
    }
    for (const name of ["keydown", "pointerdown"]) {
      document.addEventListener(name, onNext, { signal: offer.signal });
    }
    return () => offer.abort();
  }, [undo, place]);
}
