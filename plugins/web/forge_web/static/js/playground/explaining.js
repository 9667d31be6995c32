// The explain view. It waits for the agent's connectors, so nothing else waits for it.

import { latest } from "../library/latest.js";
import { redraw } from "../morph.js";
import { post } from "./draft.js";
import { showProblems } from "./yaml.js";

const [view, state] = [document.getElementById("explanation"), document.getElementById("explain-state")];
const STUCK = "This is brought up to date once the problems are fixed.";
const FRESH = "What the agent has as a conversation begins. Tokens are estimates.";
const SLOW = "Still working it out. A connector may be slow; you can go on editing.";
const PATIENCE = 1500;
let source, waiting;

function say(text) {
  clearTimeout(waiting);
  state.textContent = text;
  state.classList.toggle("stale", text !== FRESH);
}

const start = latest(
  async (signal) => {
    waiting = setTimeout(() => say(SLOW), PATIENCE);
    const reply = await post("explain", { text: source }, signal);
    if (reply.view) redraw(view, reply.view);
    else showProblems(reply.problems);
    say(reply.view ? FRESH : STUCK);
  },
  (error) => say(error.message),
);

/** `text` is null if it cannot be read. */
export function explain(text) {
  stopExplaining();
  source = text;
  if (text === null) say(STUCK);
  else start();
}

/** What is on its way is for an older text. */
export function stopExplaining() {
  clearTimeout(waiting);
  start.stop();
}
