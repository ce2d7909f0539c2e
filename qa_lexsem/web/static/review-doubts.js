// The queues of doubtful facts and merges. A verdict on one is a correction, as on a name's page.

import { $, count, element, muted, percent, wordLink } from "./dom.js";
import { quote } from "./evidence.js";
import { get, post } from "./server.js";

const SECONDS_TO_QUEUE = 120;
const ACTIONS = {
  facts: { accept: "is indeed", reject: "is not" },
  merges: { accept: "same as", reject: "not same as" },
};

function standing({ kind, chance, merged }) {
  if (kind === "class") return `chance ${percent(chance)}`;
  return merged ? "now merged" : "now apart";
}

export function doubtQueue(kind) {
  const actions = ACTIONS[kind];
  const verdictOf = ({ action }) => Object.keys(actions).find((verdict) => actions[verdict] === action);
  const doubts = new Map();
  // Also withdrawn ones, which Undo may bring up again.
  const corrections = new Map(JSON.parse(sessionStorage.getItem(`${kind} seen`)));
  const wordsOf = (id) => corrections.get(id) ?? doubts.get(id).accept;

  function label(id) {
    const { name, value, organisation, namesake } = wordsOf(id);
    const who = namesake ? `${name} (${namesake})` : name;
    return kind === "merges" ? `${who} = ${value}` : `${who}: ${[value, organisation].filter(Boolean).join(", ")}`;
  }

  return {
    unit: kind === "merges" ? "merge" : "fact",
    label,
    status: () => "",
    others: () => [],

    async load() {
      const reply = await get("review/doubts", { queue: kind }, SECONDS_TO_QUEUE);
      for (const doubt of reply.doubts) doubts.set(doubt.subject, doubt);
      return { ids: reply.doubts.map((doubt) => doubt.subject), top: reply.top };
    },

    async verdicts() {
      const own = (await get("review/corrections")).filter(({ correction }) => verdictOf(correction));
      for (const { subject, correction } of own) corrections.set(subject, correction);
      return new Map(own.map(({ subject, correction }) => [subject, verdictOf(correction)]));
    },

    card: async (id) => ({ id, words: wordsOf(id), doubt: doubts.get(id) }),

    save({ words }, verdict, previous, step) {
      const as = (each) => (each ? [{ ...words, action: actions[each] }] : []);
      return post("review/corrections", {
        given: as(verdict),
        withdrawn: verdict ? [] : as(previous),
        seen: as(previous),
        step,
      });
    },

    draw({ id, words, doubt }) {
      corrections.set(id, words);
      sessionStorage.setItem(`${kind} seen`, JSON.stringify([...corrections]));
      const { name, value, organisation } = words;
      const side = (word, evidence, marks) => {
        const quotes = evidence?.length
          ? evidence.map((each) => quote(each, marks))
          : muted("Its page has the evidence.");
        return element("section", {}, element("h2", {}, wordLink(word)), quotes);
      };
      const sides =
        kind === "merges"
          ? [side(name, doubt?.evidence, { match: name }), side(value, doubt?.other_evidence, { match: value })]
          : [side(name, doubt?.evidence, { match: value, about: [name, organisation] })];
      $("#score").textContent = doubt ? `${standing(doubt)} · bears on ${count(doubt.mentions, "mention")}` : "";
      $("#examples").replaceChildren(element("div", { className: "columns" }, sides));
    },
  };
}
