// A frame that opens at a lesson shows that lesson alone, and with `present=1` only its slide.
// A frame that opens at the home page shows the whole course.

const isFramed = self !== top;
// Kept in the history, since a reload or Back opens the frame at the address that it had reached.
const firstAddress = history.state?.firstAddress ?? location.hash;
const first = placeAt(firstAddress);
const isAlone = isFramed && Boolean(first.lesson);
const isSlide = isAlone && ["1", "true"].includes(first.given.present);

function keepFirstAddress() {
  if (isFramed) history.replaceState({ firstAddress }, "");
}

// An overview comes with its branches, but a branch comes without its overview.
function isWithinFrame(address) {
  const [here, there] = [location.hash, address].map(placeAt);
  const hasOverview = [first, here].some(({ lesson }) => lesson === there.page?.lesson);
  return there.path === here.path && (hasOverview || there.lesson === here.lesson);
}

// A link to another lesson becomes plain text or goes, and one to another site opens a new tab.
function confineLinks() {
  for (const anchor of main.querySelectorAll("a[href]:not([download], [target])")) {
    const address = anchor.getAttribute("href");
    if (!address.startsWith("#")) anchor.target = "_blank";
    else if (isWithinFrame(address)) continue;
    else if (anchor.closest("header, .lab-cards")) anchor.remove();
    else anchor.replaceWith(...anchor.childNodes);
  }
}

document.body.classList.toggle("alone", isAlone);
document.body.classList.toggle("slide", isSlide);
if (isAlone) new MutationObserver(confineLinks).observe(main, { subtree: true, childList: true });
