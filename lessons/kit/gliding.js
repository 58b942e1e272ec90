// WebKit starts no transition when an SVG attribute changes, but does when a style changes.
/* exported helpMarksGlide */

const MOVING = '[class*="gliding_"] > *, [class*="falling_"] > *, [class*="quick_"] > *';

function helpMarksGlide() {
  if (!navigator.vendor.startsWith("Apple")) return;
  const copy = (mark) => {
    if (mark.matches(MOVING)) mark.style.transform = withUnits(mark.getAttribute("transform") ?? "");
  };
  const onChanges = (changes) => {
    for (const { type, target, addedNodes } of changes) {
      if (type === "attributes") copy(target);
      for (const node of addedNodes) {
        if (node instanceof Element) [node, ...node.querySelectorAll(MOVING)].forEach(copy);
      }
    }
  };
  const watched = { subtree: true, childList: true, attributeFilter: ["transform"] };
  new MutationObserver(onChanges).observe(document.body, watched);
}

function withUnits(transform) {
  return transform
    .replace(/translate\(([^,]+),([^)]+)\)/g, "translate($1px, $2px)")
    .replace(/rotate\(([^)]+)\)/g, "rotate($1deg)");
}
