// The lists under the text: doubtful words, and words above the reader's level.

import { button, byId, count, element, fill, levelBadge, percent, plural } from "./dom.js";
import { editsFor } from "./edits.js";

const MOST_LISTED = 40;

/** `actions` has `open(span)`, `put(edits)`, `keep(word)` and `acceptAll()`. */
export function drawNotes(review, { tag, level }, actions) {
  const word = (found, look) =>
    button(
      ".word",
      () => actions.open(found),
      element(`span.${look}`, { lang: tag }, found.word),
      levelBadge(found.level),
    );

  const change = (found, look) => {
    const [best] = found.candidates;
    const accept = button("", () => actions.put(editsFor(found, best)), "Accept");
    const keep = button(".plain", () => actions.keep(found.word), "Keep");
    accept.ariaLabel = `Accept ${best.word} for ${found.word}`;
    keep.ariaLabel = `Keep ${found.word}`;
    const better = element("span.better", { lang: tag }, best.word);
    return element("li", {}, word(found, look), element("span.arrow", {}, "→"), better, accept, keep);
  };

  const safe = review.hard.filter((found) => found.replacement !== null);
  const unsafe = review.hard.filter((found) => found.replacement === null);
  const left = [...Map.groupBy(unsafe, (found) => found.word).values()].map(([first]) => first);
  const acceptAll = button(".primary", actions.acceptAll, "Accept all");
  acceptAll.disabled = !review.simplified;

  keepingFocus(byId("notes"), [
    review.doubtful.length > 0 &&
      element(
        "section.doubts",
        {},
        element("header", {}, element("h2", {}, plural(review.doubtful.length, "doubtful word"))),
        element(
          "ul.changes",
          {},
          someOf(review.doubtful, "li", (found) => change(found, "doubtful")),
        ),
      ),
    (review.hard.length > 0 || review.simplified) &&
      element(
        "section.easier",
        {},
        element(
          "header",
          {},
          element("h2", {}, `${plural(review.hard.length, "word")} above ${level}`),
          element("p", {}, coverage(review.simplified)),
          safe.length > 0 && acceptAll,
        ),
        element(
          "ul.changes",
          {},
          someOf(safe, "li", (found) => change(found, "hard")),
        ),
        left.length > 0 &&
          element(
            "p.left",
            {},
            "No safe change for",
            someOf(left, "span", (found) => word(found, "hard")),
          ),
      ),
  ]);
}

function someOf(findings, tag, draw) {
  const rest = findings.length - MOST_LISTED;
  return [findings.slice(0, MOST_LISTED).map(draw), rest > 0 && element(`${tag}.rest`, {}, `and ${count(rest)} more`)];
}

function coverage(simplified) {
  if (!simplified) return null;
  const { before, after } = simplified;
  return `${percent(before)} within the level${after > before ? `; ${percent(after)} with these changes` : ""}`;
}

/** When a row is accepted and goes, the focus passes to the same button of the next. */
function keepingFocus(box, children) {
  const buttons = () => [...box.querySelectorAll(".changes button, .left button")];
  const focused = buttons().indexOf(document.activeElement);
  fill(box, children);
  if (focused >= 0) (buttons()[focused] ?? buttons().at(-1) ?? byId("undo")).focus({ preventScroll: true });
}
