// The hand-in code that hand_in.py describes. `form` has its `questions` and `editions`.
/* exported codeOf, codesIn, GUESS */

const GUESS = "/guess";
const PRIME = 65521n;
// A form may put spaces, quotes or line breaks anywhere. A code may have lost either end.
const CODE = /S[\W_]*L[\W_]*(\d)((?:[\W_]*[\dA-F]){0,400})([\W_]*Z)?|[\dA-F]{10,70}Z/gi;

function codeOf(edition, chosen, form) {
  let number = 0n;
  for (const [key, ...options] of [...form.questions].reverse()) {
    number = number * BigInt(options.length + 1) + BigInt(options.indexOf(chosen[key]) + 1);
  }
  number = number * BigInt(form.editions) + BigInt(edition % form.editions);
  return `SL1${number.toString(16)}${(number % PRIME).toString(16).padStart(4, "0")}Z`.toUpperCase();
}

// Each code in a text, with the `place` where it starts. One that is damaged has no `chosen`.
function codesIn(text, form) {
  return [...text.matchAll(CODE)].flatMap(({ 0: whole, 1: version, 2: spread = "", 3: end, index: place }) => {
    const digits = spread.replace(/[\W_]/g, "");
    const number = digits.length > 4 ? BigInt(`0x${digits.slice(0, -4)}`) : null;
    const isWhole = version === "1" && end && number !== null && number % PRIME === BigInt(`0x${digits.slice(-4)}`);
    if (isWhole) return { place, number, ...workOf(number, form) };
    return !version || /^SL\d/.test(whole) || digits.length > 8 ? { place } : [];
  });
}

function workOf(number, form) {
  const next = (radix) => {
    const digit = Number(number % BigInt(radix));
    number /= BigInt(radix);
    return digit;
  };
  const [edition, chosen] = [next(form.editions), {}];
  for (const [key, ...options] of form.questions) {
    const digit = next(options.length + 1);
    if (digit) chosen[key] = options[digit - 1];
  }
  return { edition, chosen };
}
