// What is known about the text: its words, the doubtful ones and the hard ones.
// It is asked for a paragraph at a time, so a long text fills in from the top and an edit costs one paragraph.

import { moved, placed, unitsIn } from "./edits.js";
import { ask } from "./server.js";

// A line end after a sentence's end, or a blank line. Any other may be mere wrapping.
const PARAGRAPH_END = /[.!?。！？][”’"')）」』]* *\n\s*|\n\s*\n/g;
const ANSWERS_KEPT = 5000;

function* paragraphs(text) {
  let start = 0;
  const ends = Array.from(text.matchAll(PARAGRAPH_END), (found) => found.index + found[0].length);
  for (const end of [...ends, text.length]) {
    if (start < end) yield { start, end, text: text.slice(start, end) };
    start = end;
  }
}

export class Review {
  doubtful = [];
  hard = [];
  /** The new `text`, and the shares of known words `before` and `after`; null until every paragraph is done. */
  simplified = null;
  #kept = new Set();
  #answers = new Map();
  #words = {};
  #activity;
  #onProgress;

  constructor(activity, onProgress) {
    this.#activity = activity;
    this.#onProgress = onProgress;
  }

  /** The text's `lang`, its `tag`, and the `spans` of its words. */
  async words(text, lang, signal) {
    const key = `${lang} ${text}`;
    if (this.#words.key !== key) {
      const found = await ask("words", { text, lang }, signal);
      const units = unitsIn(text);
      const spans = found.spans.map(([start, end]) => ({ start: units(start), end: units(end) }));
      this.#words = { ...found, key, spans };
    }
    return this.#words;
  }

  follow(edit) {
    this.doubtful = moved(this.doubtful, edit);
    this.hard = moved(this.hard, edit);
    this.simplified = null;
  }

  /** Stop marking a word, wherever it stands. */
  keep(word) {
    this.#kept.add(word);
    this.doubtful = this.doubtful.filter((found) => found.word !== word);
    this.hard = this.hard.filter((found) => found.word !== word);
    this.simplified = null;
  }

  forget(...kinds) {
    for (const kind of kinds) this[kind] = [];
    this.simplified = null;
  }

  async check(text, lang, signal) {
    for (const paragraph of paragraphs(text)) {
      const body = { text: paragraph.text, lang, ignore: this.#keptIn(paragraph) };
      this.#update("doubtful", paragraph, await this.#ask("check", body, signal));
    }
  }

  async simplify(text, lang, level, signal) {
    const answers = [];
    for (const paragraph of paragraphs(text)) {
      const body = { text: paragraph.text, lang, level, keep: this.#keptIn(paragraph) };
      answers.push(await this.#ask("simplify", body, signal));
      this.#update("hard", paragraph, answers.at(-1).words);
    }
    const sum = (value) => answers.reduce((total, answer) => total + value(answer), 0);
    const share = (when) => sum((one) => one[when] * one.counted) / sum((one) => one.counted) || 0;
    this.simplified = { text: answers.map((one) => one.text).join(""), before: share("before"), after: share("after") };
  }

  #keptIn(paragraph) {
    return [...this.#kept].filter((word) => paragraph.text.includes(word));
  }

  async #ask(verb, body, signal) {
    const key = JSON.stringify(body);
    if (this.#answers.size > ANSWERS_KEPT) this.#answers.clear();
    if (!this.#answers.has(key)) {
      this.#onProgress();
      this.#answers.set(key, await this.#activity.askModel(verb, body, signal));
    }
    signal.throwIfAborted();
    return this.#answers.get(key);
  }

  #update(kind, { start, end, text }, findings) {
    this[kind] = [
      ...this[kind].filter((found) => found.start < start),
      ...findings.map((found) => placed(found, text, start)),
      ...this[kind].filter((found) => found.start >= end),
    ];
  }
}
