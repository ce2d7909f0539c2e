// Answers, each with how sure it is, why, and its evidence.

import { element, folded, muted, note, percent, wordLink } from "./dom.js";
import { quote } from "./evidence.js";
import { limits, row } from "./sections.js";

const UNSUPPORTED = {
  "yes/no": "Of yes/no questions, only those about a name’s class are answered.",
  why: "Questions that ask why are not answered.",
  how: "Questions that ask how are not answered.",
  language: "This question is not in the language of the corpus.",
};

export function strength(score) {
  if (score >= limits.likely) return "likely";
  return score >= limits.weak ? "uncertain" : "weak guess";
}

export function confidence(score) {
  const bar = element("meter", { value: score, low: limits.weak, high: limits.likely, optimum: 1, ariaHidden: true });
  return element("span", { className: "confidence" }, `${strength(score)}, ${percent(score)}`, bar);
}

export const reasonsOf = ({ reasons }) =>
  reasons.length > 0 && element("ul", { className: "reasons" }, reasons.map((reason) => element("li", {}, reason)));

export const quotesOf = ({ text, evidence }, about) => evidence.map((each) => quote(each, { match: text, about }));
const heading = ({ text }, isName) => (isName && /\p{Lu}/u.test(text) ? wordLink(text) : text);

export const answerRow = (answer, about, isName = true) =>
  row(heading(answer, isName), confidence(answer.score), reasonsOf(answer), quotesOf(answer, about));

function bestAnswer(answer, about, isName) {
  const isWeak = answer.score < limits.weak;
  const [first, ...more] = quotesOf(answer, about);
  return element(
    "article",
    { className: `card best ${isWeak ? "weak" : ""}` },
    isWeak && note("No good answer was found. This guess is more likely wrong than right:"),
    element("header", {}, element("h3", {}, heading(answer, isName)), confidence(answer.score)),
    reasonsOf(answer),
    first,
    more.length > 0 && folded(`More evidence (${more.length})`, more),
  );
}

function noAnswer({ status, unsupported, notes }) {
  if (notes.length) return note("The corpus has no other answer.");
  if (status !== "unsupported") return element("p", { className: "card" }, "The corpus does not say.");
  const advice = "Ask who or what a name is, who holds a role, or which thing of a kind is meant.";
  return element("p", { className: "card" }, UNSUPPORTED[unsupported] ?? "This kind of question is not answered.", " ", muted(advice));
}

/** What a verdict or a correction has taken away. */
export const notesOn = (notes) => notes.map((text) => element("p", { className: "card yours" }, text));

export const percentageExplained = () =>
  note(
    "The percentage estimates how often an answer with evidence like this is right. It is fitted on questions " +
      "about other corpora, so read the evidence before you rely on it.",
  );

export function showAnswers(result) {
  const { type, focus, organisation, answers: [best, ...others] } = result;
  const about = [focus, organisation].filter(Boolean);
  const isName = type !== "definition";
  const rows = others.map((answer) => answerRow(answer, about, isName));
  return [
    notesOn(result.notes),
    best ? bestAnswer(best, about, isName) : noAnswer(result),
    about.length > 0 && note("Look up: ", about.map((word) => wordLink(word, "chip"))),
    rows.length > 0 && folded(`Other answers (${rows.length})`, element("ol", { className: "rows" }, rows)),
    best && percentageExplained(),
  ];
}
