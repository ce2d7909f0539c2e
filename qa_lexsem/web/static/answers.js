// Answers, each with how sure it is, why, and its evidence.

import { element, folded, link, muted, note, percent, wordLink } from "./dom.js";
import { quote } from "./evidence.js";
import { limits, ownReason, row, section } from "./sections.js";

const UNSUPPORTED = {
  "yes/no": "Of yes/no questions, only those about a name’s class are answered.",
  why: "Questions that ask why are not answered.",
  how: "Questions that ask how are not answered.",
  language: "This question is not in the language of the corpus.",
};

function strength(score) {
  if (score >= limits.likely) return "likely";
  return score >= limits.weak ? "uncertain" : "weak guess";
}

export function confidence({ score, reasons }) {
  if (reasons.includes(ownReason)) return element("span", { className: "chip yours" }, "your definition");
  const bar = element("meter", { value: score, low: limits.weak, high: limits.likely, optimum: 1, ariaHidden: true });
  return element("span", { className: "confidence" }, `${strength(score)}, ${percent(score)}`, bar);
}

export const reasonsOf = ({ reasons }) =>
  reasons.length > 0 &&
  element(
    "ul",
    { className: "reasons" },
    reasons.map((reason) => element("li", {}, reason)),
  );

/** `marks` is as for `highlight`; by default, the answer's own text is marked. */
export const quotesOf = ({ text, evidence }, marks) =>
  evidence.map((each) => quote(each, { match: text, about: [each.mention], ...marks }));

/** A name links to its page; a description does not. */
const heading = ({ text }, { isComposed }) => (!isComposed && /\p{Lu}/u.test(text) ? wordLink(text) : text);

export const answerRow = (answer, marks) =>
  row(heading(answer, marks), confidence(answer), reasonsOf(answer), quotesOf(answer, marks));

function bestAnswer(answer, marks) {
  const isWeak = answer.score < limits.weak;
  const [first, ...more] = quotesOf(answer, marks);
  return element(
    "article",
    { className: `card best ${isWeak ? "weak" : ""}` },
    isWeak && note("No good answer was found. This guess is more likely wrong than right:"),
    element("header", {}, element("h3", {}, heading(answer, marks)), confidence(answer)),
    reasonsOf(answer),
    first,
    more.length > 0 && folded(`More evidence (${more.length})`, more),
  );
}

function noAnswer({ status, unsupported, notes }) {
  if (notes.length) return note("The corpus has no other answer.");
  if (status !== "unsupported") return element("p", { className: "card" }, "The corpus does not say.");
  const advice = "Ask who or what a name is, who holds a role, or which thing of a kind is meant.";
  return element(
    "p",
    { className: "card" },
    UNSUPPORTED[unsupported] ?? "This kind of question is not answered.",
    " ",
    muted(advice),
  );
}

/** What a verdict or a correction has taken away. */
export const notesOn = (notes) => notes.map((text) => element("p", { className: "card yours" }, text));

export const percentageExplained = () =>
  note(
    "The percentage estimates how often an answer or a fact with evidence like this is right. " +
      "It was fitted on sample corpora, so read the evidence before you rely on it.",
  );

/** Without an answer, the reader may still find it in the text. */
function matchingSentences(question) {
  const render = (hit) => element("li", {}, quote(hit, { match: question, isComposed: true }));
  const list = element("ol", { className: "sentences" });
  return section({
    title: "Sentences that match the question",
    lookup: "search",
    query: { query: question },
    render,
    list,
  });
}

function answersOf({ type, focus, answers }, about) {
  const marks = type === "membership" ? { match: focus } : { about, isComposed: type === "definition" };
  const rows = (some) =>
    element(
      "ol",
      { className: "rows" },
      some.map((answer) => answerRow(answer, marks)),
    );
  if (type === "list") return rows(answers);
  const [best, ...others] = answers;
  return [bestAnswer(best, marks), others.length > 0 && folded(`Other answers (${others.length})`, rows(others))];
}

export async function showAnswers(question, result) {
  const { type, focus, organisation, status, notes } = result;
  const about = [focus, organisation].filter(Boolean);
  const links = about.map((word) => wordLink(word, "chip"));
  if (type === "function" && organisation) links.push(link("All holders", { role: focus, organisation }, "chip"));
  const isAnswered = status === "answered";
  return [
    notesOn(notes),
    isAnswered ? answersOf(result, about) : noAnswer(result),
    links.length > 0 && note("Look up: ", links),
    isAnswered ? percentageExplained() : await matchingSentences(question),
  ];
}
