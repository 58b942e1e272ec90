// Plays the charts that have a timeline, and lets the keyboard press their marks.
// The app and the export both call watchCharts once. motion.py makes the charts' side of this.

const TIMELINE = ".vega-bind input[name=seconds]";
const PRESSABLE = "svg.marks path[role=button]";
const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

function watchCharts() {
  const prepare = () => {
    document.querySelectorAll(`${TIMELINE}:not([aria-label])`).forEach(addPlayer);
    document.querySelectorAll(`${PRESSABLE}:first-child:not([tabindex])`).forEach((mark) => {
      mark.tabIndex = 0;
    });
  };
  new MutationObserver(prepare).observe(document.body, { subtree: true, childList: true });
  addEventListener("keydown", onMarkKey);
  helpMarksGlide();
  prepare();
}

// Vega follows an input that one of its parameters is bound to.
function setBound(input, value) {
  input.value = value;
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

function addPlayer(input) {
  const figure = input.closest(".stVegaLiteChart, .figure");
  const name = input.closest(".vega-bind").querySelector(".vega-bind-name").textContent;
  const replay = Object.assign(document.createElement("button"), { type: "button", onclick: play });
  replay.append(name);
  input.closest(".vega-bind").prepend(replay);
  input.setAttribute("aria-label", name);
  input.addEventListener("input", (event) => event.isTrusted && stop());

  function play() {
    const start = performance.now();
    stop();
    figure.dataset.playing = "";
    const tick = () => {
      // The chart is built anew when its width changes, and the new one carries on.
      const present = figure.querySelector(TIMELINE);
      const seconds = (performance.now() - start) / 1000;
      if (present) setBound(present, seconds);
      if (seconds < input.max && figure.isConnected) figure.timer = setTimeout(tick, 50);
      else stop();
    };
    tick();
  }

  function stop() {
    clearTimeout(figure.timer);
    delete figure.dataset.playing;
  }

  const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches || input.closest("#paper");
  if (!isStill && !figure.hasPlayed) play();
  figure.hasPlayed = true;
}

// A layer of marks is one stop of the Tab key, and the arrow keys move within it.
function onMarkKey(event) {
  const mark = event.target;
  if (!mark.matches?.(PRESSABLE)) return;
  if (event.key === "Enter" || event.key === " ") {
    mark.dispatchEvent(new MouseEvent("pointermove", { bubbles: true }));
    mark.dispatchEvent(new MouseEvent("pointerdown", { bubbles: true }));
    mark.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  } else if (event.key in STEPS) {
    const next = STEPS[event.key] > 0 ? mark.nextElementSibling : mark.previousElementSibling;
    if (next) {
      [mark.tabIndex, next.tabIndex] = [-1, 0];
      next.focus();
    }
  } else return;
  event.preventDefault();
}
