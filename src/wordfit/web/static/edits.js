// Spans and edits. The server counts code points and the browser UTF-16 units; past this file, all are units.

export const codePoints = (text) => [...text].length;

/** A function from an offset into `text` in code points to one in units. */
export function unitsIn(text) {
  const units = [0];
  for (const char of text) units.push(units.at(-1) + char.length);
  return (offset) => units[offset];
}

/**
 * A finding of the server's, as a span of the whole text. `text` is what was sent, and began at `base`.
 * Its candidates' edits count from its own start, so that it can move as the text before it changes.
 */
export function placed(found, text, base) {
  const units = unitsIn(text);
  const start = units(found.start);
  const candidates = found.candidates.map((candidate) => ({
    ...candidate,
    edits: (candidate.edits ?? [{ start: found.start, end: found.end, text: candidate.word }]).map((edit) => ({
      start: units(edit.start) - start,
      end: units(edit.end) - start,
      text: edit.text,
    })),
  }));
  return { ...found, start: base + start, end: base + units(found.end), candidates };
}

export const shifted = (span, by) => ({ ...span, start: span.start + by, end: span.end + by });

/** The edits that put in one of a placed finding's candidates. */
export const editsFor = (found, candidate) => candidate.edits.map((edit) => shifted(edit, found.start));

export function applied(text, edits) {
  return edits
    .toSorted((one, other) => other.start - one.start)
    .reduce((result, edit) => result.slice(0, edit.start) + edit.text + result.slice(edit.end), text);
}

/** The one edit that turns `before` into `after`. */
export function difference(before, after) {
  const most = Math.min(before.length, after.length);
  let head = 0;
  let tail = 0;
  while (head < most && before[head] === after[head]) head++;
  while (head + tail < most && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { start: head, end: before.length - tail, text: after.slice(head, after.length - tail) };
}

/** Where placed findings stand after an edit. Those that it touches, or whose candidates it touches, are gone. */
export function moved(findings, edit) {
  const growth = edit.text.length - (edit.end - edit.start);
  return findings.flatMap((found) => {
    const spans = [found, ...found.candidates.flatMap((candidate) => editsFor(found, candidate))];
    if (spans.every((span) => span.end < edit.start)) return [found];
    return spans.every((span) => span.start > edit.end) ? [shifted(found, growth)] : [];
  });
}
