// The page of one promise.

import { Calendar } from "./calendar.js";
import { Legend } from "./cells.js";
import { AmountChart, StrengthChart } from "./charts.js";
import { DayDialog } from "./day.js";
import { capital, Facts, Loaded, LongList, Meter, Panel, SmallButton, Tag } from "./parts.js";
import { Fragment, h, useState } from "./sdk.js";
import { useRoute } from "./server.js";
import { language, words } from "./words.js";

export function PromisePage({ id, back }) {
  const [opened, setOpened] = useState(null);
  return h(Loaded, { answer: useRoute(`promises/${id}?back=${back}`) }, (promise) => {
    const { days, graph, weekdays, strength_by_day } = promise;
    const move = (by) => () => location.assign(`#${id}/${promise.back + by}`);
    const years =
      (promise.has_earlier || promise.back > 0) &&
      h(
        "div",
        { className: "ap-actions" },
        h(SmallButton, { disabled: !promise.has_earlier, onClick: move(1) }, words.earlier),
        h(SmallButton, { disabled: promise.back === 0, onClick: move(-1) }, words.later),
      );
    return h(
      Fragment,
      null,
      h(Heading, { promise }),
      h(
        Panel,
        { title: promise.title, aside: years },
        h(Calendar, { key: days[0].day, days, onOpen: setOpened }),
        h(
          "div",
          { className: "ap-between" },
          h(Legend, { days }),
          days.some((day) => day.form) && h("p", { className: "ap-soft ap-small" }, words.choose_a_day),
        ),
      ),
      graph && h(Panel, { title: graph.title, aside: graph.unit }, h(AmountChart, { graph })),
      strength_by_day.length > 1 &&
        h(
          "div",
          { className: "ap-columns ap-wide-first" },
          h(
            Panel,
            { title: words.strength },
            h(StrengthChart, { points: strength_by_day, label: promise.strength_description }),
          ),
          weekdays.length > 0 && h(Weekdays, { weekdays }),
        ),
      promise.log.length > 0 &&
        h(
          Panel,
          { title: words.log },
          h(LongList, { rows: promise.log.map((event, at) => h(LogRow, { key: at, event })) }),
        ),
      opened && h(DayDialog, { promise, day: opened, onClose: () => setOpened(null) }),
    );
  });
}

function Heading({ promise }) {
  const facts = [promise.schedule, promise.so_far, promise.proof, promise.stake_text, ...promise.people];
  return h(
    "header",
    { className: "ap-heading" },
    h(
      "div",
      { className: "ap-wrap" },
      h("h2", null, h("bdi", null, promise.name)),
      promise.badges.map((text) => h(Tag, { key: text }, text)),
    ),
    h(Facts, { facts }),
    promise.said && h("p", { className: "ap-soft" }, h("q", null, promise.said)),
    promise.at_risk && h("p", { className: "ap-risk" }, h("b", null, words.is_at_risk), " ", promise.at_risk),
    promise.figures.length > 0 &&
      h(
        "dl",
        { className: "ap-figures" },
        promise.figures.map(({ label, value }) =>
          h(
            "div",
            { key: label },
            h("dt", { className: "ap-soft ap-small" }, label),
            h("dd", { className: "ap-big" }, value),
          ),
        ),
      ),
  );
}

function Weekdays({ weekdays }) {
  const rows = weekdays.map(({ name, text, percent }) =>
    h(
      "li",
      { key: name },
      h("span", null, name),
      h(Meter, { percent }),
      h("b", null, (percent / 100).toLocaleString(language, { style: "percent" })),
      h("span", { className: "ap-soft" }, text),
    ),
  );
  return h(Panel, { title: words.by_weekday }, h("ul", { className: "ap-weekdays ap-small" }, rows));
}

function LogRow({ event }) {
  return h(
    "li",
    { className: "ap-event" },
    h("span", { className: "ap-soft ap-small" }, capital(event.title)),
    h(
      "div",
      null,
      h(
        "div",
        { className: "ap-wrap" },
        h(event.is_undone ? "s" : "span", null, capital(event.what)),
        event.source && h(Tag, null, event.source),
        event.quote && h("q", { className: "ap-soft ap-small" }, event.quote),
      ),
      event.note && h("p", { className: "ap-note ap-small" }, event.note),
    ),
  );
}
