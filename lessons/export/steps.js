// A lesson's steps: where each one leads, and the bar that walks them.
/* global course, make */
/* exported stepAt, fromLink, answering, stepBar */

const stepAt = (lesson, values) => lesson.steps[values.slide - 1];

// The values that a link implies. Those that it names go on top of them.
const fromLink = (lesson, given) => ({
  ...stepAt(lesson, given)?.changes,
  ...(["takeaway", "end"].includes(given.slide) && lesson.toTry),
});

// If a link has set a control, a guess leads to "Try it yourself", where its value can be seen.
function answering(lesson, values, changes) {
  const isAsOpened = lesson.own.every((id) => (changes[id] ?? values[id]) === lesson.opening[id]);
  return { ...changes, ...((isAsOpened && lesson.steps[0]?.changes) || lesson.toTry) };
}

// Returns the bar, and the function that brings it up to date.
function stepBar(lesson, state) {
  const button = (name, className, by) =>
    make("button", { name, className, onclick: () => state.set(changesAt(by)) });
  const changesAt = (by) => lesson.steps[state.values.slide - 1 + by]?.changes ?? lesson.toTry;
  const back = button("back", "", -1);
  const skip = button("try", "quiet", Infinity);
  const next = button("next", "start", 1);
  const place = make("span");
  const bar = make("div", { className: "step-bar" }, back, place, skip, next);
  [back.textContent, skip.textContent] = [course.stepWords.back, lesson.headings.see];

  function refresh() {
    const step = stepAt(lesson, state.values);
    bar.hidden = !step;
    skip.hidden = step === lesson.steps.at(-1);
    back.disabled = step === lesson.steps[0];
    place.textContent = step?.place;
    next.textContent = skip.hidden ? `${lesson.headings.see} →` : course.stepWords.next;
  }
  return [bar, refresh];
}
