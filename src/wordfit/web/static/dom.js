// Building the page. Strings only ever become text nodes, so markup in them is shown and never obeyed.

export const byId = (id) => document.getElementById(id);

/** `element("p.note", {lang}, "text", child)`. Children may be lists; false, null and "" are left out. */
export function element(selector, properties = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const made = Object.assign(document.createElement(tag), properties);
  made.classList.add(...classes);
  return fill(made, children);
}

export function fill(parent, ...children) {
  parent.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return parent;
}

export const button = (selector, onclick, ...children) =>
  element(`button${selector}`, { type: "button", onclick }, children);

export const count = (number) => number.toLocaleString("en");

export const plural = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;

export function percent(share) {
  if (share > 0 && share < 0.005) return "<1%";
  return share < 1 && share >= 0.995 ? ">99%" : `${Math.round(100 * share)}%`;
}

export function bar(share) {
  const filled = element("span");
  filled.style.width = `${100 * Math.min(1, Math.max(0, share))}%`;
  return element("span.bar", { ariaHidden: "true" }, filled);
}

export const levelBadge = (level) => level && element("span.level", { lang: "en", title: "Level" }, level);

/** A sentence with its span in bold, and about so many `columns` of text each side. Offsets are code points. */
export function quotation(example, lang, columns = Infinity) {
  if (!example) return null;
  const reach = lang.startsWith("en") ? columns : Math.floor(columns / 2.5);
  const chars = [...example.text];
  const { start, end } = example;
  const side = (from, to) => chars.slice(Math.max(0, from), to).join("");
  const before = start > reach ? `…${side(start - reach, start).replace(/^[a-z]* /i, "")}` : side(0, start);
  const after = chars.length > end + reach ? `${side(end, end + reach).replace(/ [a-z]*$/i, "")}…` : side(end);
  return element("span.quotation", { lang }, before, element("b", {}, side(start, end)), after);
}

/** What the corpus holds for a word in this sentence: the phrases round it, and an example. */
export function evidence(found, lang, columns) {
  if (!found) return null;
  const phrases = found.matches
    .slice(0, 2)
    .map((match) => element("span.phrase", {}, element("span", { lang }, match.text), ` ×${count(match.count)}`));
  if (!phrases.length) {
    return element("span.evidence", {}, found.count ? "Not seen with these neighbours" : "Not in the corpus");
  }
  return element("span.evidence", {}, phrases, quotation(found.example, lang, columns));
}

/** Commas part the words if there are any, so that a phrase may have spaces. */
export function listedWords(text) {
  const commas = /[,，、;；/／|]/;
  return text
    .split(commas.test(text) ? commas : /\s/)
    .map((word) => word.trim())
    .filter(Boolean);
}

export function offerSamples(id, samples, use) {
  byId(id).append(
    ...samples.map((one) => button(".chip", () => use(one), element("span", { lang: one.tag }, one.name))),
  );
}
