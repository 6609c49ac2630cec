// Small pieces that every page uses. React sets all text as text, so a name can hold anything.

import {
  Badge,
  Button,
  Card,
  CardContent,
  CardHeader,
  CardTitle,
  Fragment,
  h,
  useEffect,
  useId,
  useRef,
  useState,
} from "./sdk.js";
import { useSettling } from "./taps.js";
import { sentences, words } from "./words.js";

const PAGE_LENGTH = 12;

export function Panel({ title, aside, tone = "", children }) {
  return h(
    Card,
    { className: `ap-panel ${tone}`, role: "region", "aria-label": title },
    h(
      CardHeader,
      { className: "ap-panel-head" },
      h(CardTitle, null, title),
      aside && h("div", { className: "ap-soft ap-small" }, aside),
    ),
    h(CardContent, { className: "ap-panel-body" }, children),
  );
}

/** `look` is outlined, filled or plain. */
export function SmallButton({ look = "outlined", ...props }) {
  const style = { size: "sm", outlined: look === "outlined", ghost: look === "plain" };
  return h(Button, { type: "button", className: `ap-button ap-${look}`, ...style, ...props });
}

export function Tag({ children }) {
  return h(Badge, { tone: "outline", className: "ap-tag" }, children);
}

/** Short phrases in a row. A line breaks between two of them before it breaks within one. */
export function Facts({ facts, className = "" }) {
  const phrases = facts.filter(Boolean).map((text) => h("span", { key: text }, text));
  return h("p", { className: `ap-facts ap-soft ${className}` }, phrases);
}

export function PromiseLink({ id, name }) {
  return h("a", { className: "ap-link", href: `#${id}` }, h("bdi", null, name));
}

/** A sentence from the chat, where `backticks` mark what is to be typed. */
export function Sentence({ text }) {
  return text.split("`").map((part, at) => (at % 2 ? h("code", { key: at }, part) : part));
}

export function Trouble({ title = words.cannot_show, text }) {
  return h(Panel, { title, tone: "ap-bad" }, h("p", { role: "alert" }, h(Sentence, { text })));
}

/** Shows `children(data)` once a route has answered, and goes on showing it if a later request fails. */
export function Loaded({ answer: { data, error }, children }) {
  if (!data && error) return h(Trouble, { text: error });
  if (!data) return h("p", { className: "ap-soft", role: "status" }, words.loading);
  const text = sentences(words.out_of_date, error);
  return h(
    Fragment,
    null,
    error && h("p", { className: "ap-stale ap-small", role: "alert" }, h(Sentence, { text })),
    children(data),
  );
}

/** `more` is drawn after it, in stripes. */
export function Meter({ percent, more = 0 }) {
  return h(
    "span",
    { className: "ap-meter", "aria-hidden": true },
    h("span", { style: { width: `${percent}%` } }),
    more > 0 && h("span", { className: "ap-striped", style: { width: `${more}%` } }),
  );
}

export function LongList({ rows }) {
  const [shown, setShown] = useState(PAGE_LENGTH);
  return h(
    "div",
    null,
    h("ul", { className: "ap-rows" }, rows.slice(0, shown)),
    rows.length > shown &&
      h(
        "div",
        { className: "ap-more" },
        h(SmallButton, { onClick: () => setShown(shown * 4) }, words.show_more),
      ),
  );
}

/** The browser's own dialog holds the focus, closes on Escape, and then gives the focus back. */
export function Dialog({ title, onClose, mayClose, children }) {
  const dialog = useRef(null);
  const settling = useSettling("open", true);
  const close = () => dialog.current?.close();
  async function onCancel(event) {
    if (!mayClose || event.target !== dialog.current) return;
    event.preventDefault();
    if (await mayClose()) close();
  }
  const heading = useId();
  useEffect(() => {
    dialog.current.showModal();
  }, []);
  return h(
    "dialog",
    {
      ref: dialog,
      className: `ap-dialog ${settling}`,
      onCancel,
      "aria-labelledby": heading,
      onClose: (event) => event.target === dialog.current && onClose(),
    },
    h("h2", { id: heading }, title),
    children(close),
  );
}

/** For a phrase that begins a line. */
export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
