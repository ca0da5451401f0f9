// The first view: the user's own text.

import { byId, fill, offerSamples } from "./dom.js";
import { Editor } from "./editor.js";
import { applied } from "./edits.js";
import { drawNotes } from "./notes.js";
import { Panel } from "./panel.js";
import { Review } from "./review.js";
import { TEXTS } from "./samples.js";
import { Activity, chosenLanguage, languages } from "./server.js";

const TYPING_PAUSE_MS = 600;
const LONGEST_PHRASE = 60;
const COPIED_MS = 1500;

const editor = new Editor();
const activity = new Activity("text-status");
const review = new Review(activity, draw);
const panel = new Panel({ put, keep, close });
const levelByLanguage = {};
let current = { lang: null, tag: null };
let timer;

const level = () => levelByLanguage[current.lang];

function draw() {
  editor.draw([
    ...review.doubtful.map((found) => ({ ...found, look: "doubtful" })),
    ...review.hard.map((found) => ({ ...found, look: "hard" })),
    ...(panel.span ? [{ ...panel.span, look: "asked" }] : []),
  ]);
  const acceptAll = () => {
    replace(review.simplified.text);
    byId("undo").focus({ preventScroll: true });
  };
  drawNotes(review, { tag: current.tag, level: level() }, { open: (span) => open(span, true), put, keep, acceptAll });
}

function refresh() {
  clearTimeout(timer);
  const { text } = editor;
  activity.start("Reading…", async (signal) => {
    try {
      const { lang } = adopt(await review.words(text, chosenLanguage(), signal));
      if (!lang) return "";
      await review.check(text, lang, signal);
      if (level()) await review.simplify(text, lang, level(), signal);
      return review.doubtful.length ? "" : "No doubtful words found. Grammar and spelling are not checked.";
    } finally {
      draw();
    }
  });
}

/** Take on the language of the text's words. */
function adopt(words) {
  if (words.lang !== current.lang) review.forget("doubtful", "hard");
  const isStale = words.lang !== current.lang || byId("level").value !== (levelByLanguage[words.lang] ?? "");
  current = words;
  editor.lang = words.tag;
  if (isStale) offerLevels();
  return words;
}

function offerLevels() {
  const levels = languages[current.lang]?.levels ?? [];
  const options = levels.map((name) => new Option(name, name, false, name === level()));
  fill(byId("level"), new Option("Any", ""), options).disabled = !levels.length;
}

function replace(text) {
  editor.replace(text);
  refresh();
}

function put(edits) {
  const isFromPanel = byId("panel").contains(document.activeElement);
  replace(applied(editor.text, edits));
  if (isFromPanel) editor.focus();
}

function keep(word) {
  review.keep(word);
  if (panel.span) close();
  draw();
  refresh();
}

function close() {
  panel.hide();
  editor.focus();
  draw();
}

function open({ start, end }, takesFocus) {
  const covers = (found) => found.start <= start && end <= found.end;
  const doubt = review.doubtful.find(covers);
  const hard = review.hard.find(covers);
  const span = doubt ?? hard ?? { start, end };
  panel.show({ text: editor.text, span, ...current, level: level(), doubt, hard }, takesFocus);
  draw();
  editor.reveal("asked");
}

/** The words that a selection touches, or the one at the caret. */
async function spanOf({ start, end, isInside }) {
  const { text } = editor;
  const words = await review.words(text, chosenLanguage()).catch(() => null);
  if (!words || text !== editor.text) return null;
  const touched = adopt(words).spans.filter((word) => word.start < Math.max(end, start + 1) && start < word.end);
  if (!touched.length) return start === end && !isInside ? words.spans.find((word) => word.end === start) : null;
  const span = { start: touched[0].start, end: touched.at(-1).end };
  return span.end - span.start <= LONGEST_PHRASE ? span : null;
}

async function pick({ detail }) {
  const span = detail && (await spanOf(detail));
  if (span) open(span, detail.byKeyboard);
  else if (panel.span) close();
}

function follow({ detail: edit }) {
  clearTimeout(timer);
  activity.stop();
  panel.hide();
  review.follow(edit);
  draw();
  if (!editor.isComposing) timer = setTimeout(refresh, TYPING_PAUSE_MS);
}

function startAfresh(...kinds) {
  review.forget(...kinds);
  panel.hide();
  draw();
  refresh();
}

async function copy({ target }) {
  // The clipboard is closed to a page that is neither local nor encrypted.
  if (!navigator.clipboard) return byId("text").select();
  await navigator.clipboard.writeText(editor.text);
  target.textContent = "Copied";
  setTimeout(() => (target.textContent = "Copy"), COPIED_MS);
}

export function startTextView() {
  editor.addEventListener("change", follow);
  editor.addEventListener("pick", pick);
  byId("copy").onclick = copy;
  byId("language").addEventListener("change", () => startAfresh("doubtful", "hard"));
  byId("level").onchange = ({ target }) => {
    levelByLanguage[current.lang] = target.value;
    startAfresh("hard");
  };
  byId("text-view").addEventListener("keydown", (event) => {
    if (event.key === "Escape" && !event.isComposing && panel.span) close();
  });
  offerSamples("text-samples", TEXTS, (sample) => {
    byId("language").value = "";
    levelByLanguage[sample.lang] = sample.level;
    editor.lang = sample.tag;
    replace(sample.text);
  });
  offerLevels();
  draw();
  refresh();
}
