// A day as a small square. Each state has its own shape, so none depends on colour.

import { h } from "./sdk.js";

export const SIZE = 16;

const STATES = {
  kept: { name: "Kept", path: "M4.6 8.3l2.3 2.3 4.5-5" },
  proven: { name: "Proven", path: "M8 3.2l1.4 3.1 3.4.4-2.5 2.3.7 3.3L8 10.6l-3 1.7.7-3.3-2.5-2.3 3.4-.4z" },
  partial: { name: "Begun", path: "M3 9h10v4H3z" },
  missed: { name: "Missed", path: "M5 5l6 6M11 5l-6 6" },
  disputed: { name: "Disputed", path: "M8 4v5M8 11.7v.1" },
  lost: { name: "In a lost period", path: "M3.5 12.5l9-9" },
  rest: { name: "Rest", path: "M5.6 8a2.4 2.4 0 1 0 4.8 0a2.4 2.4 0 1 0-4.8 0" },
  off: { name: "Off", path: "M5 8h6" },
  unanswered: { name: "No answer", path: "M6 6.2a2 2 0 1 1 3 1.7c-.7.4-1 .7-1 1.4M8 11.7v.1" },
  open: { name: "Open" },
  free: {},
  blank: { path: "M8 8v.1" },
};

export function Cell({ state, note }) {
  const { path } = STATES[state];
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
  const used = Object.entries(STATES).filter(
    ([state, { name }]) => name && days.some((day) => day.state === state),
  );
  return h(
    "ul",
    { className: "ap-legend ap-soft ap-small", "aria-label": "Legend" },
    used.map(([state, { name }]) => h("li", { key: state }, h(CellIcon, { state }), name)),
    days.some((day) => day.note) && h("li", null, h(CellIcon, { state: "free", note: true }), "Has a note"),
  );
}

export function describe(day) {
  return `${day.title}: ${day.result}${day.note ? `. Note: ${day.note}` : ""}`;
}
