// Shows the lesson that the address names, or the home page.

let shownValues = {};
let redraw = () => {};
const noResult = document.getElementById("no-result");

const link = (address, text) => make("a", { href: `#${address}` }, text);
const stack = (name) => make("section", { className: `stack ${name}` });

function variantAt(variants, values) {
  const fits = ({ when }) => Object.entries(when).every(([id, value]) => values[id] === value);
  return variants.find(fits);
}

function holds(lesson, values) {
  const shown = stepAt(lesson, values) ? ["see", "verdict"] : Object.keys(lesson.sections);
  return shown.every((name) => variantAt(lesson.sections[name], values));
}

const hasGuessed = ({ question, opening }, values) => values[question.id] !== opening[question.id];
const isAsking = (lesson, values) =>
  Boolean(lesson.question) && !values.slide && values.reveal !== "1" && !hasGuessed(lesson, values);

function drawSection(node, lesson, name, state) {
  const variant = variantAt(lesson.sections[name] ?? [], state.values) ?? { blocks: [] };
  draw(node, variant.blocks, state);
}

// Fills `parent` with the lesson's sections, and returns the function that draws them.
function sections(parent, lesson, state) {
  const nodes = Object.fromEntries(["verdict", "see", "why", "do"].map((n) => [n, stack(n)]));
  const [screen, rest, check] = [make("div"), make("div"), stack("check")];
  const heading = (name) => make("h2", {}, lesson.headings[name]);
  screen.append(nodes.verdict, nodes.see);
  parent.append(screen, rest);
  for (const name of ["why", "do"]) {
    if (lesson.sections[name].some(({ blocks }) => blocks.length)) rest.append(heading(name), nodes[name]);
  }
  if (lesson.checks[0].length) rest.append(heading("check"), check);
  return () => {
    const isStep = Boolean(stepAt(lesson, state.values));
    screen.className = isStep ? "step" : "try";
    rest.hidden = isStep || isSlide;
    for (const name of rest.hidden ? ["verdict", "see"] : Object.keys(nodes)) {
      drawSection(nodes[name], lesson, name, state);
    }
    if (!rest.hidden) draw(check, inEdition(lesson.checks), state);
  };
}

function stateOf(path, lesson, values) {
  const { chooser, branches } = course.pages[path];
  return {
    values,
    allows(changes) {
      const branch = changes[chooser];
      return branch in (branches ?? {}) || holds(lesson, { ...values, ...changes });
    },
    // For a setting that the learner chose, which this copy may not hold.
    attempt(changes) {
      if (this.allows(changes)) return this.set(changes);
      noResult.textContent = course.words.no_result;
      redraw();
    },
    set(changes) {
      noResult.textContent = "";
      if (chooser in changes) {
        location.hash = `${path}?${chooser}=${changes[chooser]}`;
        return;
      }
      const isNewSlide = ["slide", "reveal"].some((id) => id in changes && changes[id] !== values[id]);
      // The controls may be at values for which only "Try it yourself" was computed.
      if (isNewSlide && !holds(lesson, { ...values, ...changes })) {
        for (const id of lesson.own) values[id] = lesson.opening[id];
      }
      Object.assign(values, changes);
      const query = new URLSearchParams(Object.entries(values).filter(([, value]) => value));
      if (!isSlide) notePlace(lesson, values);
      history.replaceState(history.state, "", `#${path}?${query}`);
      redraw();
      if (isNewSlide) scrollTo(0, 0);
    },
  };
}

function guessing(lesson, state) {
  const question = make("div");
  const onward = (changes) => {
    if (changes.guess) noteGuess(lesson, changes.guess);
    state.set({ ...answering(lesson, state.values, changes), ...state.afterGuess });
  };
  BLOCKS.question(question, lesson.question, onward, lesson.guessKey);
  const skip = make("button", { className: "quiet", name: "reveal" }, course.words.skip);
  skip.onclick = () => onward({});
  const heading = make("h2", {}, lesson.headings.guess);
  return make("div", { className: "guess" }, stack("scene"), heading, stack("prompt"), question, skip);
}

function drawGuess(guess, lesson, state) {
  draw(guess.querySelector(".scene"), lesson.scene, state);
  drawSection(guess.querySelector(".prompt"), lesson, "prompt", state);
}

function header({ path, page, lesson }) {
  const overview = () => link(`${path}?${page.chooser}=${page.overview.option}`, `← ${page.overview.label}`);
  const up = lesson === page.lesson ? link("", `← ${course.words.contents}`) : overview();
  const printer = make("button", { className: "quiet", onclick: () => print() }, course.words.print);
  printer.hidden = isSlide || (isFramed && origin === "null"); // a sandbox may forbid printing
  const href = `data:application/x-ipynb+json;charset=utf-8,${encodeURIComponent(page.notebook.text)}`;
  const notebook = make("a", { href, download: page.notebook.name, hidden: isSlide }, course.words.notebook_link);
  return make("header", {}, make("h1", { tabIndex: -1 }, lesson.title), up, notebook, printer);
}

function neighbours(path) {
  const [before, after] = [-1, 1].map((step) => paths[paths.indexOf(path) + step]);
  const back = before ? link(before, `← ${course.pages[before].previous}`) : make("span");
  return make("nav", {}, back, after ? link(after, `${course.pages[after].next} →`) : "");
}

function showLesson(place) {
  const { path, given, page, branch, lesson } = place;
  const asked = Object.entries(given).filter(([id]) => id in lesson.opening && id !== "slide");
  const isBare = !given.slide && asked.every(([id]) => id === page.chooser);
  const start = isBare && holds(lesson, lastPlace(lesson)) ? lastPlace(lesson) : lesson.opening;
  const wanted = { ...start, ...fromLink(lesson, given), ...Object.fromEntries(asked) };
  const isHeld = holds(lesson, wanted);
  const values = isHeld ? wanted : { ...lesson.opening };
  if (page.chooser) values[page.chooser] = lesson === page.lesson ? page.overview.option : branch;
  if (lesson.guessKey in answers.chosen && !hasGuessed(lesson, values)) {
    values[lesson.question.id] = answers.chosen[lesson.guessKey];
  }
  shownValues = values;

  const state = stateOf(path, lesson, values);
  if (lesson.question && hasGuessed(lesson, values)) {
    values.guess = ownGuess(lesson, values.guess) ?? lesson.opening.guess;
    if (!hasGuessed(lesson, values) && !isSlide) {
      // It is another's link, so the question comes first, and then the place that the link names.
      const shared = [...lesson.own, "slide"].map((id) => [id, values[id]]);
      state.afterGuess = { ...Object.fromEntries(shared), reveal: "1" };
      Object.assign(values, { slide: "", reveal: "0" });
    } else if (!hasGuessed(lesson, values)) values.reveal = "1";
  }
  // Our own addresses name every control, so there an opening value points at nothing.
  const namesAll = asked.length === Object.keys(lesson.opening).length - 1;
  const pointed = asked.filter(([id, value]) => !namesAll || value !== lesson.opening[id]);
  Object.assign(state, { pointedAt: pointed.map(([id]) => id), followsLink: true });
  const guess = lesson.question ? guessing(lesson, state) : make("div");
  const body = make("div");
  const drawBody = sections(body, lesson, state);
  const [bar, drawBar] = stepBar(lesson, state);
  const [top, onward] = [header(place), isAlone ? make("div") : neighbours(path)];
  const again = make("button", { className: "quiet", name: "steps" }, course.stepWords.again);
  again.onclick = () => state.set(lesson.steps[0].changes);
  top.firstChild.after(again);
  main.replaceChildren(top, guess, body, bar, onward);
  if (!isSlide) guess.insertAdjacentHTML("beforebegin", page.note);
  const notice = (text) => guess.before(make("p", { className: "lab-notice" }, text));
  if (!isHeld) notice(course.words.not_held);
  if (!canStore && !isSlide) notice(course.answers.words.not_stored);
  document.title = `${lesson.title} · ${course.title}`;
  // A frame that took the focus as it loads would scroll the page around it.
  if (!isFramed || document.hasFocus()) main.querySelector("h1").focus();
  redraw = () => {
    body.hidden = isAsking(lesson, values);
    guess.hidden = !body.hidden;
    drawBar();
    onward.hidden = !bar.hidden;
    again.hidden = body.hidden || onward.hidden || isSlide || !lesson.steps.length;
    if (!body.hidden) return drawBody();
    state.followsLink = false; // after the guess, the verdict must be in view
    drawGuess(guess, lesson, state);
  };
}

function drawHome() {
  const part = (id) => document.getElementById(id);
  draw(part("splitting"), course.home, {});
  draw(part("cards"), course.cards, {});
  draw(part("report"), inEdition(course.answers.reports), {});
  drawCode();
  part("answers").hidden = !Object.keys({ ...answers.chosen, ...memory.places }).length;
}

function startAgain() {
  clearMemory();
  restoring.querySelector("[role=status]").textContent = "";
  redraw();
}

function route() {
  const place = placeAt(location.hash);
  keepFirstAddress();
  clearPaper();
  noResult.textContent = "";
  for (const figure of main.querySelectorAll(".figure")) figure.chart?.finalize();
  main.replaceChildren();
  home.hidden = Boolean(place.lesson);
  main.hidden = !home.hidden;
  document.title = course.title;
  redraw = drawHome;
  if (home.hidden) showLesson(place);
  redraw();
  scrollTo(0, 0);
}

addEventListener("hashchange", route);
noResult.onclick = () => (noResult.textContent = "");
addEventListener("storage", () => {
  loadMemory();
  redraw();
});
document.getElementById("clear-answers").onclick = startAgain;
addEventListener("resize", () => redraw());
watchAnswers(".options button, .exercise button", ".exercise");
watchCharts();
route();
