// The substitutes for one word.

import { bar, button, byId, element, evidence, fill, levelBadge, percent } from "./dom.js";
import { codePoints, editsFor, placed } from "./edits.js";
import { Activity } from "./server.js";

const CONTEXT_UNITS = 300;
const OFFERED = 8;

/** `actions` has `put(edits)`, `keep(word)` and `close()`. */
export class Panel {
  /** The span that is being asked about, or null. */
  span = null;
  #box = byId("panel");
  #options = byId("options");
  #activity = new Activity("panel-status");
  #actions;

  constructor(actions) {
    this.#actions = actions;
    byId("close").onclick = actions.close;
    this.#box.addEventListener("keydown", (event) => this.#pressed(event));
  }

  hide() {
    this.#activity.stop();
    this.#reveal(null);
  }

  /** `doubt` and `hard` are what the review found at the span, if anything. */
  show({ text, span, lang, tag, level, doubt, hard, takesFocus }) {
    const word = text.slice(span.start, span.end);
    const name = (wordLevel) => fill(byId("panel-word"), element("span", { lang: tag }, word), levelBadge(wordLevel));
    const reviewed = [
      doubt && this.#group("Fits better here", doubt, doubt.candidates, tag, writtenEvidence(doubt, tag)),
      (doubt || hard) && button(".plain", () => this.#actions.keep((doubt || hard).word), "Keep it, and stop marking it"),
    ];
    name(hard?.level);
    fill(this.#options, reviewed);
    this.#reveal(span);
    if (takesFocus) this.#focusFirst();

    this.#activity.start("Looking for substitutes…", async (signal) => {
      const suggest = (options) => this.#suggest(text, span, { lang, top: OFFERED, ...options }, signal);
      const offered = new Set(doubt?.candidates.map((candidate) => candidate.word));
      const add = (title, found) => {
        const fresh = found.candidates.filter((one) => !one.weak && !offered.has(one.word));
        fresh.forEach((one) => offered.add(one.word));
        if (fresh.length) this.#options.insertBefore(this.#group(title, found, fresh, tag), reviewed[1] || null);
        if (document.activeElement === this.#box) this.#focusFirst();
        name(found.level);
      };
      if (hard) add(`Within ${level}`, await suggest({ level, simpler: true }));
      add(offered.size ? "Other substitutes" : "Substitutes", await suggest({}));
      return offered.size ? "" : "No good substitute here.";
    });
  }

  async #suggest(text, { start, end }, options, signal) {
    const lineEnd = text.indexOf("\n\n", end);
    const from = Math.max(text.lastIndexOf("\n\n", start), start - CONTEXT_UNITS, 0);
    const near = text.slice(from, Math.min(lineEnd < 0 ? text.length : lineEnd, end + CONTEXT_UNITS)).toWellFormed();
    const span = { start: codePoints(near.slice(0, start - from)), end: codePoints(near.slice(0, end - from)) };
    const found = await this.#activity.askModel("suggest", { text: near, ...span, ...options }, options.lang, signal);
    return placed(found, near, from);
  }

  #group(title, found, candidates, tag, remark) {
    const option = (candidate) =>
      button(
        ".option",
        () => this.#actions.put(editsFor(found, candidate)),
        element("span.word", { lang: tag }, candidate.word),
        candidate.reading && element("span.reading", { lang: tag }, candidate.reading),
        levelBadge(candidate.level),
        found.method && chance(candidate.score),
        candidate.gloss && element("span.gloss", {}, candidate.gloss),
        evidence(candidate.evidence, tag),
      );
    const items = candidates.map((candidate) => element("li", {}, option(candidate)));
    return element("section", {}, element("h3", {}, title), element("ol", {}, items), remark);
  }

  #reveal(span) {
    this.span = span;
    this.#box.hidden = !span;
    this.#box.scrollTop = 0;
    byId("hint").hidden = Boolean(span);
  }

  #focusFirst() {
    (this.#options.querySelector(".option") ?? this.#box).focus({ preventScroll: true });
  }

  #pressed(event) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    const buttons = [...this.#options.querySelectorAll("button")];
    buttons.at((buttons.indexOf(document.activeElement) + step) % buttons.length)?.focus();
    event.preventDefault();
  }
}

function chance(score) {
  return element("span.chance", { title: "The chance that a person would accept it" }, bar(score), percent(score));
}

function writtenEvidence(doubt, tag) {
  const written = evidence(doubt.evidence, tag);
  return written && element("p.written", {}, "As written, ", element("b", { lang: tag }, doubt.word), written);
}
