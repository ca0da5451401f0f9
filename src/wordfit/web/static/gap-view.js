// The second view: which of some words fits a gap.

import { bar, button, byId, element, evidence, fill, listedWords, offerSamples, percent, quotation } from "./dom.js";
import { applied, codePoints, editsFor, placed } from "./edits.js";
import { GAPS } from "./samples.js";
import { Activity, chosenLanguage, identify } from "./server.js";
import { compare } from "./usage-view.js";

const GAP = /[_＿]{2,}/;
const MOST_COMPARED = 5;
const EXAMPLE_REACH = 45;

const activity = new Activity("gap-status");
const sentence = byId("sentence");
const candidates = byId("candidates");

function choose() {
  const text = sentence.value.toWellFormed();
  const words = listedWords(candidates.value.toWellFormed());
  fill(byId("choice"));
  activity.start("Weighing the words…", async (signal) => {
    const { lang, tag } = await identify(`${text} ${words.join(" ")}`, chosenLanguage(), signal);
    sentence.lang = candidates.lang = tag ?? "";
    const body = { text, candidates: words, lang: chosenLanguage() };
    const choice = await activity.askModel("choose", body, signal, lang);
    fill(byId("choice"), drawn(choice, text, choice.lang === lang ? tag : choice.lang));
  });
}

function drawn(choice, text, tag) {
  const rows = choice.candidates.map((candidate) =>
    element(
      choice.fitting.includes(candidate.word) ? "li.leading" : "li",
      {},
      element("span.word", { lang: tag }, candidate.word),
      bar(candidate.probability),
      element("span.figure", {}, candidate.score === null ? "–" : percent(candidate.probability)),
      candidate.note ? element("span.evidence", {}, candidate.note) : evidence(candidate.evidence, tag, EXAMPLE_REACH),
    ),
  );
  const words = choice.candidates.slice(0, MOST_COMPARED).map((candidate) => candidate.word);
  return element(
    "section.card.result",
    {},
    element("p.answer", {}, quotation(filled(choice, text), tag)),
    element("p.verdict", {}, verdict(choice.fitting, tag)),
    element("ol.ranking", {}, rows),
    button(".plain", () => compare(words, choice.lang), "How do these words differ? →"),
  );
}

/** The sentence with the best word in it, and that word's span in code points. */
function filled({ candidates: [best] }, text) {
  const gap = GAP.exec(text);
  const start = codePoints(text.slice(0, gap.index));
  const found = placed({ start, end: start + gap[0].length, candidates: [best] }, text, 0);
  const whole = applied(text, editsFor(found, found.candidates[0]));
  const end = codePoints(whole) - codePoints(text.slice(found.end));
  return { text: whole, start: end - codePoints(best.word), end };
}

function verdict(fitting, tag) {
  const words = fitting.map((word) => element("b", { lang: tag }, word));
  if (words.length === 1) return [words, " fits best of these."];
  const list = words.map((word, at) => [at === 0 ? "" : at < words.length - 1 ? ", " : " and ", word]);
  return words.length === 2 ? ["Both ", list, " fit."] : [list, " all fit."];
}

/** A selected word gives way to the gap, and becomes a candidate. */
function insertGap() {
  const { selectionStart: start, selectionEnd: end } = sentence;
  const word = sentence.value.slice(start, end).trim();
  if (word && !GAP.test(word)) candidates.value = [...new Set([word, ...listedWords(candidates.value)])].join(", ");
  sentence.setRangeText("___", start, end, "end");
  sentence.focus();
}

export function startGapView() {
  byId("gap-form").addEventListener("submit", choose);
  byId("insert-gap").onclick = insertGap;
  offerSamples("gap-samples", GAPS, (sample) => {
    byId("language").value = "";
    sentence.value = sample.text;
    candidates.value = sample.words;
    choose();
  });
}
