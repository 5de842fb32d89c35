// What is wrong with how the screen is laid out, judged by where its words really are.

(() => {
  const SLACK = 1.5;
  const CONTROLS = "button, a, input:not([type=file]), select, textarea";
  /** What a turn needs, which should show with no scrolling. */
  const NEEDED = `.option, .pad, .faces button, .target:first-child,
    .moved li, .score:first-child header, .exercise h2`;
  /** On a screen of the usual height, so should the fact of a habit that has just moved. */
  const needed = () => (innerHeight > 800 ? `${NEEDED}, [data-try-to-fit] > .score > *` : NEEDED);
  const SHAPES = ".art > *, .picture, .piece, .playing-card, .die, .icon";
  /** Lies over the screen on purpose, or is not for the eye. */
  const IGNORED = ".unseen, .messages, .confetti, .board .pieces, .leaf, textarea, option";
  /** A longer word is bound to break somewhere. */
  const WORDS = /(?<!\S)\p{L}{2,11}(?!\p{L})/gu;

  const all = (selector) => [...document.querySelectorAll(`#app :is(${selector})`)].filter(shown);
  const shown = (element) =>
    !element.closest(IGNORED) && element.checkVisibility({ visibilityProperty: true });
  const named = (element) =>
    `${element.localName}.${element.classList[0] ?? ""} ${element.textContent.trim().slice(0, 30)}`;

  function boxesOf(node, start = 0, end = node.length) {
    const range = new Range();
    range.setStart(node, start);
    range.setEnd(node, end);
    return [...range.getClientRects()].filter(({ width }) => width > SLACK);
  }

  /** A line's box is taller than its letters, so that close-set lines would seem to overlap. */
  function ink({ left, right, top, bottom, height }) {
    return { left, right, top: top + height / 4, bottom: bottom - height / 4 };
  }

  function texts() {
    const walker = document.createTreeWalker(document.getElementById("app"), NodeFilter.SHOW_TEXT);
    const found = [];
    while (walker.nextNode()) {
      const node = walker.currentNode;
      const element = node.parentElement;
      if (node.data.trim() && shown(element)) {
        found.push({ node, element, boxes: boxesOf(node).map(ink) });
      }
    }
    return found;
  }

  const shared = (one, other) => ({
    left: Math.max(one.left, other.left),
    right: Math.min(one.right, other.right),
    top: Math.max(one.top, other.top),
    bottom: Math.min(one.bottom, other.bottom),
  });
  const isEmpty = ({ left, right, top, bottom }) => right - left < SLACK || bottom - top < SLACK;
  const pastSide = (box, frame) => box.left < frame.left - SLACK || box.right > frame.right + SLACK;
  const pastEnd = (box, frame) => box.top < frame.top - SLACK || box.bottom > frame.bottom + SLACK;

  /** The element and those around it, each with its box and how it treats what sticks out. */
  function framesOf(element, known) {
    if (element === document.body) return [];
    if (!known.has(element)) {
      const { overflowX, overflowY, textOverflow } = getComputedStyle(element);
      const box = element.getBoundingClientRect();
      const frame = { element, box, overflowX, overflowY, textOverflow };
      const holds = overflowY !== "visible" || element.matches("button, .sheet, .panel");
      known.set(element, [...(holds ? [frame] : []), ...framesOf(element.parentElement, known)]);
    }
    return known.get(element);
  }

  const inSight = (box, frames) =>
    frames.reduce(
      (part, frame) => (frame.overflowY === "visible" ? part : shared(part, frame.box)),
      box,
    );

  /** Whether words leave their button or panel, or go where no scrolling leads. */
  function isClipped(box, frames) {
    let [across, down] = [true, true];
    return frames.some(({ element, box: frame, overflowX, overflowY, textOverflow }) => {
      const above = box.top < frame.top - element.scrollTop - SLACK;
      across &&= overflowX !== "auto" && textOverflow !== "ellipsis";
      const lost = (across && pastSide(box, frame)) || (down && above);
      down &&= overflowY !== "auto";
      return lost || (down && pastEnd(box, frame));
    });
  }

  function* clipped(words, frames) {
    for (const { element, boxes } of words) {
      // A badge sits on its option's edge, and a piece on its score's.
      if (element.closest(".option .badge, .scores .piece")) continue;
      if (boxes.some((box) => isClipped(box, frames(element)))) yield `clipped: ${named(element)}`;
    }
  }

  function* overlapping(words, frames) {
    const shapes = all(SHAPES).map((element) => {
      const { left, right, top, bottom, width, height } = element.getBoundingClientRect();
      const [x, y] = [width / 6, height / 6]; // Few shapes fill their corners.
      return {
        element,
        boxes: [{ left: left + x, right: right - x, top: top + y, bottom: bottom - y }],
      };
    });
    const seen = (items) =>
      items
        .flatMap(({ element, boxes }) =>
          boxes.map((box) => ({ element, box: inSight(box, frames(element)) })),
        )
        .filter(({ box }) => !isEmpty(box));
    const lines = seen(words.filter(({ element }) => !element.closest(SHAPES)));
    const things = [...lines, ...seen(shapes)];
    for (const [place, one] of lines.entries()) {
      const other = things
        .slice(place + 1)
        .find(({ element, box }) => element !== one.element && !isEmpty(shared(one.box, box)));
      if (other) yield `overlapping: ${named(one.element)} and ${named(other.element)}`;
    }
  }

  function* broken(words) {
    for (const { node } of words.filter(({ boxes }) => boxes.length > 1)) {
      for (const { 0: word, index } of node.data.matchAll(WORDS)) {
        const lines = new Set(boxesOf(node, index, index + word.length).map(({ top }) => top));
        if (lines.size > 1) yield `broken in two: ${word}`;
      }
    }
  }

  /** Texts that differ, but not in what an ellipsis leaves of them. */
  function* alike(words, frames) {
    const left = new Map();
    for (const { node, element } of words) {
      const cut = frames(element).find(({ textOverflow }) => textOverflow === "ellipsis");
      if (!cut) continue;
      const tooLong = cut.element.scrollWidth > cut.element.clientWidth;
      const ellipsis = Number.parseFloat(getComputedStyle(element).fontSize) * 0.7;
      const fits = ({ left, right }) =>
        element.closest(".turned")
          ? left >= cut.box.left + ellipsis
          : right <= cut.box.right - ellipsis;
      const showing = (_, at) => !tooLong || boxesOf(node, at, at + 1).every(fits);
      const letters = node.data.split("").filter(showing);
      const whole = element.closest(".name") ?? node;
      left.set(whole, (left.get(whole) ?? "") + letters.join(""));
    }
    const meanings = new Map();
    for (const [{ textContent }, text] of left) {
      if ((meanings.get(text) ?? textContent) !== textContent) yield `cut alike: ${text}…`;
      meanings.set(text, textContent);
    }
  }

  function* outOfSight(selector, frames) {
    for (const element of all(selector)) {
      const box = element.getBoundingClientRect();
      if (pastEnd(box, inSight(box, frames(element)))) yield `out of sight: ${named(element)}`;
    }
  }

  function* tooSmall() {
    for (const control of all(CONTROLS)) {
      const least = Math.min(control.offsetWidth, control.offsetHeight);
      if (least < 48) yield `smaller than a thumb: ${named(control)}`;
    }
  }

  /** With `wordy` cards, words may break, and only the main action need be in sight. */
  window.layoutFaults = (wordy) => {
    const [words, known] = [texts(), new Map()];
    const frames = (element) => framesOf(element, known);
    const faults = [
      ...clipped(words, frames),
      ...overlapping(words, frames),
      ...(wordy ? [] : broken(words)),
      ...alike(words, frames),
      ...outOfSight(wordy ? "[data-main]" : `[data-main], ${needed()}`, frames),
      ...tooSmall(),
    ];
    return [...new Set(faults)];
  };
})();
