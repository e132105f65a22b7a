// What a reader would stumble over on the page as it is laid out now, as [kind, where, detail].
(names) => {
  const [TARGET, FIELD, TEXT, SLACK] = [44, 16, 14, 1];
  const OVERLONG = /W{9}/; // The widest name that can be typed may be cut short.
  const found = [];
  const remembered = (compute, known = new Map()) => (key) =>
    known.has(key) ? known.get(key) : known.set(key, compute(key)).get(key);
  const style = remembered((element) => getComputedStyle(element));
  const box = remembered((element) => element.getBoundingClientRect());
  const quoted = (text) => `"${text.trim().replace(/\s+/g, " ").slice(0, 30)}"`;
  const lessThan = (size, least) => size < least - 0.1;
  const rounded = (size) => Math.round(size * 10) / 10;

  function place(element) {
    const steps = [];
    for (let at = element; at.parentElement && steps.length < 3; at = at.parentElement) {
      const classes = [...at.classList].filter((each) => !/^hue\d$/.test(each)).slice(0, 2);
      if (classes.length || at === element) steps.unshift([at.localName, ...classes].join("."));
      else if (at.id && !/\d/.test(at.id)) steps.unshift(`#${at.id}`);
    }
    return steps.join(" ");
  }
  const report = (kind, element, detail) => found.push([kind, place(element), detail]);

  const isForScreenReaders = remembered((element) =>
    !!element && (style(element).clipPath === "inset(50%)" || isForScreenReaders(element.parentElement)));
  const isShown = (element, options) =>
    style(element).display === "contents" ? isShown(element.parentElement, options)
      : element.checkVisibility({ visibilityProperty: true, ...options }) && !isForScreenReaders(element);

  // Bars that stay in view and menus that open are meant to lie over the page.
  const layer = remembered((element) => {
    if (!element) return null;
    const { position } = style(element);
    const opens = position === "absolute" && element.matches("details[open] > *, dialog, [popover]");
    return opens || position === "fixed" || position === "sticky" ? element : layer(element.parentElement);
  });

  // The elements that hide what sticks out of them, from the inside out.
  const frames = remembered((element) => {
    if (!element || element === document.body) return [];
    const { position, overflowX, overflowY, display } = style(element);
    let outer = position === "fixed" ? null : element.parentElement;
    if (position === "absolute") outer = element.offsetParent ?? outer;
    const hides = (overflowX !== "visible" || overflowY !== "visible")
      && (display !== "inline" || element.localName === "svg");
    return [...(hides ? [element] : []), ...frames(outer)];
  });

  const isTurned = remembered((element) => {
    if (!element) return false;
    const { rotate, transform, writingMode } = style(element);
    const { a, b } = new DOMMatrix(transform);
    const own = !["none", "0deg"].includes(rotate) || a < 0 || b !== 0 || writingMode !== "horizontal-tb";
    return own || isTurned(element.parentElement);
  });

  const pen = new OffscreenCanvas(1, 1).getContext("2d");
  const range = new Range();
  function lines(node, start = 0, end = node.length) {
    range.setStart(node, start);
    range.setEnd(node, end);
    return [...range.getClientRects()].filter((line) => line.width > 0.5 && line.height > 0.5);
  }

  // A line's box is taller than most letters and lower than some accents, so the ink is measured.
  function inkOf(node, element) {
    const { fontStyle, fontWeight, fontSize, fontFamily } = style(element);
    pen.font = `${fontStyle} ${fontWeight} ${fontSize} ${fontFamily}`;
    const drawn = pen.measureText(node.data);
    const height = drawn.fontBoundingBoxAscent + drawn.fontBoundingBoxDescent;
    const above = (drawn.fontBoundingBoxAscent - drawn.actualBoundingBoxAscent) / height;
    const below = (drawn.fontBoundingBoxDescent - drawn.actualBoundingBoxDescent) / height;
    const words = [node.data.search(/\S/), node.data.trimEnd().length];
    return lines(node, ...words).map(({ left, right, top, bottom, width, height }) => {
      if (!isTurned(element)) return { left, right, top: top + above * height, bottom: bottom - below * height };
      const [x, y] = [Math.min(width, height) / 6, Math.min(width, height) / 6];
      return { left: left + x, right: right - x, top: top + y, bottom: bottom - y };
    });
  }

  const sticksOut = (ink, edge, from, to) => ink[from] < edge[from] - SLACK || ink[to] > edge[to] + SLACK;

  // Trims the ink to what is in sight, and tells whether the rest is lost or can be scrolled to.
  function isClipped(ink, element) {
    let lost = false;
    for (const [overflow, from, to] of [["overflowX", "left", "right"], ["overflowY", "top", "bottom"]]) {
      let scrolls = false;
      for (const frame of frames(element)) {
        const [how, edge] = [style(frame)[overflow], box(frame)];
        if (how === "visible") continue;
        scrolls ||= how === "auto" || how === "scroll";
        lost ||= !scrolls && sticksOut(ink, edge, from, to);
        [ink[from], ink[to]] = [Math.max(ink[from], edge[from]), Math.min(ink[to], edge[to])];
      }
      lost ||= !scrolls && from === "left" && ink.left + scrollX < -SLACK;
    }
    return lost;
  }

  function checkNames(node, element) {
    for (const name of names) {
      for (let at = node.data.indexOf(name); at >= 0; at = node.data.indexOf(name, at + 1)) {
        const [first, ...rest] = lines(node, at, at + name.length);
        const isApart = (line) => Math.abs(line.top - first.top) > 2 || Math.abs(line.left - first.left) > 2;
        if (rest.some(isApart)) report("broken name", element, name);
      }
    }
  }

  function checkTexts() {
    const inks = [];
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    for (let node; (node = walker.nextNode());) {
      const element = node.parentElement;
      if (!/[^\s\p{Cf}]/u.test(node.data) || !isShown(element, { opacityProperty: true })) continue;
      const own = inkOf(node, element);
      if (!own.length) continue;
      const matrix = element.getScreenCTM?.();
      const size = parseFloat(style(element).fontSize) * (matrix ? Math.hypot(matrix.a, matrix.b) : 1);
      if (lessThan(size, TEXT)) report("small text", element, `${rounded(size)} px ${quoted(node.data)}`);
      checkNames(node, element);
      const key = element.closest("button, .button, .choice");
      for (const ink of own) {
        if (isClipped(ink, element) && !OVERLONG.test(node.data)) report("clipped", element, quoted(node.data));
        if (ink.right <= ink.left || ink.bottom <= ink.top) continue;
        if (key && (sticksOut(ink, box(key), "left", "right") || sticksOut(ink, box(key), "top", "bottom"))) {
          report("out of its button", element, quoted(node.data));
        }
        inks.push({ ...ink, node, element });
      }
    }
    inks.sort((one, other) => one.top - other.top);
    inks.forEach((one, index) => {
      for (let next = index + 1; inks[next]?.top < one.bottom - SLACK; next++) {
        const other = inks[next];
        const across = Math.min(one.right, other.right) - Math.max(one.left, other.left);
        if (across > SLACK && one.node !== other.node && layer(one.element) === layer(other.element)) {
          report("overlap", one.element, `${quoted(one.node.data)} and ${quoted(other.node.data)}`);
        }
      }
    });
  }

  function isInSentence(link) {
    if (link.localName !== "a" || style(link).display !== "inline") return false;
    let block = link.parentElement;
    while (style(block).display === "inline") block = block.parentElement;
    const isWords = (node) => node.nodeType === Node.TEXT_NODE ? /\p{L}/u.test(node.data)
      : node.nodeType === Node.ELEMENT_NODE && node.localName !== "a"
        && style(node).display === "inline" && [...node.childNodes].some(isWords);
    return [...block.childNodes].some(isWords);
  }

  // A tap also counts on a control's label, and on a pseudo-element stretched over its surroundings.
  function areas(control) {
    const stretched = ["::before", "::after"].map((part) => getComputedStyle(control, part))
      .filter(({ content, position }) => content !== "none" && position === "absolute")
      .map(({ width, height }) => ({ width: parseFloat(width), height: parseFloat(height) }));
    return [box(control), ...[...control.labels ?? []].map(box), ...stretched];
  }

  function checkControls() {
    for (const control of document.querySelectorAll("a[href], button, input, select, textarea, summary")) {
      if (!isShown(control)) continue;
      const label = quoted(control.textContent.trim() || control.ariaLabel || control.name || "");
      const isLarge = ({ width, height }) => !lessThan(Math.min(width, height), TARGET);
      if (!isLarge(box(control)) && !areas(control).some(isLarge) && !isInSentence(control)) {
        const { width, height } = box(control);
        report("small target", control, `${rounded(width)} × ${rounded(height)} px ${label}`);
      }
      const size = parseFloat(style(control).fontSize);
      if (control.matches("select, textarea, input:not([type=radio], [type=checkbox])") && lessThan(size, FIELD)) {
        report("small field", control, `${rounded(size)} px ${label}`);
      }
    }
  }

  function checkWidth() {
    const { scrollWidth, clientWidth } = document.documentElement;
    if (scrollWidth <= clientWidth) return;
    const reach = (each) => box(each).left + scrollX + Math.max(box(each).width, frames(each).length ? 0 : each.scrollWidth);
    const wide = [...document.body.querySelectorAll("*")].filter((each) =>
      !frames(each.parentElement).length && isShown(each) && reach(each) > clientWidth + 0.5);
    const culprit = wide.find((each) => !wide.some((inner) => inner !== each && each.contains(inner))) ?? document.body;
    report("sideways", culprit, `${scrollWidth - clientWidth} px too wide ${quoted(culprit.textContent)}`);
  }

  function checkInitials() {
    for (const element of document.querySelectorAll("[data-initial]")) {
      const { height, lineHeight } = getComputedStyle(element, "::before");
      if (parseFloat(height) > 1.5 * parseFloat(lineHeight)) report("broken initial", element, element.dataset.initial);
    }
  }

  checkTexts();
  checkInitials();
  checkControls();
  checkWidth();
  return found;
}
