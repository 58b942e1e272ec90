// Where a learner is in each lesson, and which guesses are theirs. pages/shell/recall.py does the
// same for the app.
/* global answers, changeMemory, hasAll, memory */
/* exported lastPlace, notePlace, noteGuess, ownGuess */

function lastPlace(lesson) {
  const query = memory.places[lesson.name];
  if (query === undefined && hasAll(lesson.problemKeys)) return { ...lesson.opening, ...lesson.toTry };
  return { ...lesson.opening, ...Object.fromEntries(new URLSearchParams(query)) };
}

function notePlace(lesson, values) {
  const ids = [...lesson.own, "guess", "reveal", "slide"];
  const moved = ids.filter((id) => values[id] !== lesson.opening[id]);
  const query = String(new URLSearchParams(moved.map((id) => [id, values[id]])));
  if (query !== (memory.places[lesson.name] ?? "")) changeMemory(() => (memory.places[lesson.name] = query));
}

function noteGuess(lesson, option) {
  changeMemory(() => (memory.guesses = [...new Set([...memory.guesses, `${lesson.name}:${option}`])]));
}

// The guess in a link if this browser made it, and otherwise this browser's own, if it has one.
function ownGuess(lesson, linked) {
  const pairs = memory.guesses.map((each) => each.split(":"));
  const made = pairs.filter(([name]) => name === lesson.name).map(([, option]) => option);
  return made.includes(linked) ? linked : (answers.chosen[lesson.guessKey] ?? made.at(-1));
}
