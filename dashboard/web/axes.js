// The frame of a chart over days. It is drawn at its real width, so that its text is never stretched.

import { format, fromNumber, short } from "./dates.js";
import { h, useLayoutEffect, useRef, useState } from "./sdk.js";
import { language } from "./words.js";

const HEIGHT = 200;
const MARGIN = { top: 10, right: 12, bottom: 24, left: 42 };
const LABEL_WIDTH = 64;
const DIGIT_WIDTH = 6.5;

/** `children({ x, y })` draws in it. `first` and `last` are days as numbers. */
export function Axes({ label, first, last, low, high, children }) {
  const [box, width] = useWidth();
  const ticks = roundSteps(low, high);
  const right = width - MARGIN.right;
  const y = scale(ticks[0], ticks.at(-1), HEIGHT - MARGIN.bottom, MARGIN.top);
  const number = new Intl.NumberFormat(language, {
    notation: high < 10000 ? "standard" : "compact",
    maximumFractionDigits: 3,
  });
  // Not every language shortens thousands.
  const left = Math.max(MARGIN.left, ...ticks.map((tick) => 8 + DIGIT_WIDTH * number.format(tick).length));
  const x = scale(first, last, left, right);
  const levels = ticks.map((tick) =>
    h(
      "g",
      { key: tick },
      h("line", { x1: left, x2: right, y1: y(tick), y2: y(tick) }),
      h("text", { x: left - 8, y: y(tick) + 4, textAnchor: "end" }, number.format(tick)),
    ),
  );
  const dates = dateLabels(first, last, Math.floor((right - left) / LABEL_WIDTH)).map(([day, text]) =>
    h("text", { key: day, x: Math.min(x(day), width - 20), y: HEIGHT - 5, textAnchor: "middle" }, text),
  );
  return h(
    "div",
    { ref: box, className: "ap-chart", style: { height: HEIGHT } },
    width > 0 &&
      h(
        "svg",
        { width, height: HEIGHT, role: "img", "aria-label": label },
        h("g", { className: "ap-labels" }, levels, dates),
        children({ x, y }),
      ),
  );
}

function useWidth() {
  const box = useRef(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(entry.contentRect.width));
    observer.observe(box.current);
    return () => observer.disconnect();
  }, []);
  return [box, width];
}

function scale(from, to, start, end) {
  return (value) => start + ((value - from) / (to - from || 1)) * (end - start);
}

/** About five round numbers that enclose both. */
function roundSteps(low, high) {
  const rough = (high - low || 1) / 4;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 2.5, 5, 10].find((factor) => factor * power >= rough);
  const first = Math.floor(low / step);
  const count = Math.max(Math.ceil(high / step) - first, 1) + 1;
  return Array.from({ length: count }, (_, at) => (first + at) * step);
}

/** Months or, over a short time, days: as many as there is room for. */
function dateLabels(first, last, room) {
  const start = Math.ceil(first);
  const days = Array.from({ length: Math.floor(last) - start + 1 }, (_, at) => start + at);
  const months = days.filter((day) => fromNumber(day).endsWith("-01"));
  const byMonth = months.length >= 3;
  const chosen = byMonth ? months : days;
  const every = Math.ceil(chosen.length / Math.max(room, 1));
  const year = months.length > 13 ? "numeric" : undefined;
  return chosen
    .filter((_, at) => at % every === 0)
    .map((day) => [
      day,
      byMonth ? format(fromNumber(day), { month: "short", year }) : short(fromNumber(day)),
    ]);
}
