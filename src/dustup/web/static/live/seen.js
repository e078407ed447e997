// Tells the server what this page has shown. Drawing a page marks nothing as read.
(() => {
  const DELAY = 300, RETRY = 5000;
  const unsent = new Set(), reported = new Set(), sighted = new Set();
  let timer = null, form = null, offers = [];

  async function send() {
    timer = null;
    if (!unsent.size) return;
    const sending = [...unsent];
    const body = new URLSearchParams({ _csrf: form.csrf, seen: sending.join(" ") });
    const headers = { Accept: "application/json" };
    const answer = await fetch(form.action, { method: "POST", headers, body, keepalive: true }).catch(() => null);
    if (answer && answer.status < 500 && answer.status !== 429) sending.forEach((token) => unsent.delete(token));
    else timer ??= setTimeout(send, RETRY);
  }

  function report(token) {
    if (reported.has(token)) return;
    reported.add(token);
    unsent.add(token);
    timer ??= setTimeout(send, DELAY);
  }

  const observer = new IntersectionObserver((changes) => {
    if (document.hidden) return;
    const inSight = new Set(changes.filter((change) => change.isIntersecting).map((change) => change.target));
    for (const { token, element } of offers) if (inSight.has(element)) sighted.add(token);
    // A mark covers all that comes before it, so it waits at an entry that was jumped over.
    for (const { token } of offers) {
      if (!sighted.has(token)) break;
      report(token);
    }
  });

  // A post has not been shown when only its author's name has come onto the screen.
  const endOf = (entry) => entry.closest("details.bookkeeping") ?? entry.querySelector(":scope > footer") ?? entry;

  function watch() {
    // The links carry these tokens only for a browser that has no script.
    for (const link of Page.all("a[href*='seen=']")) {
      const address = new URL(link.href);
      address.searchParams.delete("seen");
      if (address.origin === location.origin) link.setAttribute("href", address.href.slice(address.origin.length));
    }
    observer.disconnect();
    offers = [];
    const offer = document.getElementById("shown");
    if (!offer || document.hidden) return;
    form = { ...offer.dataset };
    for (const [token, id] of Object.entries(JSON.parse(form.tokens))) {
      const entry = id && document.getElementById(id);
      if (entry) offers.push({ token, entry, element: endOf(entry) });
      else if (!id) report(token);
    }
    offers.sort((a, b) => (a.entry.compareDocumentPosition(b.entry) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1));
    for (const { element } of offers) observer.observe(element);
  }

  document.addEventListener("dustup:drawn", watch);
  document.addEventListener("visibilitychange", () => (document.hidden ? send() : watch()));
  addEventListener("pagehide", send);
})();
