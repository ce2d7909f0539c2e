// Sends an operation's form, and shows the request with its reply.

import { $, number } from "./dom.js";
import { parsed, send } from "./server.js";

const TOO_LARGE = 413;

async function exchange(form) {
  const { method, path } = form.dataset;
  const query = new URLSearchParams([...new FormData(form)].filter(([, value]) => value));
  const url = query.size ? `${path}?${query}` : path;
  const body = form.querySelector("textarea")?.value;
  const { status, statusText, text } = await send(url, body);
  const reply =
    status === TOO_LARGE
      ? `The request has ${number(new Blob([body]).size)} bytes; the limit is ${$("#max-bytes").textContent}.`
      : (JSON.stringify(parsed(text), null, 2) ?? text);
  return `${method} ${url}\n${status} ${statusText}\n\n${reply}`;
}

document.addEventListener("submit", async (event) => {
  event.preventDefault();
  const output = event.target.querySelector("pre");
  output.textContent = await exchange(event.target).catch((error) => error.message);
  output.hidden = false;
});
