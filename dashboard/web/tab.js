// The tab and its pages. The page is in the address, after the #, so that Back and bookmarks work.

import { Goals } from "./goals.js";
import { Money } from "./money.js";
import { Loaded } from "./parts.js";
import { PromisePage } from "./promise.js";
import { Saving } from "./saving.js";
import { h, TabsList, TabsTrigger, useEffect, useRef, useState, useSyncExternalStore } from "./sdk.js";
import { Revision, useRoute } from "./server.js";
import { useDoubleTapGuard } from "./taps.js";
import { Today } from "./today.js";
import { language, speak, words } from "./words.js";

const REFRESH_EVERY = 60 * 1000;

export default function Tab() {
  const [revision, setRevision] = useState(0);
  const refresh = () => setRevision((old) => old + 1);
  // The owner also answers in the chat, and the day ends while the tab is open.
  useEffect(() => {
    const refreshIfSeen = () => document.hidden || refresh();
    const timer = setInterval(refreshIfSeen, REFRESH_EVERY);
    document.addEventListener("visibilitychange", refreshIfSeen);
    return () => {
      clearInterval(timer);
      document.removeEventListener("visibilitychange", refreshIfSeen);
    };
  }, []);
  return h(Revision.Provider, { value: revision }, h(Root, { refresh }));
}

/** The words are fetched with every refresh, because the owner can change the language in the chat. */
function Root({ refresh }) {
  const onClickCapture = useDoubleTapGuard();
  const { data, error } = useRoute("words");
  if (data) speak(data);
  return h(
    "div",
    { className: "ap", lang: language, onClickCapture },
    data ? h(Saving, { onSaved: refresh }, h(Pages)) : h(Loaded, { answer: { error } }),
  );
}

function Pages() {
  const [page, back] = useSyncExternalStore(onAddressChange, () => location.hash.slice(1)).split("/");
  const overview = useRoute("overview");
  const top = useRef(null);
  useEffect(() => {
    top.current.scrollIntoView({ block: "nearest" });
  }, [page]);

  const names = { today: words.today, money: words.money };
  if (overview.data?.has_goals) names.goals = words.goals;
  const isPromise = /^\d+$/.test(page);
  const shown = isPromise || Object.hasOwn(names, page) ? page : "today";
  const tabs = Object.entries(names).map(([key, name]) =>
    h(
      TabsTrigger,
      {
        key,
        className: "ap-tab",
        active: key === shown,
        "aria-current": key === shown && "page",
        onClick: () => location.assign(`#${key}`),
      },
      name,
    ),
  );
  return h(
    "div",
    { className: "ap-page" },
    h("nav", { ref: top, "aria-label": words.promises }, h(TabsList, { className: "ap-tabs" }, tabs)),
    shown === "today" && h(Loaded, { answer: overview }, (data) => h(Today, { overview: data })),
    shown === "money" && h(Money),
    shown === "goals" && h(Goals),
    isPromise && h(PromisePage, { key: page, id: page, back: /^\d\d?$/.test(back) ? back : 0 }),
  );
}

/** Hermes's own links change the address with no event, so it is also read after each click. */
function onAddressChange(notify) {
  const listening = new AbortController();
  window.addEventListener("hashchange", notify, { signal: listening.signal });
  window.addEventListener("click", () => setTimeout(notify), { signal: listening.signal });
  return () => listening.abort();
}
