// The browser's end of tab.py. Streamlit calls it after every run that has something new to say.

const RESEND_MILLISECONDS = 1000;
const KEYS = /^((Shift\+)?Arrow\w+|PageUp|PageDown|Escape|Space|\w)$/;
const PAGE_LINKS = "a[data-testid$=NavLink], a[data-testid=stTopNavDropdownLink]";

export default function ({ data, setTriggerValue }) {
  // It belongs to the window, because the presses must keep their numbers from page to page.
  const tab = (window.splitlabTab ??= listen());
  const before = tab.data;
  Object.assign(tab, { data, setTriggerValue });
  tab.waiting = tab.waiting.filter(([number]) => number > data.answered);

  document.documentElement.lang = data.lang; // a screen reader picks its voice by this
  setTimeout(() => keepMemory(tab)); // once Streamlit has drawn what takes the presses
  if (before.query && placeOf(data) !== placeOf(before)) mainArea().scrollTo(0, 0);
  if (data.scrollTo && !tab.isUsed) scrollToFold(tab);
  // A rewrite can land after the step of history that followed it, and must not hide that step.
  if (data.rewrites !== before.rewrites || location.href === tab.spelled) spellOutAddress(tab);
  if (data.goTo && (data.goTo !== before.goTo || data.answered !== before.answered)) {
    setTimeout(() => turnPage(data.goTo)); // outside Streamlit's own drawing
  }
  if (before.goTo && !data.goTo) tab.send();
}

const mainArea = () => document.querySelector("[data-testid=stMain]");

// A new slide begins at its top, wherever the button that led to it was.
const placeOf = ({ query }) => [query.slide, query.guess, query.reveal].join();

// The page above the fold grows as its charts arrive, so we follow it until the visitor takes over.
function scrollToFold(tab) {
  const follow = () => {
    if (tab.isUsed) return tab.growth.disconnect();
    document.querySelector(`.st-key-${tab.data.scrollTo}`)?.scrollIntoView();
  };
  tab.growth ??= new ResizeObserver(follow);
  tab.growth.observe(document.querySelector("[data-testid=stMainBlockContainer]"));
}

function turnPage(address) {
  history.pushState({}, "", withEmbedOptions(new URL(address, appFolder)));
  dispatchEvent(new PopStateEvent("popstate")); // which Streamlit follows as it does Forward
}

function listen() {
  const tab = { data: {}, waiting: [], count: 0, folder: appFolder, send, press };
  const isConnected = () => document.querySelector("[data-test-connection-state=CONNECTED]");
  const isAnswering = () => isConnected() && document.querySelector(".st-key-tab");

  function send() {
    if (!tab.waiting.length) return;
    if (isAnswering()) tab.setTriggerValue("presses", tab.waiting);
    sendLater();
  }

  function sendLater() {
    clearTimeout(tab.resend);
    tab.resend = setTimeout(send, RESEND_MILLISECONDS);
  }

  function press(key) {
    tab.waiting.push([++tab.count, key]);
    // During a page turn, a request could still name the old page, and lead back to it.
    if (tab.data.goTo) sendLater();
    else send();
  }

  function onKey(event) {
    if (!event.isTrusted) return; // such as the Escape that closes a menu, below
    const key = nameOf(event);
    if (key === "Escape" && document.querySelector("[data-testid=stPopoverBody]")) return;
    if (!tab.data.keys.length && !document.querySelector(".key-bar, .st-key-room-keys")) return;
    if (!KEYS.test(key) || isForTheField(event) || !isAnswering()) return;
    // A key that means nothing now is sent too, since the presses before it may change that.
    if (tab.data.keys.includes(key) && key !== "Escape") swallow(event);
    if (!(event.repeat && tab.waiting.length)) press(key);
  }

  function onClick(event) {
    if (!isAnswering()) return;
    const button = event.target.closest("[data-key]");
    if (button) press(button.dataset.key);

    // A link waits its turn, so that the page it leaves gets its last change into the history.
    const card = event.target.closest(".lab-cards a, .lab-revisit a");
    const link = card ?? event.target.closest(PAGE_LINKS);
    const isPlain = !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
    if (link && isPlain) {
      swallow(event);
      press(link.pathname + (card?.search ?? ""));
      if (card) mainArea().scrollTo(0, 0);
      // Streamlit has not seen the click, so these close the menu that the link is in.
      link.closest("[data-testid=stSidebar]")?.querySelector("[aria-controls=stSidebar]").click();
      link.dispatchEvent(new KeyboardEvent("keydown", { key: "Escape", bubbles: true }));
    }
  }

  watchAnswers('[class*="st-key-answer-"] button, .st-key-options button', '[class*="st-key-exercise-"]');
  addEventListener("keydown", onKey, { capture: true });
  addEventListener("click", onClick, { capture: true });
  addEventListener("focus", () => keepMemory(tab));
  addEventListener("popstate", () => (tab.spelled = null));
  for (const type of ["pointerdown", "keydown", "wheel", "popstate"]) {
    addEventListener(type, () => (tab.isUsed = true), { capture: true, once: true, passive: true });
  }
  noteHowZoomIsMeasured();
  watchCharts();
  followHeldSliders();
  document.documentElement.dataset.listening = "";
  return tab;
}

// Some browsers measure a zoomed element as it is on the screen, and WebKit as it is laid out.
function noteHowZoomIsMeasured() {
  const probe = document.body.appendChild(document.createElement("div"));
  probe.style.cssText = "position: fixed; width: 10px; zoom: 2";
  document.documentElement.toggleAttribute("data-measures-zoom", probe.getBoundingClientRect().width > 15);
  probe.remove();
}

function swallow(event) {
  event.preventDefault();
  event.stopPropagation();
}

function nameOf({ key = "", shiftKey, ctrlKey, metaKey, altKey }) {
  if (ctrlKey || metaKey || altKey) return "";
  if (key === " ") return "Space";
  if (key.length === 1) return key.toUpperCase();
  return shiftKey ? `Shift+${key}` : key;
}

// Whether the key is typed into a field, or works a slider or a chart's mark that has the focus.
function isForTheField({ target, key }) {
  if (key.startsWith("Page") && document.querySelector(".key-bar")) return false; // a clicker
  if (target.matches("svg [role=button]")) return key.startsWith("Arrow") || key === " ";
  if (target.matches("input[type=range], [role=slider]")) return key.startsWith("Arrow");
  return target.matches("textarea, input:not([type=checkbox], [type=radio])");
}

function spellOutAddress(tab) {
  const { path, query } = tab.data;
  const trimmed = (each) => each.replace(/\/$/, "");
  if (trimmed(location.pathname) !== trimmed(appFolder.pathname + path)) return; // the visitor has moved on
  history.replaceState({}, "", withEmbedOptions(`?${new URLSearchParams(query)}`));
  tab.spelled = location.href;
}

// Streamlit's own parameters for a page inside a frame.
function withEmbedOptions(address) {
  const url = new URL(address, location);
  for (const [name, value] of new URLSearchParams(location.search)) {
    if (name === "embed" || name === "embed_options") url.searchParams.append(name, value);
  }
  return url;
}
