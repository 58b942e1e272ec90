const NO_NEWS = 204;
const RETRY_MILLISECONDS = 5000;

// Runs again with a new address after each redraw that brought news.
export default function ({ data: address, parentElement, setTriggerValue }) {
  parentElement.watch?.abort();
  const { signal } = (parentElement.watch = new AbortController());
  const url = new URL(address, window.splitlabTab?.folder ?? location);

  (async () => {
    while (!signal.aborted) {
      const answer = await fetch(url, { signal, cache: "no-store" }).catch(() => null);
      if (answer?.status === NO_NEWS) continue;
      if (answer?.ok) setTriggerValue("news", true);
      // The network is down, or the redraw is on its way and will end this loop.
      await new Promise((resume) => setTimeout(resume, RETRY_MILLISECONDS));
    }
  })();

  return () => parentElement.watch.abort();
}
