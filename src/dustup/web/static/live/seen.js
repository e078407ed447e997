// Tells the server what this page has shown. Drawing a page marks nothing as read.
(() => {
  const DELAY = 300, RETRY = 5000;
  const unsent = new Set(), tokens = new Map();
  let timer = null, form = null;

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
    unsent.add(token);
    timer ??= setTimeout(send, DELAY);
  }

  const observer = new IntersectionObserver((changes) => {
    for (const { target, isIntersecting } of changes) {
      if (isIntersecting && !document.hidden) tokens.get(target)?.forEach(report);
    }
  });

  function watch() {
    // The links carry these tokens only for a browser that has no script.
    for (const link of Page.all("a[href*='seen=']")) {
      const address = new URL(link.href);
      address.searchParams.delete("seen");
      if (address.origin === location.origin) link.setAttribute("href", address.href.slice(address.origin.length));
    }
    observer.disconnect();
    tokens.clear();
    const offer = document.getElementById("shown");
    if (!offer || document.hidden) return;
    form = { ...offer.dataset };
    for (const [token, id] of Object.entries(JSON.parse(form.tokens))) {
      const element = id ? document.getElementById(id) : document.body;
      const inSight = element?.closest("details.bookkeeping") ?? element?.closest("article") ?? element;
      if (!inSight) continue;
      tokens.set(inSight, [...(tokens.get(inSight) ?? []), token]);
      observer.observe(inSight);
    }
  }

  document.addEventListener("dustup:drawn", watch);
  document.addEventListener("visibilitychange", () => (document.hidden ? send() : watch()));
  addEventListener("pagehide", send);
})();
