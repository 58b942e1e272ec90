// The browser's end of recall.py. The browser holds the learner's work, and tells each new session.
/* global canStore, readStored, writeStored */
/* exported appFolder, keepMemory */

// Streamlit loads its scripts from the app's own folder, whatever a proxy has put in front of it.
const appFolder = new URL("../..", document.querySelector('script[src*="static/js/"]').src);

// What another tab has stored goes to the server first, and comes back merged with ours.
function keepMemory(tab) {
  if (tab.waiting.some(([number]) => number === tab.toldAt)) return;
  const { text, isHeard } = tab.data.memory;
  const stored = readStored(appFolder.pathname) || fromCookies();
  // The page stays hidden until the server has drawn it for this learner.
  if (isHeard || !(stored || /guess=(?!none)/.test(location.search))) {
    document.documentElement.dataset.recalled = "";
  }
  if (isHeard && [text, tab.known].includes(stored)) {
    writeStored(appFolder.pathname, text);
    tab.known = canStore ? text : stored;
  } else {
    tab.known = stored;
    tab.press(JSON.stringify({ stored, canStore, name: ownName(), folder: appFolder.pathname }));
    tab.toldAt = tab.count;
  }
}

// The releases up to 8ee5c40 kept the answers and the ticks in two cookies.
function fromCookies() {
  const [answers, done] = ["splitlab-answers", "splitlab-done"].map(
    (name) => document.cookie.match(`(?:^|; )${name}=([^;]*)`)?.[1],
  );
  return answers || done ? JSON.stringify({ answers, done: done?.split(".") }) : "";
}

function ownName() {
  const digits = crypto.getRandomValues(new Uint8Array(11));
  const fresh = Array.from(digits, (each) => each.toString(16).padStart(2, "0")).join("");
  if (!readStored("name")) writeStored("name", fresh);
  return readStored("name");
}
