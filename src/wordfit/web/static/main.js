import { byId } from "./dom.js";
import { startGapView } from "./gap-view.js";
import { languages, refreshLanguages } from "./server.js";
import { startTextView } from "./text-view.js";
import { startUsageView } from "./usage-view.js";

function showView() {
  const links = [...document.querySelectorAll("nav a")];
  const chosen = links.find((link) => link.hash === location.hash) ?? links[0];
  for (const link of links) {
    link.ariaCurrent = link === chosen ? "page" : null;
    byId(`${link.hash.slice(1)}-view`).hidden = link !== chosen;
  }
}

addEventListener("hashchange", showView);
addEventListener("submit", (event) => event.preventDefault());

await refreshLanguages();
byId("language").append(...Object.values(languages).map(({ name, code }) => new Option(name, code)));
startTextView();
startGapView();
startUsageView();
showView();
