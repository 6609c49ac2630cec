// The planner's goals, each with the promises and the goals that serve it. Changes are left to the chat.

import { Facts, Loaded, Panel, PromiseLink, Sentence, Tag } from "./parts.js";
import { h } from "./sdk.js";
import { useRoute } from "./server.js";
import { words } from "./words.js";

export function Goals() {
  return h(Loaded, { answer: useRoute("goals") }, ({ goals }) => {
    if (goals.length === 0) {
      return h(Panel, { title: words.no_goals }, h("p", null, h(Sentence, { text: words.first_goal })));
    }
    return h(Panel, { title: words.your_goals }, h("ul", { className: "ap-rows" }, goals.map(branch)));
  });
}

function branch(goal) {
  const below = [...goal.promises.map(leaf), ...goal.children.map(branch)];
  return h(
    "li",
    { key: `goal ${goal.id}` },
    h(
      "p",
      { className: "ap-goal" },
      h("b", null, h("bdi", null, goal.title)),
      h(Tag, null, goal.horizon_text),
    ),
    h(Facts, { facts: goal.facts, className: "ap-small" }),
    below.length > 0 && h("ul", { className: "ap-branches" }, below),
  );
}

function leaf({ id, name, schedule, so_far, strength_text }) {
  const facts = [schedule, so_far, strength_text];
  return h(
    "li",
    { key: `promise ${id}` },
    h(PromiseLink, { id, name }),
    h(Facts, { facts, className: "ap-small" }),
  );
}
