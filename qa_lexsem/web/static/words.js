// The lists on the page of a name or a noun.

import { element, link, note, percent, wordLink } from "./dom.js";
import { quote } from "./evidence.js";
import { row, section } from "./sections.js";
import { years } from "./timeline.js";

const WORDINGS = 3;

function labelRow({ label, count, chance, phrases, evidence }, heading, marks, control) {
  const wordings = phrases.filter((phrase) => phrase !== label).slice(0, WORDINGS);
  const quotes = evidence.map((each) => quote(each, marks));
  return row(
    heading,
    `said ${count}× · ${percent(chance)}`,
    wordings.length > 0 && note("As: ", wordings.join("; ")),
    quotes,
    control,
  );
}

export function classes(query, correct) {
  const render = (label) => {
    const marks = { match: label.label, about: [label.name], within: label.phrases };
    return labelRow(label, wordLink(label.label), marks, correct.reject(label.label));
  };
  return section({ title: "Classes", lookup: "labels", query, render });
}

export function roles(query, correct) {
  const render = (held) => {
    const { person, role, organisation, evidence } = held;
    const quotes = evidence.map((each) => quote(each, { match: role, about: [person, organisation] }));
    const heading = [link(role, { role, organisation }), organisation && [", ", wordLink(organisation)]];
    return row(
      heading,
      [years(held), percent(held.score)].filter(Boolean).join(" · "),
      quotes,
      correct.reject(role, organisation),
    );
  };
  return section({ title: "Roles", lookup: "roles", query, render });
}

export function members(noun) {
  const render = (label) => labelRow(label, wordLink(label.name), { match: label.name, about: [label.label] });
  return section({ title: "Members", lookup: "members", query: { noun }, render });
}

export function similarWords(word) {
  const cells = (tag, ...contents) =>
    element(
      "tr",
      {},
      contents.map((content) => element(tag, {}, content)),
    );
  const render = ({ word, score, shared }) => {
    const contexts = shared.map(({ relation, context }) => `${context} (${relation})`).join(", ");
    return cells("td", wordLink(word), score.toFixed(2), contexts);
  };
  const list = element("tbody", {});
  const frame = element("table", {}, element("thead", {}, cells("th", "Word", "Similarity", "Shared contexts")), list);
  return section({ title: "Similar words", lookup: "neighbours", query: { word }, render, list, frame });
}
