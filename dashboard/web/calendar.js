// A year of days, a week to a column. It is one stop for Tab, and the arrow keys move within it.

import { Cell, SIZE } from "./cells.js";
import { format } from "./dates.js";
import { h, useLayoutEffect, useRef, useState } from "./sdk.js";
import { words } from "./words.js";

const STEP = SIZE + 3;
const LEFT = 2;
const TOP = 26;
const NAMES = 26; // the width of the weekdays' names
const WEEKDAY = { weekday: "short" };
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
        "aria-label": day.description,
        "aria-disabled": !day.form,
        onFocus: () => setFocused(at),
        onClick: () => open(day),
      },
      h("title", null, day.description),
      h("rect", { className: "ap-ring", x: -1.5, y: -1.5, width: STEP, height: STEP, rx: 4 }),
      h(Cell, { state: day.state, note: day.note }),
    );

  const [width, height] = [x(last) + STEP + 2, y(6) + STEP];
  return h(
    "div",
    { className: "ap-calendar", ref: scroller },
    // Two drawings at one scale, so that the names stay in view while the year scrolls.
    h(
      "div",
      { style: { gridTemplateColumns: `${NAMES}fr ${width}fr` } },
      h(
        "svg",
        { className: "ap-labels", viewBox: `0 0 ${NAMES} ${height}`, "aria-hidden": true },
        days.slice(0, 7).map(({ day }, at) => h("text", { key: day, y: y(at) + 12 }, format(day, WEEKDAY))),
      ),
      h(
        "svg",
        { viewBox: `0 0 ${width} ${height}`, role: "group", "aria-label": words.calendar },
        h(Dates, { days }),
        h("g", { ref: squares, onKeyDown }, days.map(square)),
      ),
    ),
  );
}

/** Above each week the date of its first day, and the month where a new one begins. */
function Dates({ days }) {
  const labels = days.flatMap(({ day }, at) => {
    if (at % 7) return [];
    const date = Number(day.slice(-2));
    return [
      h("text", { key: day, className: "ap-date", x: x(at) + SIZE / 2, y: TOP - 4 }, date),
      date <= 7 && h("text", { key: at, x: x(at), y: 9 }, format(day, { month: "short" })),
    ];
  });
  return h("g", { className: "ap-labels", "aria-hidden": true }, labels);
}
