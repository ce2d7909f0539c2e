// The front page. The address says what to show, so that links, reloading and the back button just work.

import { answerRow, notesOn, percentageExplained, showAnswers } from "./answers.js";
import { $, element, failure, note, number, wordLink } from "./dom.js";
import { wordPage } from "./entity.js";
import { limits, section } from "./sections.js";
import { get, post } from "./server.js";
import { timeline } from "./timeline.js";

const input = $(".search input");
const address = new URLSearchParams(location.search);
const [text, role, organisation] = ["q", "role", "organisation"].map((name) => address.get(name)?.trim() ?? "");

const showLookedUp = async (word) => (await wordPage(word, address.get("entity"))).page;

/** A question is answered. A bare name or noun gets its page, which has its definition and more. */
async function showTyped(typed) {
  const mayBeName = !typed.includes("?") && typed.length <= limits.name;
  if (mayBeName && !/\s/.test(typed)) return showLookedUp(typed);
  const result = await post("answer", { question: typed });
  const isBare = result.type === "other" || result.focus?.toLowerCase() === typed.toLowerCase();
  const { page, isKnown } = mayBeName && isBare && (await wordPage(typed));
  return isKnown ? page : showAnswers(typed, result);
}

async function showOffice() {
  const render = (answer) => answerRow(answer, { about: [role, organisation] });
  const [terms, holders, { notes }] = await Promise.all([
    timeline(role, organisation),
    section({ title: "Holders", lookup: "holders", query: { role, organisation }, render }),
    get("holders", { role, organisation, limit: 1 }),
  ]);
  return [
    element("h1", {}, wordLink(role), organisation && [", ", wordLink(organisation)]),
    notesOn(notes),
    terms,
    holders ? [holders, percentageExplained()] : !notes.length && note("The corpus does not say."),
  ];
}

async function show(title, content) {
  document.title = `${title} · qa-lexsem`;
  $("#view").replaceChildren(note("Looking…"));
  $("#view").replaceChildren(element("div", { id: "result" }, await content.catch(failure)));
}

// Checked here, since a very long question would not even fit in the address.
$(".search").addEventListener("submit", (event) => {
  const { length } = [...input.value.trim()];
  $("#too-long").hidden = length <= limits.question;
  if ($("#too-long").hidden) return;
  $("#too-long").textContent =
    `The question has ${number(length)} characters; the limit is ${number(limits.question)}.`;
  event.preventDefault();
});

// Back brings this page out of the browser's cache as it was left: with the next question in the box.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) input.value = text;
});

input.value = text;
if (role) show([role, organisation].filter(Boolean).join(", "), showOffice());
else if (text) show(text, address.has("browse") ? showLookedUp(text) : showTyped(text));
else input.focus();
