// A plain textarea, which input methods and screen readers know, over a mirror that draws the marks.

import { byId, element, fill } from "./dom.js";
import { difference } from "./edits.js";

const SAVED = "wordfit.text";
const UNDO_STEPS = 200;
const TYPING_PAUSE_MS = 1000;

/** Dispatches `change` with the edit, and `pick` with a span and whether the keyboard asked. */
export class Editor extends EventTarget {
  isComposing = false;
  #area = byId("text");
  #mirror = byId("mirror");
  #text = "";
  #past = [];
  #future = [];
  #lastTyped = -Infinity;

  constructor() {
    super();
    const area = this.#area;
    this.#text = area.value = sessionStorage.getItem(SAVED) ?? "";
    area.addEventListener("input", (event) => this.#typed(event));
    area.addEventListener("compositionstart", () => this.#compose(true));
    area.addEventListener("compositionend", () => this.#compose(false));
    area.addEventListener("click", (event) => this.#clicked(event));
    area.addEventListener("keydown", (event) => this.#pressed(event));
    area.addEventListener("beforeinput", (event) => this.#askedByMenu(event));
    area.addEventListener("blur", () => this.#offerKeyboard(!this.#text));
    addEventListener("pagehide", () => sessionStorage.setItem(SAVED, this.#text));
    byId("undo").onclick = () => this.#travel(this.#past, this.#future);
    byId("keyboard").onclick = () => this.#toggleKeyboard();
    // Otherwise the textarea would lose the focus, and with it the keyboard, before the click.
    byId("keyboard").onpointerdown = (event) => event.preventDefault();
    this.#offerKeyboard(!this.#text);
  }

  get text() {
    return this.#text.toWellFormed();
  }

  set lang(tag) {
    this.#area.lang = this.#mirror.lang = tag ?? "";
  }

  focus() {
    this.#area.focus({ preventScroll: true });
  }

  /** Change the text in one step that can be undone. */
  replace(text) {
    this.#remember();
    this.#show(text);
    this.#offerKeyboard(!text);
  }

  /** Each mark has a `start`, an `end`, and a class as its `look`. They may overlap. */
  draw(marks) {
    const turns = marks.flatMap(({ start, end, look }) => [
      { at: start, look, by: 1 },
      { at: end, look, by: -1 },
    ]);
    const depths = {};
    const pieces = [];
    let done = 0;
    for (const { at, look, by } of turns.sort((one, other) => one.at - other.at)) {
      const piece = this.#text.slice(done, at);
      const looks = Object.keys(depths).filter((name) => depths[name]);
      pieces.push(piece && looks.length ? element(`span.${looks.join(".")}`, {}, piece) : piece);
      depths[look] = (depths[look] ?? 0) + by;
      done = at;
    }
    // A last line end takes up no room unless something follows it.
    fill(this.#mirror, pieces, this.#text.slice(done), " ");
  }

  reveal(look) {
    this.#mirror.querySelector(`.${look}`)?.scrollIntoView({ block: "nearest" });
  }

  #typed(event) {
    const isTyping = ["insertText", "deleteContentBackward"].includes(event.inputType);
    const goesOn = this.isComposing || (isTyping && event.timeStamp - this.#lastTyped < TYPING_PAUSE_MS);
    if (!goesOn) this.#remember();
    this.#lastTyped = event.timeStamp;
    this.#changed();
  }

  #compose(isStarting) {
    if (isStarting) this.#remember();
    this.isComposing = isStarting;
    this.#changed();
  }

  #remember() {
    if (this.#past.at(-1) !== this.#text) this.#past = [...this.#past.slice(1 - UNDO_STEPS), this.#text];
    this.#future = [];
    this.#lastTyped = -Infinity;
  }

  #travel(from, to) {
    if (!from.length) return;
    to.push(this.#text);
    this.#lastTyped = -Infinity;
    this.#show(from.pop());
  }

  #show(text) {
    const edit = difference(this.#text, text);
    this.#area.setRangeText(edit.text, edit.start, edit.end, "end");
    this.#changed();
  }

  #changed() {
    const edit = difference(this.#text, this.#area.value);
    this.#text = this.#area.value;
    byId("undo").disabled = !this.#past.length;
    this.dispatchEvent(new CustomEvent("change", { detail: edit }));
  }

  #pressed(event) {
    if (event.isComposing || event.altKey || !(event.ctrlKey || event.metaKey)) return;
    const key = event.key.toLowerCase();
    const { selectionStart: start, selectionEnd: end } = this.#area;
    if (key === "enter") this.#pick({ start, end, byKeyboard: true });
    else if (key === "z" && !event.shiftKey) this.#travel(this.#past, this.#future);
    else if (key === "z" || key === "y") this.#travel(this.#future, this.#past);
    else return;
    event.preventDefault();
  }

  #askedByMenu(event) {
    if (event.inputType === "historyUndo") this.#travel(this.#past, this.#future);
    else if (event.inputType === "historyRedo") this.#travel(this.#future, this.#past);
    else return;
    event.preventDefault();
  }

  /** The caret lands between two characters, which in Chinese may be of two words. The pointer says which. */
  #clicked({ clientX: x, clientY: y }) {
    const { selectionStart: start, selectionEnd: end } = this.#area;
    if (start < end) return this.#pick({ start, end });
    const isUnder = (box) => box.left <= x && x <= box.right && Math.abs(y - box.y - box.height / 2) < box.height;
    const at = [start, start - 1].find((offset) => this.#boxesOf(offset).some(isUnder));
    this.#pick(at === undefined ? null : { start: at, end: at, isInside: true });
  }

  #boxesOf(offset) {
    const nodes = document.createTreeWalker(this.#mirror, NodeFilter.SHOW_TEXT);
    while (offset >= 0 && nodes.nextNode()) {
      if (offset < nodes.currentNode.length) {
        const range = new Range();
        range.setStart(nodes.currentNode, offset);
        range.setEnd(nodes.currentNode, offset + 1);
        return [...range.getClientRects()];
      }
      offset -= nodes.currentNode.length;
    }
    return [];
  }

  #pick(detail) {
    if (!this.isComposing) this.dispatchEvent(new CustomEvent("pick", { detail }));
  }

  /** On a touch screen, a tap on a word should not raise the keyboard over its substitutes. */
  #offerKeyboard(isWanted) {
    this.#area.inputMode = isWanted || !matchMedia("(pointer: coarse)").matches ? "text" : "none";
    byId("keyboard").ariaPressed = String(isWanted);
  }

  #toggleKeyboard() {
    const isWanted = this.#area.inputMode === "none";
    this.#area.blur();
    this.#offerKeyboard(isWanted);
    if (isWanted) this.focus();
  }
}
