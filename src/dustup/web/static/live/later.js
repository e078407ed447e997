// Fetches the scripts that a page has left for later, at the first need of them.
//
// What a person does meanwhile is done again once they have come, however long the wifi is away.
const Later = (() => {
  const RETRY = 1500, SLOW = 600, TIME_LIMIT = 8000;
  const KEY = `draft early ${Date.now()}`;
  const address = document.currentScript.dataset.later, edited = new Set();
  let ready = !address, loading, held;

  async function fetchScript() {
    // A request that hangs is given up here, so that the script itself runs only once.
    const stop = new AbortController();
    setTimeout(() => stop.abort(), TIME_LIMIT);
    const file = await (await fetch(address, { signal: stop.signal })).blob();
    if (!file.type.includes("javascript")) throw file; // such as the wifi's sign-in page
    await new Promise((onload, onerror) => document.head.append(Page.make("script", { src: address, onload, onerror })));
  }

  async function arrive() {
    while (await fetchScript().catch(() => true)) await new Promise((done) => setTimeout(done, RETRY));
    ready = true;
    Saved.set("fetched", true);
    const typed = [...edited].map((box) => [box, box.value]);
    Saved.set(KEY, null);
    Taps.guard(Stream.drawn);
    for (const [box, words] of typed) {
      if (box.matches("textarea") && box.value !== words) { // an earlier draft has come back
        box.value += `\n\n${words}`;
        release();
      }
      for (const name of ["input", "change"]) box.dispatchEvent(new Event(name, { bubbles: true }));
    }
    document.dispatchEvent(new Event("dustup:back"));
    const tap = held;
    release();
    Later.tapped = tap?.at;
    tap?.control.click();
    Later.tapped = null;
  }

  const load = () => ready || (loading = loading ?? arrive());

  function release() {
    held?.control.form.removeAttribute("inert");
    if (held) Banners.pending("");
    held = null;
  }

  if (address) {
    for (const name of ["pointerdown", "focusin"]) {
      addEventListener(name, ({ target }) => { if (target.closest?.("form, .drawer")) load(); });
    }

    // Should the page be lost first, the next one lists these words among the unsent drafts.
    addEventListener("input", ({ target }) => {
      if (ready) return;
      edited.add(target);
      const words = [...edited].filter((box) => box.matches("textarea") && box.value).map((box) => ["", box.value]);
      Saved.set(KEY, { title: document.title, address: location.pathname + location.search, choices: [], words, at: Date.now() });
      load();
    });

    document.addEventListener("click", (event) => {
      if (event.target.closest("#pending button")) return release();
      const control = !ready && event.target.closest("form button");
      if (!control) return;
      event.preventDefault();
      if (held) return;
      const tap = (held = { control, at: Date.now() });
      setTimeout(() => {
        if (held !== tap) return;
        control.form.setAttribute("inert", ""); // or words that are added would be sent unasked
        Banners.pending(control.textContent.trim());
      }, SLOW);
      load();
    });
  }

  return { load };
})();
