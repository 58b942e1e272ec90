// The hand-in code on the home page, and the way back from it.
/* global answers, changeMemory, codeOf, codesIn, course, GUESS, memory, redraw */
/* exported drawCode */

const [codeNode, copyButton, restoring] = ["code", "copy-code", "restore"].map((id) => document.getElementById(id));

function firstGuesses() {
  const pairs = memory.guesses.map((each) => each.split(":")).reverse();
  return Object.fromEntries(pairs.map(([lesson, option]) => [lesson + GUESS, option]));
}

function drawCode() {
  codeNode.textContent = codeOf(answers.edition, { ...firstGuesses(), ...answers.chosen }, course.handIn);
  copyButton.textContent = course.handIn.words.copy;
}

function restore({ edition, chosen }) {
  if (!Object.keys(answers.chosen).length) answers.edition = edition;
  for (const [key, option] of Object.entries(chosen)) {
    if (!key.endsWith(GUESS)) answers.chosen[key] ??= option;
    else if (!(key in firstGuesses())) {
      const lesson = key.slice(0, -GUESS.length);
      memory.guesses.push(`${lesson}:${option}`);
      memory.places[lesson] = `guess=${option}&reveal=1`;
    }
  }
}

// The clipboard's newer interface is refused in a frame, and on a site without HTTPS.
copyButton.onclick = () => {
  getSelection().selectAllChildren(codeNode);
  if (document.execCommand("copy")) copyButton.textContent = course.handIn.words.copied;
};

restoring.querySelector("button").onclick = () => {
  const code = codesIn(restoring.querySelector("textarea").value, course.handIn).find((each) => each.chosen);
  if (code) changeMemory(() => restore(code));
  restoring.querySelector("[role=status]").textContent = course.handIn.words[code ? "restored" : "damaged"];
  redraw();
};
