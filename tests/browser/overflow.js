/* global document, getComputedStyle, NodeFilter */
// What doesn't fit the page's width, with every fold and dialog open. Returns a line for each.
async () => {
  await document.fonts.ready;
  const SLACK = 1.5;
  const ARROW = 20;
  const width = document.documentElement.clientWidth;
  const faults = new Set();
  const nameOf = (element) => [element.localName, ...element.classList].join(".");
  const note = (element, fault) =>
    faults.add(
      `${nameOf(element)} "${element.textContent.trim().split("\n")[0].slice(0, 25)}" ${fault}`,
    );
  const leaves = (box, { left, right }) => box.left < left - SLACK || box.right > right + SLACK;

  function faultOf(element, box) {
    let isInItsFrame = false;
    for (let around = element; around !== document.body; around = around.parentElement) {
      const style = getComputedStyle(around);
      const frame = around.getBoundingClientRect();
      const isForScreenReaders = style.clipPath !== "none" || style.opacity === "0";
      if (isForScreenReaders) return null;
      if (style.textOverflow === "ellipsis") box = frame; // shortened on purpose
      if (style.overflowX !== "visible" && leaves(box, frame)) {
        // Only a table of figures may scroll, in a region that the keyboard can reach.
        const mayScroll = around.matches(".scroll[tabindex]") && element.closest("table");
        return mayScroll ? null : `is cut off by ${nameOf(around)}`;
      }
      const isLoose = ["absolute", "fixed"].includes(style.position);
      const hasFrame = parseFloat(style.borderLeftWidth) && parseFloat(style.borderRightWidth);
      if (hasFrame && !isInItsFrame && leaves(box, frame) && !element.closest(".scroll")) {
        return `sticks out of ${nameOf(around)}`;
      }
      isInItsFrame ||= hasFrame || isLoose;
    }
    return leaves(box, { left: 0, right: width }) ? "leaves the screen" : null;
  }

  function isTooWide(table) {
    const around = table.parentElement;
    const { paddingLeft, paddingRight } = getComputedStyle(around);
    const room = around.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight);
    return !table.closest(".scroll") && table.offsetWidth > room + SLACK;
  }

  function hidesItsChoice(select) {
    const pen = document.createElement("canvas").getContext("2d");
    const { font, paddingLeft } = getComputedStyle(select);
    pen.font = font;
    const room = select.clientWidth - parseFloat(paddingLeft) - ARROW;
    return pen.measureText(select.selectedOptions[0]?.label ?? "").width > room;
  }

  function look(root) {
    const shown = (selector) =>
      [...root.querySelectorAll(selector)].filter((it) => it.checkVisibility());
    for (const table of shown("table").filter(isTooWide)) note(table, "is wider than its place");
    for (const select of shown("select").filter(hidesItsChoice))
      note(select, "cuts its choice off");
    const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    const range = document.createRange();
    const things = [...root.querySelectorAll("input, select, textarea, button, img")].map(
      (element) => [element, element.getBoundingClientRect()],
    );
    while (texts.nextNode()) {
      if (!texts.currentNode.data.trim()) continue;
      range.selectNode(texts.currentNode);
      things.push([texts.currentNode.parentElement, range.getBoundingClientRect()]);
    }
    for (const [element, box] of things) {
      const isShown = box.width && element.checkVisibility({ visibilityProperty: true });
      const fault = isShown && faultOf(element, box);
      if (fault) note(element, fault);
    }
    const { scrollWidth } = document.documentElement;
    if (scrollWidth > width) faults.add(`the page is ${scrollWidth} px wide`);
  }

  look(document.body);
  const folds = document.querySelectorAll("details:not([open])");
  for (const fold of folds) fold.open = true;
  if (folds.length) look(document.body);
  for (const dialog of document.querySelectorAll("dialog:not([open])")) {
    dialog.showModal();
    look(dialog);
    dialog.close();
  }
  return [...faults];
};
