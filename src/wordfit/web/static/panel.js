// The substitutes for one word.

import { bar, button, byId, element, evidence, fill, levelBadge, percent } from "./dom.js";
import { codePoints, editsFor, placed } from "./edits.js";
import { Activity } from "./server.js";

const CONTEXT_UNITS = 300;
const OFFERED = 8;
const EXAMPLE_REACH = 30;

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

  /** `asked` has the `text` and a `span`, its `lang`, `tag` and `level`, and any `doubt` or `hard` word there. */
  show(asked, takesFocus) {
    const { doubt, hard } = asked;
    this.#activity.stop();
    this.#name(asked, hard?.level);
    fill(this.#options);
    byId("keep").hidden = !doubt && !hard;
    byId("keep").onclick = () => this.#actions.keep((doubt ?? hard).word);
    this.#reveal(asked.span);
    if (takesFocus) this.#box.focus({ preventScroll: true });
    if (!doubt) return this.#findSubstitutes(asked);

    // The synonyms of a wrong word are mostly wrong too, so they wait to be asked for.
    const more = button(
      ".plain",
      () => {
        this.#box.focus({ preventScroll: true });
        more.remove();
        this.#findSubstitutes(asked);
      },
      "Show synonyms of the written word",
    );
    this.#add("Fits better here", doubt, doubt.candidates, asked.tag);
    this.#options.append(more);
  }

  #findSubstitutes(asked) {
    const { hard, level, tag } = asked;
    const groups = [...(hard ? [[`Within ${level}`, { level, simpler: true }]] : []), ["Substitutes", {}]];
    this.#activity.start("Looking for substitutes…", async (signal) => {
      const offered = new Set(asked.doubt?.candidates.map((candidate) => candidate.word));
      for (const [title, options] of groups) {
        const found = await this.#suggest(asked, options, signal);
        const fresh = found.candidates.filter((one) => !one.weak && !offered.has(one.word));
        this.#name(asked, found.level);
        if (fresh.length) this.#add(offered.size ? "Other substitutes" : title, found, fresh, tag);
        fresh.forEach((one) => offered.add(one.word));
      }
      return offered.size ? "" : "No good substitute here.";
    });
  }

  async #suggest({ text, span: { start, end }, lang }, options, signal) {
    const paragraphEnd = text.indexOf("\n\n", end);
    const from = Math.max(text.lastIndexOf("\n\n", start), start - CONTEXT_UNITS, 0);
    const to = Math.min(paragraphEnd < 0 ? text.length : paragraphEnd, end + CONTEXT_UNITS);
    const near = text.slice(from, to).toWellFormed();
    const span = { start: codePoints(near.slice(0, start - from)), end: codePoints(near.slice(0, end - from)) };
    const body = { text: near, ...span, lang, top: OFFERED, ...options };
    return placed(await this.#activity.askModel("suggest", body, signal), near, from);
  }

  #name({ text, span, tag }, level) {
    fill(byId("panel-word"), element("span", { lang: tag }, text.slice(span.start, span.end)), levelBadge(level));
  }

  #add(title, found, candidates, tag) {
    const option = (candidate) =>
      button(
        ".option",
        () => this.#actions.put(editsFor(found, candidate)),
        element("span.word", { lang: tag }, candidate.word),
        candidate.reading && element("span.reading", { lang: tag }, candidate.reading),
        levelBadge(candidate.level),
        found.kind !== "misuse" && chance(candidate.score),
        candidate.gloss && element("span.gloss", {}, candidate.gloss),
        evidence(candidate.evidence, tag, EXAMPLE_REACH),
      );
    const options = candidates.map(option);
    const items = options.map((one) => element("li", {}, one));
    this.#options.append(element("h3", {}, title), element("ol", {}, items));
    if (document.activeElement === this.#box) options[0].focus({ preventScroll: true });
  }

  #reveal(span) {
    this.span = span;
    this.#box.hidden = !span;
    this.#box.scrollTop = 0;
    byId("hint").hidden = Boolean(span);
  }

  #pressed(event) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    const buttons = [...this.#box.querySelectorAll("#options button, #keep:not([hidden])")];
    buttons.at((buttons.indexOf(document.activeElement) + step) % buttons.length)?.focus();
    event.preventDefault();
  }
}

function chance(score) {
  return element("span.chance", { title: "The chance that a person would accept it" }, bar(score), percent(score));
}
