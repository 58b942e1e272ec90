// WebKit starts no transition when an SVG attribute changes, and has no CSS property for a shape.
/* exported helpMarksGlide */

const MOVING = '[class*="gliding_"] > *, [class*="falling_"] > *, [class*="quick_"] > *';

function helpMarksGlide() {
  if (!navigator.vendor.startsWith("Apple")) return;
  const onChanges = (changes) => {
    for (const { attributeName, oldValue, target, addedNodes } of changes) {
      if (attributeName === "transform") copyPlace(target);
      if (attributeName === "d") reshape(target, oldValue);
      for (const node of addedNodes) {
        if (node instanceof Element) [node, ...node.querySelectorAll(MOVING)].forEach(copyPlace);
      }
    }
  };
  new MutationObserver(onChanges).observe(document.body, {
    subtree: true,
    childList: true,
    attributeFilter: ["transform", "d"],
    attributeOldValue: true,
  });
}

function copyPlace(mark) {
  if (!mark.matches(MOVING)) return;
  mark.style.transform = (mark.getAttribute("transform") ?? "")
    .replace(/translate\(([^,]+),([^)]+)\)/g, "translate($1px, $2px)")
    .replace(/rotate\(([^)]+)\)/g, "rotate($1deg)");
}

// SVG's own animation does for a bar what motion.css asks for, which is nothing if motion is reduced.
function reshape(bar, from) {
  const to = bar.getAttribute("d");
  if (!from || from === to || !bar.matches('.mark-rect[class*="gliding_"] > *')) return;
  const [dur] = getComputedStyle(bar).transitionDuration.split(",");
  if (!parseFloat(dur)) return;
  const animation = document.createElementNS(bar.namespaceURI, "animate");
  const easing = { calcMode: "spline", keyTimes: "0;1", keySplines: "0.4 0 0.2 1" };
  const now = bar.ownerSVGElement.getCurrentTime();
  const settings = { attributeName: "d", begin: `${now}s`, from, to, dur, ...easing };
  for (const [name, value] of Object.entries(settings)) animation.setAttribute(name, value);
  bar.replaceChildren(animation);
  bar.ownerSVGElement.setCurrentTime(now); // or the first frame would show the end
}
