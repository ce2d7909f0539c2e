// The queue of proposed function nouns: their cards, and the seeds and senses that they come from.

import { $, button, count, element, muted, number, remember } from "./dom.js";
import { quote } from "./evidence.js";
import { showError } from "./review-desk.js";
import { get, post, refusal } from "./server.js";

const VOTERS = 8;
const SECONDS_TO_PROPOSE = 120;

const signed = (n) => (n < 0 ? "−" : "+") + number(Math.abs(n));

/** `open` brings up a word's card, and `restart` starts a new round after some preparation. */
export function nounQueue({ open, restart }) {
  const form = $("#settings");
  const cards = new Map();
  let [proposals, seeds, verdicts] = [new Map(), new Set(), new Map()];

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const choices = new FormData(form);
    restart(async () => {
      await saveSenses(form);
      settings = { seeds: choices.get("seeds"), method: choices.get("method") };
    });
  });
  get("review/senses", {}, SECONDS_TO_PROPOSE).then(showSenses, (error) => showError(error.message));

  const inAddress = [...new URLSearchParams(location.search)].filter(([name]) => name === "seeds" || name === "method");
  let settings = Object.fromEntries(inAddress);

  return {
    unit: "word",
    takesNew: true,
    label: (word) => word,
    status: (word) => (seeds.has(word) ? "seed" : ""),
    others: () => seeds,
    widen: () => (settings = { seeds: "current", method: form.elements.method.value }),

    async load() {
      const reply = await get("review/proposals", settings, SECONDS_TO_PROPOSE);
      remember({ seeds: reply.source, method: reply.method });
      form.elements.seeds.value = reply.source;
      form.elements.method.value = reply.method;
      seeds = new Set(reply.seeds);
      proposals = new Map(reply.proposals.map((proposal, i) => [proposal.word, { ...proposal, rank: i + 1 }]));
      cards.clear();
      return { ids: [...proposals.keys()], top: reply.top };
    },

    async verdicts() {
      const reply = await get("review/verdicts");
      const before = verdicts;
      verdicts = new Map(reply.verdicts);
      // A verdict on a head changes the cards of its compounds, and the other way round.
      for (const word of new Set([...before.keys(), ...verdicts.keys()])) {
        if (before.get(word) === verdicts.get(word)) continue;
        for (const other of cards.keys()) if (other.includes(word) || word.includes(other)) cards.delete(other);
      }
      showGrowth(reply);
      return verdicts;
    },

    card(word) {
      if (!cards.has(word)) {
        cards.set(
          word,
          get("review/card", { word }).then((card) => ({ ...card, id: card.word })),
        );
        cards.get(word).catch(() => cards.delete(word));
      }
      return cards.get(word);
    },

    save: ({ word }, verdict, previous, step) => post("review/verdicts", { word, verdict, previous, step }),

    draw(card, verdict) {
      const proposal = proposals.get(card.word);
      const byHead = card.listed && !verdict && !seeds.has(card.word);
      $("#score").textContent = proposal ? `rank ${number(proposal.rank)} · score ${number(proposal.score)}` : "";
      $("#use").textContent =
        `Said of ${count(card.persons, "person")} and ${count(card.others, "other name")}.` +
        (byHead ? ` Counts already by its head “${card.head}”.` : "");
      $("#warning").hidden = !card.warning;
      $("#warning").replaceChildren(
        `${card.warning} `,
        card.singular ? button(`Open “${card.singular}”`, () => open(card.singular)) : "",
      );
      showExamples(card);
      showRows(card, verdict ? verdict === "accept" : card.listed);
      showVoters(proposal?.voters);
    },
  };
}

function showGrowth({ seed, now }) {
  const added = now.unique - seed.unique;
  const share = seed.unique ? ` (${signed(Math.round((100 * added) / seed.unique))}%)` : "";
  $("#table-size").textContent = `${count(now.unique, "row")} in the function table`;
  $("#growth").textContent = `${signed(added)}${share} over the seed list`;
}

function showExamples({ word, examples }) {
  const quotes = examples.map((each) => quote(each, { match: word, about: [each.mention] }));
  $("#examples").replaceChildren(...(quotes.length ? quotes : [muted("No sentence has this form.")]));
}

function showRows({ rows, row_count: total }, inTable) {
  const title = inTable ? `Has ${count(total, "row")} in the table` : `Would add ${count(total, "row")} to the table`;
  $("#rows-title").textContent = total
    ? title + (total > rows.length ? ", such as" : "")
    : "No rows: it never has an organisation";
  $("#rows").hidden = !total;
  $("#rows tbody").replaceChildren(
    ...rows.map((row) =>
      element(
        "tr",
        {},
        row.map((cell) => element("td", {}, cell)),
      ),
    ),
  );
}

function showVoters(voters) {
  const chip = ([seed, points]) => element("span", { className: "chip" }, `${seed} `, muted(number(points), "small"));
  const chips = (voters ?? []).slice(0, VOTERS).map(chip);
  if (voters?.length > VOTERS) chips.push(muted(`and ${voters.length - VOTERS} more`));
  const none = voters ? "None: it is proposed for its use with persons." : "It is not among the present proposals.";
  $("#voters").replaceChildren(...(chips.length ? chips : [muted(none)]));
}

function showSenses(nodes) {
  $("option[value=wordnet]").disabled = !nodes.leader;
  for (const [node, senses] of Object.entries(nodes)) {
    const choice = (sense) =>
      element(
        "label",
        {},
        element("input", { type: "checkbox", name: node, value: sense.synset, defaultChecked: sense.chosen }),
        ` ${sense.name} (${count(sense.size, "word")})`,
        muted(sense.gloss ?? sense.synonyms.join(", "), "small"),
        muted(sense.samples.join(", "), "small"),
      );
    $(`#${node}`).hidden = false;
    $(`#${node} div`).replaceChildren(...senses.map(choice));
  }
}

/** Sends the senses that were shown as chosen too, so that a choice made elsewhere is not dropped. */
async function saveSenses(form) {
  const boxes = [...form.querySelectorAll("[type=checkbox]")];
  const nodes = boxes.filter((box) => box.checked !== box.defaultChecked).map((box) => box.name);
  const synsets = (property) =>
    Object.fromEntries(
      nodes.map((node) => [node, boxes.filter((box) => box.name === node && box[property]).map((box) => box.value)]),
    );
  if (!nodes.length) return;
  const refused = await refusal(post("review/senses", { chosen: synsets("checked"), seen: synsets("defaultChecked") }));
  showSenses(await get("review/senses"));
  if (refused) throw refused;
}
