// A look-up's results under a title, a page at a time. The address says how many rows are open.

import { $, button, element, failure, number, remember } from "./dom.js";
import { get } from "./server.js";

const FIRST_PAGE = 5;
const NEXT_PAGE = 20;

export const { limits, ownReason } = JSON.parse($("#view").dataset.settings);

/** A line that unfolds into its evidence. */
export function row(heading, figure, ...content) {
  const summary = element("summary", {}, element("h3", {}, heading), element("span", { className: "figure" }, figure));
  return element("li", {}, element("details", { className: "row" }, summary, content));
}

/** Null if the look-up finds nothing. Rows go into `list`, which `frame` may wrap. */
export async function section({
  title,
  lookup,
  query,
  render,
  list = element("ol", { className: "rows" }),
  frame = list,
}) {
  const problem = element("div", {});
  const more = button("", showMore, "plain more");
  let total = Infinity;

  async function load(wanted) {
    while (list.children.length < Math.min(wanted, total)) {
      const offset = list.children.length;
      const page = await get(lookup, { ...query, offset, limit: Math.min(wanted - offset, limits.rows) });
      total = page.total;
      if (offset === list.children.length) list.append(...page.items.map(render)); // not twice for a double click
    }
    more.textContent = `Show more (${number(total - list.children.length)} left)`;
    more.hidden = list.children.length >= total;
  }

  async function showMore() {
    try {
      await load(list.children.length + NEXT_PAGE);
      remember({ [lookup]: list.children.length });
      problem.replaceChildren();
    } catch (error) {
      problem.replaceChildren(failure(error));
    }
  }

  const remembered = Number.parseInt(new URLSearchParams(location.search).get(lookup));
  await load(remembered > FIRST_PAGE ? remembered : FIRST_PAGE);
  return total ? element("section", { id: lookup }, element("h2", {}, title), frame, more, problem) : null;
}
