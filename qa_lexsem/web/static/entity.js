// The page of a name or a noun. Its first screen says all in short; the evidence is folded under each line.

import { confidence, percentageExplained, quotesOf, reasonsOf } from "./answers.js";
import { corrector } from "./corrections.js";
import { count, element, failure, folded, link, muted, note, wordLink } from "./dom.js";
import { row } from "./sections.js";
import { get } from "./server.js";
import { classes, members, roles, similarWords } from "./words.js";

const CHIPS = 8;

const line = (id, title, ...content) => element("div", { id, className: "line" }, element("h2", {}, title), content);

/** The first few, and a button for the rest. */
function chips(nodes) {
  const rest = element("button", { className: "plain", onclick: () => rest.replaceWith(...nodes.slice(CHIPS)) });
  rest.textContent = `${nodes.length - CHIPS} more`;
  return [nodes.slice(0, CHIPS), nodes.length > CHIPS && rest];
}

async function definition(name, query) {
  const [best] = (await get("define", { ...query, limit: 1 })).items;
  if (!best) return null;
  const content = row(
    best.text,
    confidence(best),
    reasonsOf(best),
    quotesOf(best, { about: [name], isComposed: true }),
  );
  return element("ol", { id: "definition", className: "rows" }, content);
}

function aliases(entity, correct) {
  const chip = (alias) => element("span", { className: "chip" }, alias, " ", correct.keepApart(alias));
  return entity.aliases.length > 0 && line("aliases", "Also written", chips(entity.aliases.map(chip)));
}

function namesakes(word, others) {
  const chip = ({ name, kind, classes, key }) =>
    link([name, " ", muted(Object.keys(classes)[0] ?? kind)], { q: word, browse: "", entity: key }, "chip");
  return others.length > 0 && line("namesakes", "May also mean", chips(others.map(chip)));
}

async function similarNames({ name, aliases }) {
  const [{ items }, table] = await Promise.all([get("neighbours", { word: name }), similarWords(name)]);
  const others = items.filter(({ word }) => !aliases.includes(word)).slice(0, CHIPS);
  if (!others.length) return null;
  const why = folded("Why these are similar", table);
  why.open = new URLSearchParams(location.search).has("neighbours");
  return [
    line(
      "similar",
      "Similar",
      others.map(({ word }) => wordLink(word, "chip")),
    ),
    why,
  ];
}

function heading(word, entity) {
  const size = entity?.mentions && `${count(entity.mentions, "mention")} in ${count(entity.documents, "document")}`;
  return element(
    "header",
    { className: "title" },
    element("h1", {}, entity?.name ?? word),
    muted([entity?.kind, size].filter(Boolean).join(" · ")),
  );
}

async function draw(page, word, key) {
  const { items } = await get("entities", { name: word });
  // In lower case, `bush` is first of all the noun.
  const isNoun = word === word.toLowerCase() && !key;
  const ofClass = await members(word);
  const entity =
    items.find((each) => (key ? each.key === key : !(isNoun && ofClass) || each.kind === "term")) ?? (key && items[0]);
  const name = entity?.name ?? word;
  const query = { name: word, ...(entity && { entity: entity.key }) };
  const correct = await corrector(name, query, async (message) => {
    await draw(page, word, key).catch((error) => page.replaceChildren(failure(error)));
    page.prepend(message);
  });
  const isName = entity && entity.kind !== "term";
  const [defined, ofName, held, similar] = await Promise.all([
    // A name without namesakes is defined as a question would be, by whichever plugins are on.
    (entity || !items.length) && definition(name, items.length > 1 ? query : { name: word }),
    entity && classes(query, correct),
    isName && roles(query, correct),
    isName ? similarNames(entity) : similarWords(word),
  ]);
  const isKnown = Boolean(entity || defined || ofClass || similar || correct.inForce.length);
  const content = [
    heading(word, entity),
    isKnown ? defined : note("The corpus has no classes, members, roles or similar words for this."),
    element(
      "div",
      { className: "controls" },
      correct.form(defined ? "Give a better definition" : "Give a definition", "is", `What ${name} is`),
      (isName || !isNoun) && correct.form("Merge with another name", "same as", `Another name for ${name}`),
    ),
    entity && aliases(entity, correct),
    namesakes(
      word,
      items.filter((each) => each !== entity),
    ),
    element("div", { className: "columns" }, ofName, held),
    isName ? [similar, ofClass] : [ofClass, similar],
    correct.list(),
    (defined || ofName || ofClass) && percentageExplained(),
  ];
  page.replaceChildren(element("div", {}, content));
  return isKnown;
}

/** `key` chooses among namesakes. */
export async function wordPage(word, key) {
  const page = element("div", {});
  return { page, isKnown: await draw(page, word, key) };
}
