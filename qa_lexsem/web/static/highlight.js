// Marks a match in a sentence, and trims a long sentence around it.

import { element } from "./dom.js";

const WORD = /[\p{L}\p{N}\p{M}]+/gu;
const SHORT_WORD = 3; // letters; such a word alone does not stand for a phrase
const PLURAL_ENDING = 2; // letters that a word may have beyond the one that is looked for
const WHOLE = 240; // characters; a longer sentence is trimmed
const MARGIN = 8; // words kept on each side of what is marked

export const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const wordsOf = (text) => (text?.match(WORD) ?? []).map(fold);

/** Each place where `run` stands in `words`, as its first and last index. */
function places(words, run, agree = (word, wanted) => word === wanted) {
  if (!run.length) return [];
  const standsAt = (at) => run.every((wanted, i) => at + i < words.length && agree(words[at + i], wanted));
  return [...words.keys()].filter(standsAt).map((first) => ({ first, last: first + run.length - 1 }));
}

/** The places of a phrase; failing that, of a plural or compound, its ending (a surname), or a longer word. */
function occurrences(words, phrase) {
  const wanted = wordsOf(phrase);
  const isPlural = (word, stem) => word.startsWith(stem.slice(0, -1)) && word.length <= stem.length + PLURAL_ENDING;
  const isFormOf = (word, stem) => stem.length > SHORT_WORD && (isPlural(word, stem) || word.endsWith(stem));
  const attempts = [
    places(words, wanted),
    places(words, wanted, (word, stem) => word === stem || isFormOf(word, stem)),
    ...wanted.map((_, i) => places(words, wanted.slice(i))),
    wanted.filter((word) => word.length > SHORT_WORD).flatMap((word) => places(words, [word])),
  ];
  return attempts.find((found) => found.length) ?? [];
}

/** Of several places, the one with the least text between it and any of `others`. */
function nearest(candidates, others, spans) {
  const gap = (a, b) => Math.max(spans[b.first].start - spans[a.last].end, spans[a.first].start - spans[b.last].end);
  const distance = (place) => Math.min(Number.MAX_SAFE_INTEGER, ...others.map((other) => gap(place, other)));
  return candidates.toSorted((a, b) => distance(a) - distance(b))[0];
}

/** The longest runs of a phrase that a sentence has. A definition is composed from several sentences. */
function partsOf(phrase, words) {
  const wanted = wordsOf(phrase);
  const parts = [];
  for (let first = 0; first < wanted.length;) {
    let length = 0;
    while (first + length < wanted.length && places(words, wanted.slice(first, first + length + 1)).length) length++;
    const run = wanted.slice(first, first + length);
    if (run.some((word) => word.length > SHORT_WORD)) parts.push(run.join(" "));
    first += Math.max(length, 1);
  }
  return parts.length ? parts : [phrase];
}

/** For each word "mark", "b" or nothing. A sentence may call two people leader, so a phrase gets one place. */
function tagsOf(spans, { match, about = [], within = [], isComposed = false }) {
  const words = spans.map((span) => fold(span.text));
  const anchors = about.map((phrase) => occurrences(words, phrase));
  const wordings = within.map(wordsOf).filter((run) => run.length > wordsOf(match).length);
  const phrases = wordings.flatMap((run) => places(words, run));
  const isInPhrase = (place) => phrases.some(({ first, last }) => first <= place.first && place.last <= last);
  const marked = (isComposed ? partsOf(match, words) : [match]).flatMap((part) => {
    const all = occurrences(words, part);
    return nearest(all.some(isInPhrase) ? all.filter(isInPhrase) : all, anchors.flat(), spans) ?? [];
  });

  const tags = words.map(() => null);
  const tag = (place, name) => place && tags.fill(name, place.first, place.last + 1);
  for (const found of anchors) tag(nearest(found, marked, spans), "b");
  for (const place of marked) tag(place, "mark");
  return tags;
}

/** For each word, whether it is near a tagged one; with nothing tagged, whether it is near the start. */
function kept(tags) {
  if (!tags.some(Boolean)) return tags.map((_, i) => i < 4 * MARGIN);
  const isNear = (i) => tags.slice(Math.max(i - MARGIN, 0), i + MARGIN + 1).some(Boolean);
  return tags.map((_, i) => isNear(i) || (isNear(i - 1) && isNear(i + 1)));
}

/**
 * The sentence as nodes. `match` goes in <mark>, and the phrases that it is `about` in <b>.
 * `within` has longer wordings of the match, which tell its place from others. Of a match that `isComposed`, any parts are marked.
 */
export function highlight(sentence, marks, { trim = false } = {}) {
  const spans = [...sentence.matchAll(WORD)].map(({ 0: text, index }) => ({
    text,
    start: index,
    end: index + text.length,
  }));
  const tags = tagsOf(spans, marks);
  const shown = trim && sentence.length > WHOLE ? kept(tags) : tags.map(() => true);

  const nodes = [];
  spans.forEach(({ text, start }, i) => {
    const followsShown = i === 0 || shown[i - 1];
    const gap = followsShown ? sentence.slice(spans[i - 1]?.end, start) : "";
    if (!shown[i]) {
      if (followsShown) nodes.push(" … ");
    } else if (!tags[i]) nodes.push(gap + text);
    else if (tags[i] === tags[i - 1]) nodes.at(-1).append(gap + text);
    else nodes.push(gap, element(tags[i], {}, text));
  });
  return shown.at(-1) === false ? nodes : [...nodes, sentence.slice(spans.at(-1)?.end)];
}
