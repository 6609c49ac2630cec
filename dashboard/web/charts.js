// Strength over time, and amounts or values beside what was aimed at.

import { Axes } from "./axes.js";
import { toNumber } from "./dates.js";
import { Fragment, h } from "./sdk.js";

const WIDEST_BAR = 36;
const HALF_A_DAY = 0.5;

export function StrengthChart({ points, label }) {
  const [start, end] = [points[0], points.at(-1)];
  const [first, last] = [toNumber(start.day), toNumber(end.day)];
  return h(Axes, { label, first, last, low: 0, high: 100 }, ({ x, y }) => {
    const path = line(points, x, y);
    return h(
      Fragment,
      null,
      h("path", { className: "ap-area", d: `${path}V${y(0)}H${x(first)}z` }),
      h("path", { className: "ap-line", d: path }),
      h("circle", { className: "ap-dot", cx: x(last), cy: y(end.value), r: 3.5 }),
    );
  });
}

export function AmountChart({ graph }) {
  const { points, aim, aim_text, is_values } = graph;
  const days = [...points, ...aim].flatMap((each) => [each.day, each.last].map(toNumber));
  const values = [...points, ...aim].map((each) => each.value);
  const frame = {
    label: graph.description,
    first: Math.min(...days) - HALF_A_DAY,
    last: Math.max(...days) + HALF_A_DAY,
    low: is_values ? Math.min(...values) : 0,
    high: Math.max(...values),
  };
  return h(
    Fragment,
    null,
    h(Axes, frame, (scales) => h(is_values ? Values : Bars, { points, aim, ...scales })),
    h("p", { className: "ap-key ap-soft ap-small" }, aim_text),
  );
}

function Values({ points, aim, x, y }) {
  return h(
    Fragment,
    null,
    h("path", { className: "ap-aim", d: line(aim, x, y) }),
    h("path", { className: "ap-line", d: line(points, x, y) }),
    points.map((point) =>
      h(
        "circle",
        { key: point.day, className: "ap-dot", cx: x(toNumber(point.day)), cy: y(point.value), r: 3.5 },
        tip(point),
      ),
    ),
  );
}

/** A bar stands over the middle of its days, so that a month's is beside that month's label. */
function Bars({ points, aim, x, y }) {
  const start = (point) => x(toNumber(point.day) - HALF_A_DAY);
  const end = (point) => x(toNumber(point.last) + HALF_A_DAY);
  const bars = points.map((point) => {
    const width = Math.min(WIDEST_BAR, (end(point) - start(point)) * 0.7);
    const left = (start(point) + end(point) - width) / 2;
    const height = Math.max(y(0) - y(point.value), 1);
    return h(
      "rect",
      { key: point.day, className: "ap-bar", x: left, y: y(0) - height, width, height },
      tip(point),
    );
  });
  const steps = aim.map((point) => `V${y(point.value)}H${end(point)}`).join("");
  const path = `M${start(aim[0])} ${y(aim[0].value)}${steps}`;
  return h(Fragment, null, bars, h("path", { className: "ap-aim", d: path }));
}

function line(points, x, y) {
  return `M${points.map(({ day, value }) => `${x(toNumber(day))} ${y(value)}`).join("L")}`;
}

function tip(point) {
  return h("title", null, `${point.when}: ${point.text}`);
}
