// Correcting a name from its page.

import { button, element, failure, muted } from "./dom.js";
import { get, newStep, post } from "./server.js";

const CONFLICT = 409;

/** The steps of this visit, latest last. They outlive the redrawing of the page. */
const steps = [];

/** Controls that correct `name`, which `query` looks up. `redraw` shows the page anew, with a message on top. */
export async function corrector(name, query, redraw) {
  const { namesake, corrections: inForce } = await get("review/name", query);
  const seen = inForce.map(({ correction }) => correction);

  /** A control that sends one request. Pressed again after a failure, it repeats the same step. */
  async function attempt(control, request) {
    control.disabled = true;
    control.parentNode.querySelector(":scope > .error")?.remove();
    try {
      await request();
      await redraw(latestStep());
    } catch (error) {
      if (error.status === CONFLICT) await redraw(failure(error));
      else control.parentNode.append(failure(error));
    }
    control.disabled = false;
  }

  async function save(change, text, step) {
    await post("review/corrections", { ...change, seen, step });
    steps.push({ step, text });
  }

  function latestStep() {
    if (!steps.length) return element("p", { className: "saved", role: "status" }, "Undone.");
    const { step, text } = steps.at(-1);
    const forget = () =>
      steps.splice(
        steps.findIndex((each) => each.step === step),
        1,
      );
    const undo = button("Undo", () =>
      attempt(undo, () =>
        post("review/undo", { step }).then(forget, (error) => {
          if (error.status === CONFLICT) forget();
          throw error;
        }),
      ),
    );
    return element("div", { className: "saved", role: "status" }, element("span", {}, text), undo);
  }

  function changeButton(label, change, text) {
    const step = newStep();
    const control = button(label, () => attempt(control, () => save(change, text, step)), "plain");
    return control;
  }

  const correction = (action, value, organisation = "") => ({ name, namesake, action, value, organisation });

  return {
    inForce,

    reject(noun, organisation) {
      const what = [noun, organisation].filter(Boolean).join(", ");
      const change = { given: [correction("is not", noun, organisation)] };
      return element("div", { className: "correct" }, changeButton(`Reject “${what}”`, change, `Rejected “${what}”.`));
    },

    keepApart(alias) {
      const change = { given: [correction("not same as", alias)] };
      const control = changeButton("×", change, `${alias} is now kept apart from ${name}.`);
      return Object.assign(control, { title: `Keep apart: not the same as ${name}`, ariaLabel: `Keep ${alias} apart` });
    },

    /** A link that unfolds into a box for the correction's value. */
    form(label, action, prompt) {
      const box = element("input", { required: true, ariaLabel: prompt, placeholder: prompt, autocomplete: "off" });
      const submit = element("button", { className: "primary" }, "Save");
      const form = element("form", { hidden: true }, box, submit);
      let step = newStep();
      box.oninput = () => (step = newStep());
      form.onsubmit = (event) => {
        event.preventDefault();
        attempt(submit, () => save({ given: [correction(action, box.value)] }, `Saved “${box.value}”.`, step));
      };
      const toggle = () => {
        form.hidden = !form.hidden;
        box.focus();
      };
      return element("span", { className: "correct" }, button(label, toggle, "plain"), form);
    },

    list() {
      const item = ({ text, correction, warning }) => {
        const withdraw = changeButton("Withdraw", { withdrawn: [correction] }, `Withdrew “${text}”.`);
        return element("li", {}, text, warning && muted(` (without effect: ${warning})`), " ", withdraw);
      };
      const title = element(
        "h2",
        {},
        "Your corrections ",
        muted("· they hold for every answer, also after a rebuild", "small"),
      );
      return (
        inForce.length > 0 && element("section", { id: "corrections" }, title, element("ul", {}, inForce.map(item)))
      );
    },
  };
}
