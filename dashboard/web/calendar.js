// A year of days, a week to a column. It is one stop for Tab, and the arrow keys move within it.

import { Cell, describe, SIZE } from "./cells.js";
import { format } from "./dates.js";
import { h, useLayoutEffect, useRef, useState } from "./sdk.js";

const STEP = SIZE + 3;
const LEFT = 30;
const TOP = 18;
const MOVES = { ArrowUp: -1, ArrowDown: 1, ArrowLeft: -7, ArrowRight: 7, Home: -Infinity, End: Infinity };

const x = (at) => LEFT + Math.floor(at / 7) * STEP;
const y = (at) => TOP + (at % 7) * STEP;

export function Calendar({ days, onOpen }) {
  const last = days.length - 1;
  const [focused, setFocused] = useState(last);
  const scroller = useRef(null);
  const squares = useRef(null);
  // Where the year does not fit, its newest end is the one to show.
  useLayoutEffect(() => {
    scroller.current.scrollLeft = scroller.current.scrollWidth;
  }, []);

  function open(day) {
    if (day.form) onOpen(day);
  }

  function onKeyDown(event) {
    if (event.key in MOVES) {
      squares.current.children[Math.max(0, Math.min(last, focused + MOVES[event.key]))].focus();
    } else if (event.key === "Enter" || event.key === " ") {
      open(days[focused]);
    } else {
      return;
    }
    event.preventDefault();
  }

  const square = (day, at) =>
    h(
      "g",
      {
        key: day.day,
        className: "ap-square",
        transform: `translate(${x(at)} ${y(at)})`,
        role: "button",
        tabIndex: at === focused ? 0 : -1,
        "aria-label": describe(day),
        "aria-disabled": !day.form,
        onFocus: () => setFocused(at),
        onClick: () => open(day),
      },
      h("title", null, describe(day)),
      h("rect", { className: "ap-ring", x: -1.5, y: -1.5, width: STEP, height: STEP, rx: 4 }),
      h(Cell, { state: day.state }),
    );

  return h(
    "div",
    { className: "ap-calendar", ref: scroller },
    h(
      "svg",
      { viewBox: `0 0 ${x(last) + STEP + 2} ${y(6) + STEP}`, role: "group", "aria-label": "Calendar" },
      h(Labels, { days }),
      h("g", { ref: squares, onKeyDown }, days.map(square)),
    ),
  );
}

function Labels({ days }) {
  const weekdays = [0, 2, 4, 6].map((at) =>
    h("text", { key: at, x: 0, y: y(at) + 12 }, format(days[at].day, { weekday: "short" })),
  );
  const months = days.map(
    ({ day }, at) =>
      day.endsWith("-01") && h("text", { key: day, x: x(at), y: 10 }, format(day, { month: "short" })),
  );
  return h("g", { className: "ap-labels", "aria-hidden": true }, weekdays, months);
}
