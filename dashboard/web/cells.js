// A day as a small square. Each state has its own shape, so none depends on colour.

import { h } from "./sdk.js";
import { words } from "./words.js";

export const SIZE = 16;

const PATHS = {
  kept: "M4.6 8.3l2.3 2.3 4.5-5",
  proven: "M8 3.2l1.4 3.1 3.4.4-2.5 2.3.7 3.3L8 10.6l-3 1.7.7-3.3-2.5-2.3 3.4-.4z",
  partial: "M3 9h10v4H3z",
  missed: "M5 5l6 6M11 5l-6 6",
  disputed: "M8 4v5M8 11.7v.1",
  lost: "M3.5 12.5l9-9",
  rest: "M5.6 8a2.4 2.4 0 1 0 4.8 0a2.4 2.4 0 1 0-4.8 0",
  off: "M5 8h6",
  unanswered: "M6 6.2a2 2 0 1 1 3 1.7c-.7.4-1 .7-1 1.4M8 11.7v.1",
  blank: "M8 8v.1",
};

export function Cell({ state, note }) {
  const path = PATHS[state];
  return h(
    "g",
    { className: `ap-cell ap-${state}` },
    h("rect", { x: 0.5, y: 0.5, width: SIZE - 1, height: SIZE - 1, rx: 3 }),
    path && h("path", { d: path }),
    note && h("circle", { cx: SIZE - 2, cy: 2, r: 2.6 }),
  );
}

export function CellIcon({ state, note }) {
  return h(
    "svg",
    { className: "ap-icon", viewBox: `0 0 ${SIZE} ${SIZE}`, "aria-hidden": true },
    h(Cell, { state, note }),
  );
}

/** Names the states that these days have. */
export function Legend({ days }) {
  const names = {
    kept: words.kept,
    proven: words.proven,
    partial: words.begun,
    missed: words.missed,
    disputed: words.disputed,
    lost: words.lost,
    rest: words.rest,
    off: words.off,
    unanswered: words.unanswered,
    open: words.open,
  };
  const used = Object.entries(names).filter(([state]) => days.some((day) => day.state === state));
  return h(
    "ul",
    { className: "ap-legend ap-soft ap-small", "aria-label": words.legend },
    used.map(([state, name]) => h("li", { key: state }, h(CellIcon, { state }), name)),
    days.some((day) => day.note) && h("li", null, h(CellIcon, { state: "free", note: true }), words.has_note),
  );
}
