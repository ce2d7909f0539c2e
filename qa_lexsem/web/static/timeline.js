// The terms of an office, as bars on one axis of years. Each unfolds into its evidence.

import { element, muted, note, wordLink } from "./dom.js";
import { quote } from "./evidence.js";
import { limits, row } from "./sections.js";
import { get } from "./server.js";

const TICK_STEPS = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000]; // years
const MOST_TICKS = 6;
const LAST = -1;
const SHARE_OF_AXIS = 100;

const era = (year) => (year < 0 ? `${-year} BC` : `${year}`);

/** In words, with `~` before a year that is inferred. */
export function years({ since, until, inferred, attested, current }) {
  const year = (field, value) => `${inferred.includes(field) ? "~" : ""}${era(value)}`;
  if (since && until) return `${year("since", since)}–${year("until", until)}`;
  if (since) return `${current ? "since" : "from"} ${year("since", since)}`;
  if (until) return `until ${year("until", until)}`;
  if (!attested.length) return "";
  const [first, last] = [Math.min(...attested), Math.max(...attested)];
  return first === last ? `in ${era(first)}` : `in ${era(first)}, ${era(last)}`;
}

const knownYears = ({ since, until, attested }) => [since, until, ...attested].filter(Boolean);

/** Round years to label the axis with, and the place of any year on it as a percentage. */
function axisOf(terms) {
  const all = terms.flatMap(knownYears);
  const [start, end] = [Math.min(...all) - 1, Math.max(...all) + 1];
  const step = TICK_STEPS.find((each) => (end - start) / each < MOST_TICKS) ?? TICK_STEPS.at(-1);
  const firstTick = Math.ceil(start / step) * step;
  const ticks = Array.from({ length: (end - firstTick) / step + 1 }, (_, i) => firstTick + i * step);
  return { ticks, place: (year) => (SHARE_OF_AXIS * (year - start)) / (end - start) };
}

/** Set through the style object, since the content security policy forbids style attributes. */
function placed(node, from, to = from) {
  Object.assign(node.style, { left: `${from}%`, width: `${to - from}%` });
  return node;
}

function track(term, { place }) {
  const known = knownYears(term);
  if (!known.length) return null;
  const isStated = (field) => term[field] && !term.inferred.includes(field);
  const className = `bar ${isStated("since") && isStated("until") ? "stated" : ""}`;
  const bar = placed(element("span", { className }), place(Math.min(...known)), place(Math.max(...known)));
  return element("span", { className: "track", ariaHidden: true }, bar);
}

function termRow(term, about, axis) {
  const { person, ordinal, inferred, evidence } = term;
  const place = ordinal === LAST ? "last" : `no. ${inferred.includes("ordinal") ? "~" : ""}${ordinal}`;
  const heading = [wordLink(person), " ", ordinal && muted(place, "small")];
  const figure = [element("span", { className: "years" }, years(term)), track(term, axis)];
  return row(
    heading,
    figure,
    evidence.map((each) => quote(each, { match: person, about })),
  );
}

/** Null if no term has a year. */
export async function timeline(role, organisation) {
  const { items } = await get("timeline", { role, organisation, limit: limits.rows });
  const terms = items.filter((term) => knownYears(term).length || term.ordinal);
  if (!terms.some((term) => knownYears(term).length)) return null;
  const axis = axisOf(terms);
  const ticks = axis.ticks.map((year) => placed(element("span", { className: "tick" }, era(year)), axis.place(year)));
  return element(
    "section",
    { id: "timeline" },
    element(
      "header",
      {},
      element("h2", {}, "Timeline"),
      element("span", { className: "track", ariaHidden: true }, ticks),
    ),
    element(
      "ol",
      { className: "rows" },
      terms.map((term) => termRow(term, [role, organisation], axis)),
    ),
    note("A solid bar has both ends stated in the corpus. In an open bar, an end is unknown or inferred (~)."),
  );
}
