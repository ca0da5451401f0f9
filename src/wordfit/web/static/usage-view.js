// The third view: what a corpus shows. Both halves need an index.

import { comparison, phrases } from "./charts.js";
import { byId, element, fill, listedWords, offerSamples } from "./dom.js";
import { USAGES } from "./samples.js";
import { Activity, ask, chosenLanguage, identify, languages, refreshLanguages } from "./server.js";

const LACKS_RESOURCE = 409;
const PHRASES_SHOWN = 15;

const activity = new Activity("usage-status");

function look(verb, input, body, draw) {
  const text = input.value.toWellFormed();
  fill(byId("usage"));
  activity.start("Searching the corpus…", async (signal) => {
    try {
      const found = await ask(verb, body, signal);
      const { tag } = await identify(text, found.lang, signal);
      input.lang = tag ?? found.lang;
      fill(byId("usage"), draw(found, input.lang));
    } catch (error) {
      if (error.status !== LACKS_RESOURCE) throw error;
      const { lang } = await identify(text, body.lang, signal);
      await refreshLanguages();
      if (languages[lang]?.indexed !== false) throw error;
      fill(byId("usage"), howToGetIndex([languages[lang]]));
    }
  });
}

export function compare(words, lang) {
  location.hash = "usage";
  byId("compared").value = words.join(", ");
  look("compare", byId("compared"), { words, lang }, comparison);
}

function search(query, lang) {
  byId("query").value = query;
  look("search", byId("query"), { query, lang, top: PHRASES_SHOWN }, phrases);
}

function howToGetIndex(lacking) {
  const names = new Intl.ListFormat("en-GB", { type: "disjunction" }).format(lacking.map(({ name }) => name));
  const commands = (make) => element("pre", {}, lacking.map(make).join("\n"));
  return element(
    "section.card.result.guide",
    {},
    element("h2", {}, `There is no index of ${names} yet`),
    element(
      "p",
      {},
      "This view counts how words are used in a large body of text. To index a part of Wikipedia, run this in a terminal. A language takes about ten minutes.",
    ),
    commands(({ code }) => `wordfit index build --wikipedia --lang ${code}`),
    element("p", {}, "Or index texts of your own:"),
    commands(({ code }) => `wordfit index build FILES --lang ${code}`),
    element(
      "p",
      {},
      "Then start ",
      element("code", {}, "wordfit serve"),
      " again. The other views will show examples too.",
    ),
  );
}

export function startUsageView() {
  const typed = (id) => byId(id).value.toWellFormed();
  byId("compare-form").addEventListener("submit", () => compare(listedWords(typed("compared")), chosenLanguage()));
  byId("search-form").addEventListener("submit", () => search(typed("query"), chosenLanguage()));
  offerSamples("usage-samples", USAGES, ({ name, lang, verb }) =>
    verb === "compare" ? compare(listedWords(name), lang) : search(name, lang),
  );
  const lacking = Object.values(languages).filter((language) => !language.indexed);
  if (lacking.length) fill(byId("usage"), howToGetIndex(lacking));
}
