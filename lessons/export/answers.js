// A learner's work, in the form that lessons/kit/memory.py describes, and the report on it.

const STORED = /^1\.(\d{1,6})((?:\.[\w/-]+:[\w-]+)*)$/;
// A file that is moved to another folder keeps its answers.
const courseId = location.protocol === "file:" ? course.title : location.pathname.replace(/index\.html$/, "");
const trying = new Map(); // the option last chosen, by problem's key
let answers = { edition: Math.floor(Math.random() * course.answers.reports.length), chosen: {} };
let memory = { version: 1, restarts: 0, guesses: [], places: {} };

// If the browser stores nothing, the work lasts until the page is closed.
function loadMemory() {
  try {
    // The release 8ee5c40 kept the answers alone, under a name that all courses shared.
    const stored = JSON.parse(readStored(courseId) || "null") ?? { answers: localStorage["splitlab-answers"] };
    const [, edition, pairs] = stored.answers.match(STORED);
    const chosen = pairs.split(".").slice(1).map((pair) => pair.split(":"));
    if (Number(edition) !== answers.edition) trying.clear();
    answers = { edition: Number(edition), chosen: Object.fromEntries(chosen) };
    memory = { ...memory, ...stored };
  } catch {}
}

function changeMemory(change) {
  loadMemory(); // in case another tab has added to it
  change();
  const pairs = Object.entries(answers.chosen).map((pair) => pair.join(":"));
  writeStored(courseId, JSON.stringify({ ...memory, answers: [1, answers.edition, ...pairs].join(".") }));
}

function answer(key, option) {
  changeMemory(() => (answers.chosen[key] ??= option));
  trying.set(key, option);
}

function clearMemory() {
  changeMemory(() => {
    answers = { edition: answers.edition + 1, chosen: {} };
    memory = { ...memory, restarts: memory.restarts + 1, guesses: [], places: {} };
  });
  trying.clear();
}

const inEdition = (editions) => editions[answers.edition % editions.length];
const isAnswered = (key) => key.split("|").some((each) => each in answers.chosen);
const hasAll = (keys) => keys.length > 0 && keys.every(isAnswered);
const fill = (text, values) => text.replace(/\{(\w+)\}/g, (_, name) => values[name]);

// A replaced problem counts if it was answered, and then its successor need not be.
function counted(place) {
  const problem = pool[place];
  const former = pool[problem.replaces];
  if (!former || !isAnswered(former.key)) return [problem];
  return isAnswered(problem.key) ? [former, problem] : [former];
}

function resultOf({ key, options, right }) {
  if (!(answers.chosen[key] in options)) return "open";
  return right.includes(answers.chosen[key]) ? "right" : "wrong";
}

function reportOn(topics) {
  const { tally, about, between, words } = course.answers;
  const results = topics.flatMap(({ problems }) => problems.map(resultOf));
  const count = (result) => results.filter((each) => each === result).length;
  const counts = { total: results.length, answered: results.length - count("open"), right: count("right") };
  if (!counts.answered) return [];

  const missed = topics.flatMap(({ title, link, problems }) => {
    const abouts = problems.filter((each) => resultOf(each) === "wrong").map((each) => each.about);
    const anchor = make("a", { href: `#${link}` }, title);
    return abouts.length ? make("li", {}, anchor, fill(about, { about: abouts.join(between) })) : [];
  });
  const heading = make("p", {}, make("b", {}, words.revisit));
  const revisit = make("div", { className: "lab-card lab-revisit" }, heading, make("ul", {}, ...missed));
  return [
    make("div", { className: "lab-sentence" }, make("p", { innerHTML: fill(tally, counts) })),
    missed.length ? revisit : "",
    make("a", { href: csvOf(topics), download: "splitlab-answers.csv" }, words.download),
  ];
}

function csvOf(topics) {
  const { columns, results } = course.answers;
  const rows = topics.flatMap(({ title, problems }) =>
    problems.map((each) => {
      const chosen = each.options[answers.chosen[each.key]] ?? "";
      return [title, each.key, each.text, chosen, results[resultOf(each)]];
    }),
  );
  const quoted = (cell) => `"${cell.replaceAll('"', '""')}"`;
  const text = [columns, ...rows].map((row) => row.map(quoted).join(",")).join("\r\n");
  return `data:text/csv;charset=utf-8,${encodeURIComponent(`\ufeff${text}`)}`; // the mark that Excel needs
}

changeMemory(() => {}); // so that a reload keeps the edition, even before the first answer
