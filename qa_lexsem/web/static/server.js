// The talk with the server. Whatever goes wrong becomes an Error in plain words.

const SECONDS = 15; // after which the server counts as hung
const SERVER_ERROR = 500;

/** The reply to a GET, or to a POST if there is a body. An error has `status` only if the server gave one. */
export async function send(url, body, seconds = SECONDS) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body };
  const hung = new AbortController();
  const timer = setTimeout(() => hung.abort(), 1000 * seconds);
  try {
    const response = await fetch(url, { ...(body !== undefined && post), signal: hung.signal });
    return { ok: response.ok, status: response.status, statusText: response.statusText, text: await response.text() };
  } catch {
    const within = hung.signal.aborted ? ` within ${seconds} seconds` : "";
    throw new Error(`The server does not answer${within}. Is \`qa-lexsem serve\` still running?`);
  } finally {
    clearTimeout(timer);
  }
}

/** Some replies are not JSON: the refusal of a large body, and what a proxy says. */
export function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

async function call(url, body, seconds) {
  const { ok, status, text } = await send(url, body, seconds);
  const reply = parsed(text);
  if (ok && reply !== undefined) return reply;
  throw Object.assign(new Error(reply?.detail ?? `The server failed with status ${status}.`), { status });
}

export const get = (path, query = {}, seconds) =>
  call(`/api/${path}?${new URLSearchParams(query)}`, undefined, seconds);
export const post = (path, body) => call(`/api/${path}`, JSON.stringify(body));

/** The error if the server refused a request, and nothing if it took it. With no reply, neither is known: that throws. */
export async function refusal(request) {
  try {
    await request;
  } catch (error) {
    if (!error.status || error.status >= SERVER_ERROR) throw error;
    return error;
  }
}

/** A name for a write, so that it can be repeated and undone. (`crypto.randomUUID` needs https or localhost.) */
export const newStep = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
