// Where the browser keeps what memory.py describes. A browser may refuse to keep anything.
/* exported canStore, readStored, writeStored */

const COOKIE_LETTERS = 3500; // a cookie holds 4,096 bytes, with its name
const COOKIE_RULES = "Max-Age=31536000; Path=/; SameSite=None; Secure; Partitioned";

// For a frame on another site that is denied local storage. A text is spread over several cookies.
const partitionedCookies = {
  nameOf: (key, part) => `${encodeURIComponent(key)}-${part}=`,
  getItem(key, part = 0) {
    const name = this.nameOf(key, part);
    const value = document.cookie.split("; ").find((each) => each.startsWith(name))?.slice(name.length);
    if (!value) return "";
    return atob(value) + (value.length === COOKIE_LETTERS ? this.getItem(key, part + 1) : "");
  },
  setItem(key, text) {
    const whole = btoa(text);
    for (let part = 0; part * COOKIE_LETTERS <= whole.length; part++) {
      const value = whole.slice(part * COOKIE_LETTERS, (part + 1) * COOKIE_LETTERS);
      document.cookie = `${this.nameOf(key, part)}${value}; ${COOKIE_RULES}`;
    }
  },
};

function works(open) {
  try {
    open().setItem("splitlab", "works");
    return open().getItem("splitlab") === "works";
  } catch {
    return false;
  }
}

const store = [() => localStorage, () => partitionedCookies].find(works)?.();
const canStore = Boolean(store);

// The key has the course's address in it, so that two courses on one host keep apart.
const readStored = (course) => store?.getItem(`splitlab:${course}`) ?? "";

function writeStored(course, text) {
  store?.setItem(`splitlab:${course}`, text);
}
