// Lays out a copy for printing, since a chart that was drawn for the screen would not fit the page.
// A lesson prints as the learner has it. The home page prints every lesson, with the answers.

const onPaper = (values, more) => ({ values, onPaper: true, allows: () => true, ...more });

function beginArticle(lesson, page) {
  const article = make("article", {}, make("h1", {}, lesson.title));
  if (!isSlide) article.insertAdjacentHTML("beforeend", page.note);
  return paper.appendChild(article);
}

function addQuestion(article, lesson, state) {
  const guess = article.appendChild(guessing(lesson, state));
  drawGuess(guess, lesson, state);
  return guess;
}

function printOpenLesson({ page, lesson }) {
  const labels = main.querySelectorAll(".folded > details[open]");
  const unfolded = [...labels].map((each) => each.parentNode.block);
  const state = onPaper(shownValues, { isUnfolded: (block) => unfolded.includes(block) });
  const article = beginArticle(lesson, page);
  if (isAsking(lesson, state.values)) return addQuestion(article, lesson, state);
  if (lesson.question && !isSlide) addQuestion(article, lesson, state).querySelector(".options").remove();
  addLesson(article, lesson, state);
}

// The steps in order, and then "Try it yourself" with all that follows it.
function addLesson(article, lesson, state) {
  if (isSlide) return sections(article, lesson, state)();
  let values = { ...lesson.opening };
  for (const step of lesson.steps) {
    values = { ...values, ...step.changes };
    const node = article.appendChild(stack("step"));
    drawSection(node, lesson, "see", { ...state, values });
    node.prepend(make("h2", {}, step.place));
  }
  if (lesson.steps.length) article.append(make("h2", {}, lesson.headings.see));
  const trying = { ...(state.withAnswers ? values : state.values), ...lesson.toTry };
  sections(article, lesson, { ...state, values: trying })();
}

function rightAnswer(lesson) {
  const { id, options } = lesson.question;
  const verdict = (value) => variantAt(lesson.sections.verdict, { ...lesson.opening, [id]: value });
  const right = options.find(([value]) => verdict(value)?.blocks.some((at) => pool[at].style === "right"));
  const innerHTML = right && `${course.words.answer} <b>${right[1]}</b>`;
  return right ? make("p", { className: "lab-right", innerHTML }) : "";
}

function printCourse() {
  for (const page of Object.values(course.pages)) {
    for (const lesson of [page.lesson, ...Object.values(page.branches ?? {})]) {
      const state = onPaper(lesson.opening, { withAnswers: true, isUnfolded: () => true });
      const article = beginArticle(lesson, lesson === page.lesson ? page : { note: "" });
      if (lesson.question) {
        addQuestion(article, lesson, state).querySelector(".options").replaceWith(rightAnswer(lesson));
      }
      addLesson(article, lesson, state);
    }
  }
}

function clearPaper() {
  for (const figure of paper.querySelectorAll(".figure")) figure.chart?.finalize();
  paper.replaceChildren();
}

addEventListener("beforeprint", () => {
  const place = placeAt(location.hash);
  clearPaper();
  if (place.lesson) printOpenLesson(place);
  else printCourse();
});
