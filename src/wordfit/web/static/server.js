// Talking to wordfit, and telling the user how that is going.

import { byId } from "./dom.js";

export class Refusal extends Error {
  constructor(status, { error, field }) {
    const line = field === "lang" ? "the language is not clear, or not one of the three; choose it above" : error;
    super(`${line[0].toUpperCase()}${line.slice(1)}.`);
    this.status = status;
  }
}

const UNREACHABLE = { error: "the server does not answer; start it again with “wordfit serve”" };

export async function ask(route, body, signal) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  let response, answer;
  try {
    response = await fetch(`api/${route}`, { ...(body && post), signal });
    answer = await response.json();
  } catch {
    signal?.throwIfAborted();
    throw new Refusal(0, UNREACHABLE);
  }
  signal?.throwIfAborted();
  if (!response.ok) throw new Refusal(response.status, answer);
  return answer;
}

/** By code: name, levels, whether the model is loaded, and whether there is an index. */
export const languages = {};

export async function refreshLanguages() {
  for (const language of (await ask("status")).languages) languages[language.code] = language;
}

export const chosenLanguage = () => byId("language").value || null;

/** The `lang` of a few words, and the `tag` that gives them the right glyphs; nulls if that cannot be told. */
export function identify(text, lang, signal) {
  return ask("words", { text, lang }, signal).catch(() => {
    signal.throwIfAborted();
    return { lang: null, tag: null };
  });
}

/** One thing at a time, with a line that reports on it. Starting another drops the last. */
export class Activity {
  #line;
  #running = new AbortController();

  constructor(lineId) {
    this.#line = byId(lineId);
  }

  /** `work` gets a signal to pass to `ask`, and may return a line to leave on show. */
  async start(message, work) {
    this.stop();
    const { signal } = (this.#running = new AbortController());
    this.#say(message, "busy");
    try {
      const last = await work(signal);
      if (!signal.aborted) this.#say(last);
    } catch (error) {
      if (signal.aborted) return;
      this.#say(error.message, "failed");
      if (!(error instanceof Refusal)) throw error;
    }
  }

  stop() {
    this.#running.abort();
    this.#say();
  }

  /** `ask`, for a verb that needs the model of `lang`. */
  async askModel(verb, body, signal, lang = body.lang) {
    const language = languages[lang];
    if (language?.loaded !== false) return ask(verb, body, signal);
    const message = this.#line.textContent;
    this.#say(`Loading the ${language.name} model. The very first time, this takes a few minutes…`, "busy");
    const answer = await ask(verb, body, signal);
    language.loaded = true;
    this.#say(message, "busy");
    return answer;
  }

  #say(message = "", state = "") {
    this.#line.textContent = message;
    this.#line.className = `status ${state}`;
  }
}
