// A source sentence, which opens into its passage.

import { $, button, element, failure, muted } from "./dom.js";
import { highlight } from "./highlight.js";
import { get } from "./server.js";

const REACH = 3; // sentences before and after

/** `marks` is as for `highlight`. Where they have the referent's name, the words that stand for it are marked. */
export function quote(evidence, marks) {
  const { sentence, sentence_id: id, mention, referent } = evidence;
  const asWritten = (phrase) => (referent && mention && phrase === referent ? mention : phrase);
  const written = { ...marks, match: asWritten(marks.match), about: marks.about?.map(asWritten) };
  const text = element("p", { lang: $("main").dataset.lang });
  const problem = element("div", {});
  const toggle = id !== null && button("", () => (toggle.ariaExpanded === "true" ? close() : open()), "plain");

  function draw(nodes, isOpen) {
    text.replaceChildren(...nodes);
    if (toggle) Object.assign(toggle, { textContent: isOpen ? "Close passage" : "Open passage", ariaExpanded: isOpen });
  }

  const close = () => draw(highlight(sentence, written, { trim: Boolean(toggle) }), false);

  async function open() {
    problem.replaceChildren();
    try {
      const { items } = await get("passage", { sentence_id: id, reach: REACH });
      if (!items.find((each) => each.sentence_id === id)?.sentence.includes(sentence)) {
        throw new Error("The knowledge base has been rebuilt since this page was loaded. Reload it.");
      }
      const nodes = (each) => (each.sentence_id === id ? highlight(each.sentence, written) : [muted(each.sentence)]);
      draw(
        items.flatMap((each) => [...nodes(each), " "]),
        true,
      );
    } catch (error) {
      problem.replaceChildren(failure(error));
    }
  }

  close();
  const resolved =
    referent && mention && element("span", { className: "resolved" }, `“${mention}” is taken to be ${referent}`);
  return element("blockquote", {}, text, element("footer", {}, source(evidence), resolved, toggle), problem);
}

function source({ title, doc, date }) {
  const parts = [title, date, doc !== title && doc].filter(Boolean);
  return parts.length > 0 && element("cite", {}, parts.join(" · "));
}
