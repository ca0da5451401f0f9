// The results of `compare` and `search`, drawn.

import { bar, count, element, levelBadge, percent, plural, quotation } from "./dom.js";

// logDice is at most 14, and below 2 it means nothing.
const WEAKEST = 2;
const STRONGEST = 13;

export function comparison({ words, groups, exact }, tag) {
  const most = Math.max(...words.map((word) => word.per_million)) || 1;
  const summary = (word, at) =>
    element(
      `section.card.hue-${at}`,
      {},
      element("h2", {}, element("span", { lang: tag }, word.word), levelBadge(word.level)),
      bar(word.per_million / most),
      element(
        "p.figure",
        {},
        word.count
          ? `${plural(word.count, "time")}; ${count(Math.round(10 * word.per_million) / 10)} in a million words`
          : "Not in the corpus",
      ),
      quotation(word.example, tag),
    );
  const key = groups.length
    ? "Bars show how strongly a neighbour goes with each word (logDice), and figures how often. Open one for an example."
    : "The corpus has too few uses of these words to show how they differ.";
  return [
    element("div.summaries", {}, words.map(summary)),
    element("p.key", {}, key, !exact && " The counts for very common words are estimates."),
    groups.map((group) => company(group, words, tag)),
  ];
}

function company(group, words, tag) {
  const column = (look, title, collocates) =>
    element(
      `section${look}`,
      {},
      element("h4", {}, title),
      collocates.length ? collocates.map((one) => collocate(one, words, tag)) : element("p.none", {}, "None"),
    );
  const columns = words.map(({ word }, at) =>
    column(`.hue-${at}`, ["Typical of ", element("b", { lang: tag }, word)], group.typical[at]),
  );
  // What two words share stands between them.
  const isPair = words.length === 2;
  columns.splice(isPair ? 1 : words.length, 0, column("", isPair ? "With both" : "With all", group.shared));
  return element("section.card.result", {}, element("h3", {}, group.title), element("div.company", {}, columns));
}

function collocate({ word, counts, scores, example }, words, tag) {
  const strengths = words.map((compared, at) =>
    element(
      `span.strength.hue-${at}`,
      { title: `${compared.word}: ${plural(counts[at], "time")}${counts[at] ? `, logDice ${scores[at]}` : ""}` },
      bar((scores[at] - WEAKEST) / (STRONGEST - WEAKEST)),
      count(counts[at]),
    ),
  );
  return element(
    "details",
    {},
    element("summary", {}, element("span.word", { lang: tag }, word), element("span", {}, strengths)),
    quotation(example, tag) ?? element("span.quotation", {}, "No example."),
  );
}

export function phrases({ read_as: readAs, total, exact, matches }, tag) {
  const most = matches[0]?.count || 1;
  const row = (match) =>
    element(
      match.count ? "li.leading" : "li",
      {},
      element("span.word", { lang: tag }, match.text),
      bar(match.count / most),
      element("span.figure", {}, percent(match.share), element("small", {}, `×${count(match.count)}`)),
      match.example && element("span.evidence", {}, quotation(match.example, tag)),
    );
  const found = total
    ? `${exact ? "" : "About "}${plural(total, "time")} in the corpus.`
    : "Not in the corpus. Try fewer words.";
  return element(
    "section.card.result",
    {},
    element("p.answer", { lang: tag }, readAs),
    element("p.verdict", {}, found),
    element("ol.ranking", {}, matches.map(row)),
  );
}
