// The owner's language and the tab's fixed words in it, as display/tab_labels.py serves them.

export let language = "en";

/** Until the server has answered, only what it takes to say that it has not. */
export let words = {
  loading: "Loading…",
  cannot_show: "Your promises cannot be shown",
  unreachable: "The dashboard does not answer. Check that `hermes dashboard` is still running.",
  session_ended: "This dashboard session has ended. Reload the page.",
  not_running:
    "The plugin is not running in this dashboard. Restart `hermes dashboard`, and if that does not help, see Hermes's log.",
};

export function speak(served) {
  ({ language, words } = served);
}

/** Chinese puts no space after its full stop. */
export function sentences(first, second) {
  return first.endsWith("。") ? first + second : `${first} ${second}`;
}
