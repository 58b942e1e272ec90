// Adds up the codes in the teacher's text. Nothing here makes HTML from a string.
/* global codesIn */

const { questions, form, words } = JSON.parse(document.getElementById("data").textContent);
const [box, picker, summary, results] = ["textarea", "input", "[role=status]", "#results"].map((each) =>
  document.querySelector(each),
);
const LONGEST_LINE = 120;

const say = (key, values) => words[key].replace(/\{(\w+)\}/g, (_, name) => values[name]);
const percent = (part, whole) => `${Math.round((100 * part) / whole)}%`;

function make(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

function share(part, whole, look = "") {
  const bar = make("div", { className: `bar ${look}`, style: `width: ${percent(part, whole)}` });
  return make("td", {}, say("share", { share: percent(part, whole), part, whole }), bar);
}

function counted(question, students) {
  const count = ({ id }) => students.filter((chosen) => chosen[question.key] === id).length;
  const options = question.options.map((option) => ({ ...option, count: count(option) }));
  const sum = (some) => some.reduce((total, each) => total + each.count, 0);
  return { ...question, options, total: sum(options), wrong: sum(options.filter((each) => !each.isRight)) };
}

function card({ key, lesson, text, options, link, total, wrong }) {
  const mistakes = options.filter((each) => !each.isRight && each.count);
  const most = Math.max(...mistakes.map((each) => each.count));
  const commonest = mistakes.filter((each) => each.count === most);
  const rows = options.map((option) => {
    const className = option.isRight ? "right" : commonest.includes(option) ? "commonest" : "";
    const label = make("td", {}, (option.isRight ? "✓ " : "") + option.label);
    return make("tr", { className }, label, share(option.count, total));
  });
  return make(
    "article",
    { id: key },
    make("h3", {}, say("card", { lesson, wrong, total })),
    make("p", {}, text),
    make("table", {}, ...rows),
    ...commonest.map((each) => make("p", {}, make("b", {}, say("commonest", each)), each.reply)),
    make("a", { href: link, target: "_blank" }, words.cure),
  );
}

// Only the students who did both count, or those who gave up early would flatter the lesson.
function beforeAndAfter(students) {
  const rows = questions.filter((each) => each.isGuess).flatMap((guess) => {
    const checks = questions.filter((each) => !each.isGuess && each.lesson === guess.lesson);
    const both = students.filter((chosen) => guess.key in chosen && checks.some(({ key }) => key in chosen));
    if (!both.length) return [];
    const rightOf = (some, look) => {
      const counts = some.map((each) => counted(each, both));
      const [total, wrong] = ["total", "wrong"].map((name) => counts.reduce((sum, each) => sum + each[name], 0));
      return share(total - wrong, total, look);
    };
    return make("tr", {}, make("td", {}, guess.lesson), rightOf([guess]), rightOf(checks, "after"));
  });
  const header = make("tr", {}, ...["lesson", "before", "after"].map((key) => make("th", {}, words[key])));
  return rows.length ? [make("table", { id: "learning" }, header, ...rows)] : [];
}

function csvOf(ranked) {
  const header = ["lesson", "id", "question", "option", "right", "count", "total"].map((key) => words[`csv.${key}`]);
  const rows = ranked.flatMap(({ lesson, key, text, options, total }) =>
    options.map(({ label, isRight, count }) => [lesson, key, text, label, Number(isRight), count, total]),
  );
  // A spreadsheet would take a cell that begins with one of these signs for a formula.
  const quoted = (cell) => `"${String(cell).replace(/^[=+\-@]/, "'$&").replaceAll('"', '""')}"`;
  const text = [header, ...rows].map((row) => row.map(quoted).join(",")).join("\r\n");
  return `data:text/csv;charset=utf-8,${encodeURIComponent(`\ufeff${text}`)}`; // the mark that Excel needs
}

// The whole line, since it may have the student's name.
function damaged(text, codes) {
  let [line, from] = [1, 0];
  const items = codes.map(({ place }) => {
    [line, from] = [line + text.slice(from, place).split("\n").length - 1, place];
    const start = Math.max(text.lastIndexOf("\n", place) + 1, place - LONGEST_LINE);
    const shown = text.slice(start, place + LONGEST_LINE).split("\n")[0];
    return make("li", {}, say("line", { line }), shown);
  });
  return items.length ? [make("ul", { id: "damaged" }, ...items)] : [];
}

function draw() {
  const codes = codesIn(box.value, form);
  const students = codes.flatMap((each) => each.chosen ?? []);
  const unread = codes.filter((each) => !each.chosen);
  const ranked = questions.map((each) => counted(each, students)).filter((each) => each.total);
  ranked.sort((a, b) => b.wrong - a.wrong || a.total - b.total);
  const section = (name, nodes) =>
    nodes.length ? [make("h2", {}, words[`${name}.heading`]), make("p", {}, words[`${name}.note`]), ...nodes] : [];
  const said = codes.length ? say("read", { read: students.length, unread: unread.length }) : words.none;
  const repeats = students.length - new Set(codes.flatMap((each) => each.number ?? [])).size;
  summary.replaceChildren(box.value.trim() && make("p", {}, said, repeats ? say("repeats", { repeats }) : ""));
  results.replaceChildren(
    ranked.length ? make("a", { href: csvOf(ranked), download: "splitlab-class.csv" }, words.download) : "",
    ...section("damaged", damaged(box.value, unread)),
    ...section("learning", beforeAndAfter(students)),
    ...section("checks", ranked.filter((each) => !each.isGuess).map(card)),
    ...section("guesses", ranked.filter((each) => each.isGuess).map(card)),
  );
}

// A file in UTF-16 has a zero byte beside each letter of a code.
async function take(files) {
  const texts = await Promise.all([...files].map((file) => file.text()));
  box.value = texts.join("\n").replaceAll("\0", "");
  draw();
}

box.oninput = draw;
picker.onchange = () => take(picker.files).then(() => (picker.value = ""));
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  take(event.dataTransfer.files);
});
draw();
