// Draws what all queues of the review share: the progress, the card's heading, and the search.

import { $, button, count, element, number } from "./dom.js";
import { fold } from "./highlight.js";

const LISTED = 12;
const STATUS = { accept: "accepted", reject: "rejected" };

export function showError(message, retry) {
  $("#error").replaceChildren(message, retry ? button("Try again", retry) : "");
  $("#error").hidden = !message;
}

export function showHint(message) {
  $("#hint").textContent = message;
  $("#hint").hidden = !message;
}

function status(state, queue, id, verdict = state.verdicts.get(id)) {
  if (verdict) return STATUS[verdict];
  return state.skipped.has(id) ? "skipped" : queue.status(id);
}

export function showProgress({ round, verdicts, skipped, history }) {
  const judged = round.filter((id) => verdicts.has(id)).length;
  const accepted = [...verdicts.values()].filter((verdict) => verdict === "accept").length;
  Object.assign($("#progress"), { max: round.length || 1, value: judged });
  $("#progress-text").textContent = `${number(judged)} of ${number(round.length)} judged`;
  $("#tally").textContent =
    `${number(accepted)} accepted · ${number(verdicts.size - accepted)} rejected · ${number(skipped.size)} skipped`;
  $("[data-action=undo]").disabled = !history.length;
  $("[data-action=revisit]").hidden = !skipped.size;
}

export function showCard(state, queue) {
  $("#card").hidden = !state.open;
  $("#done").hidden = Boolean(state.open);
  for (const control of document.querySelectorAll("[data-verdict]")) control.disabled = !state.open;
  if (!state.open) return;

  const { id, card, verdict } = state.open;
  const label = status(state, queue, id, verdict);
  $("#word").textContent = queue.label(id);
  Object.assign($("#status"), { textContent: label, hidden: !label, className: `chip ${verdict ?? ""}` });
  $("[data-action=withdraw]").hidden = !verdict;
  queue.draw(card, verdict);
}

/** The items that the search finds, a new one that it could add, and the one that Enter opens. */
export function matches(state, queue) {
  const typed = $("#search").value.trim().replace(/\s+/g, " ").normalize().toLowerCase();
  if (!typed) return { found: [] };
  const wanted = fold(typed);
  const known = new Set([...[...state.verdicts.keys()].reverse(), ...state.round, ...queue.others()]);
  const having = (test) => [...known].filter((id) => test(fold(queue.label(id))));
  const whole = known.has(typed) ? [typed] : [];
  const close = [...whole, ...having((label) => label === wanted), ...having((label) => label.startsWith(wanted))];
  const found = [...new Set([...close, ...having((label) => label.includes(wanted))])];
  const added = queue.takesNew && !known.has(typed) ? typed : undefined;
  return { typed, found, added, best: close[0] ?? added ?? found[0] };
}

/** What the search finds; without a search, the skipped items and the latest verdicts. */
export function showItems(state, queue) {
  const { typed, found, added } = matches(state, queue);
  const row = (id, remark = status(state, queue, id) || "proposed") => {
    const cells = [
      element("span", {}, queue.label(id)),
      element("span", { className: state.verdicts.get(id) ?? "muted" }, remark),
    ];
    return element("li", {}, element("button", { type: "button", value: id }, cells));
  };
  const recent = [
    ...new Set([...state.history.map(({ id }) => id).reverse(), ...[...state.verdicts.keys()].reverse()]),
  ];
  const ids = typed ? found : recent.filter((id) => state.verdicts.has(id) || state.skipped.has(id));
  const rows = ids.slice(0, LISTED).map((id) => row(id));
  if (added) rows.push(row(added, "add…"));
  $("#words-title").textContent = typed
    ? `${count(found.length, queue.unit)} found`
    : rows.length
      ? "Latest steps"
      : "";
  $("#words").replaceChildren(...rows);
}
