// The review: which card is up, and what the keys do. A queue (review-nouns.js, review-doubts.js) supplies the cards.

import { $ } from "./dom.js";
import { doubtQueue } from "./review-doubts.js";
import { matches, showCard, showError, showHint, showItems, showProgress } from "./review-desk.js";
import { nounQueue } from "./review-nouns.js";
import { newStep, post, refusal } from "./server.js";

const AHEAD = 3; // cards fetched before they are needed
const READING_TIME = 300; // ms; a verdict that comes sooner was meant for the card before
const PATIENCE = 600; // ms, after which the page says that it is waiting
const CONFLICT = 409;
const KEYS = { a: "accept", r: "reject", s: "skip", u: "undo", w: "withdraw", e: "expand", b: "revisit" };

const kind = $("#desk").dataset.queue;
const queue =
  kind === "nouns" ? nounQueue({ open, restart: (prepare) => run(() => expand(prepare)) }) : doubtQueue(kind);
const visit = JSON.parse(sessionStorage.getItem(kind)) ?? {};
const state = {
  round: visit.round ?? [], // the items to judge, in order
  skipped: new Set(visit.skipped),
  history: visit.history ?? [],
  verdicts: new Map(),
  open: null, // the card that is up, with the verdict that it had when it came up
  unconfirmed: null, // a verdict that was sent, but whose reply was lost
  resume: null, // what is left to do of a step that was saved
};

const waiting = () => state.round.filter((id) => !state.verdicts.has(id) && !state.skipped.has(id));

function showAll() {
  for (const id of state.verdicts.keys()) state.skipped.delete(id);
  showProgress(state);
  showItems(state, queue);
}

/** Brings up a card; by default the next that is waiting. */
async function moveTo(asked) {
  const id = asked ?? waiting()[0];
  const card = id === undefined ? null : await queue.card(id);
  const readAt = asked === undefined ? performance.now() + READING_TIME : 0;
  state.open = card && { id: card.id, card, verdict: state.verdicts.get(card.id) ?? null, readAt };
  showCard(state, queue);
  showAll();
  for (const next of waiting().slice(0, AHEAD + 1)) queue.card(next).catch(() => {});
  if (!document.activeElement.matches("#actions button:enabled, #search")) focusCard();
  scrollTo(0, 0);
}

const focusCard = () => $(state.open ? "#card" : "#done").focus({ preventScroll: true });

/** After a step is saved. If this fails, the next key only finishes it, so that no step is taken twice. */
async function advance(id) {
  state.resume = () => advance(id);
  state.verdicts = await queue.verdicts();
  await moveTo(id);
  state.resume = null;
}

/** Shows what someone else decided, and gives time to read it. */
async function showConflict(error, id) {
  if (error.status !== CONFLICT) throw error;
  showError(error.message);
  await advance(id);
  state.open.readAt = performance.now() + READING_TIME;
}

async function decide(verdict) {
  const { id, card, verdict: previous } = state.open;
  if (verdict === null && previous === null) return;
  const isRepeat = state.unconfirmed?.id === id && state.unconfirmed.verdict === verdict;
  if (!isRepeat) state.unconfirmed = { id, verdict, step: newStep() };
  const { step } = state.unconfirmed;
  const conflict = await refusal(queue.save(card, verdict, previous, step));
  state.unconfirmed = null;
  if (conflict) return showConflict(conflict, id);
  state.history.push({ id, step });
  await advance(verdict ? undefined : id);
}

async function undo() {
  const { id, step } = state.history.at(-1);
  const conflict = step && (await refusal(post("review/undo", { step })));
  if (conflict && conflict.status !== CONFLICT) throw conflict;
  state.history.pop();
  state.skipped.delete(id);
  await (conflict ? showConflict(conflict, id) : advance(id));
}

async function skip() {
  const { id } = state.open;
  if (waiting().includes(id)) {
    state.skipped.add(id);
    state.history.push({ id });
  }
  await advance();
}

/** Starts a new round, after `prepare` has set the queue up for it. */
async function expand(prepare) {
  $("#notice").textContent = "";
  await prepare?.();
  const { ids } = await queue.load();
  const before = new Set(state.round);
  state.round = [...new Set([...ids, ...state.skipped])];
  await advance();
  $("#notice").textContent = `${ids.filter((id) => !before.has(id)).length} of the proposals are new.`;
}

/** What was judged or skipped before a reload stays in the round, so that the count goes on. */
async function start() {
  state.resume = start;
  const [{ ids, top }, verdicts] = await Promise.all([queue.load(), queue.verdicts()]);
  const passed = state.round.filter((id) => verdicts.has(id) || state.skipped.has(id));
  state.round = [...new Set([...passed, ...ids])].slice(0, Math.max(top, passed.length));
  await advance();
}

const actions = {
  accept: () => decide("accept"),
  reject: () => decide("reject"),
  withdraw: () => decide(null),
  skip,
  undo,
  expand: () => expand(queue.widen),
  revisit() {
    state.skipped.clear();
    return advance();
  },
};

let running = 0;
let finished = Promise.resolve();
let steps = 0;

/** Steps run one at a time. */
function run(step) {
  running++;
  steps++;
  finished = finished.then(async () => {
    showError("");
    showHint("");
    const timer = setTimeout(() => ($("#desk").ariaBusy = "true"), PATIENCE);
    try {
      await step();
    } catch (error) {
      const saved = state.resume === start ? "" : "Your steps so far are saved. ";
      if (state.resume) showError(`${error.message} ${saved}`, () => run(state.resume));
      else showError(error.status ? error.message : `${error.message} Repeat your last step; it counts only once.`);
    }
    clearTimeout(timer);
    $("#desk").ariaBusy = "false";
    const { round, skipped, history } = state;
    sessionStorage.setItem(kind, JSON.stringify({ round, skipped: [...skipped], history }));
    running--;
  });
}

/** A key or click counts only for a card that its user has had time to see. */
function act(name) {
  const control = $(`[data-action=${name}]`);
  const isVerdict = control.matches("[data-verdict]");
  if (state.resume && !running) run(state.resume);
  else if (running || (isVerdict && performance.now() < state.open?.readAt)) {
    showHint(`“${control.firstChild.textContent.trim()}” came too soon, and was not taken.`);
  } else if (!control.disabled && control.checkVisibility()) run(actions[name]);
}

function open(id) {
  $("#search").value = "";
  focusCard();
  run(() => advance(id));
}

document.addEventListener("click", ({ target, detail: clicks }) => {
  const button = target.closest("button");
  if (clicks > 1) return; // the second half of a double click would fall on the next card
  if (button?.dataset.action) act(button.dataset.action);
  else if (button?.closest("#words")) open(button.value);
});

function inFinder(event) {
  const stops = [...document.querySelectorAll("#search, #words button")];
  const direction = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (direction) {
    stops[stops.indexOf(event.target) + direction]?.focus();
    event.preventDefault();
  } else if (event.key.length === 1 || event.key === "Backspace") {
    $("#search").focus(); // typing goes on in the box, and gives no verdict
  }
}

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (key === "Escape") focusCard();
  else if (target.closest("#finder")) inFinder(event);
  else if (target.matches("select") || event.repeat) return;
  else if (key === "/") {
    $("#search").select();
    event.preventDefault();
  } else if (Object.hasOwn(KEYS, key.toLowerCase())) act(KEYS[key.toLowerCase()]);
});

$("#search").addEventListener("input", () => showItems(state, queue));

$("#finder").addEventListener("submit", (event) => {
  event.preventDefault();
  const { best } = matches(state, queue);
  if (best) open(best);
});

// Another window may have given verdicts. The open card keeps the one that it came up with: the click that gives
// this window the focus is still on its way, and must meet a conflict rather than overrule a verdict unseen.
addEventListener("focus", async () => {
  const stepsBefore = steps;
  if (running || state.resume) return;
  const latest = await queue.verdicts().catch(() => state.verdicts);
  if (steps !== stepsBefore || JSON.stringify([...latest]) === JSON.stringify([...state.verdicts])) return;
  state.verdicts = latest;
  showAll();
});

run(start);
