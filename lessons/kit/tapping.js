// What follows a tap on an answer, in the app and in the export.
/* exported watchAnswers */

const DOUBLE_TAP = { milliseconds: 700, pixels: 30 };
const REPLY = ".lab-right, .lab-wrong";
const REPLY_SETTLES_MILLISECONDS = 400;

// `option` selects the buttons that answer, and `exercise` what holds them and their reply.
function watchAnswers(option, exercise) {
  let last = { timeStamp: -Infinity };
  let stopFollowing = () => {};

  function onClick(event) {
    if (!event.isTrusted) return;
    const button = event.target.closest(option);
    if (button && isSecondTap(event, last) && !button.contains(last.target)) {
      // This answer has only just appeared under the finger, and a first answer stands for good.
      event.preventDefault();
      event.stopImmediatePropagation();
      return;
    }
    last = event;
    stopFollowing();
    const holder = button?.closest(exercise);
    if (holder) stopFollowing = followReply(holder);
  }

  addEventListener("click", onClick, { capture: true });
  for (const type of ["wheel", "touchmove"]) {
    addEventListener(type, () => stopFollowing(), { capture: true, passive: true });
  }
}

function isSecondTap(now, before) {
  const isByPointer = now.detail > 0;
  const apart = Math.hypot(now.clientX - before.clientX, now.clientY - before.clientY);
  const isSoon = now.timeStamp - before.timeStamp < DOUBLE_TAP.milliseconds;
  return isByPointer && isSoon && apart < DOUBLE_TAP.pixels;
}

// Keeps the reply in view while it is drawn. Returns the function that ends this.
function followReply(holder) {
  let timer;
  const changes = new MutationObserver(() => {
    const reply = holder.querySelector(REPLY);
    reply?.scrollIntoView({ block: "nearest" });
    clearTimeout(timer);
    if (reply) timer = setTimeout(() => changes.disconnect(), REPLY_SETTLES_MILLISECONDS);
  });
  changes.observe(holder, { subtree: true, childList: true, characterData: true });
  return () => changes.disconnect();
}
