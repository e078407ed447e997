// Countdowns, and times of day in the reader's own zone.
const Clocks = (() => {
  // Time comes from the server's clock, since a phone's can be wrong.
  let skew = Number(document.body.dataset.now) - Date.now();
  let format; // slow to make, and many pages have no times
  const local = () => (format = format ?? new Intl.DateTimeFormat([], { month: "short", day: "numeric", hour: "2-digit", minute: "2-digit" }));

  function span(ms) {
    const seconds = Math.max(0, Math.ceil(ms / 1000));
    const hours = Math.floor(seconds / 3600), minutes = Math.floor(seconds / 60) % 60;
    if (hours >= 48) return `${Math.floor(hours / 24)} d ${hours % 24} h`;
    return hours ? `${hours} h ${minutes} min` : `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
  }

  function tick() {
    const now = Date.now() + skew;
    for (const clock of Page.all("[data-until]")) clock.textContent = span(clock.dataset.until - now);
    for (const clock of Page.all("[data-since]")) clock.textContent = span(now - clock.dataset.since);
    document.dispatchEvent(new CustomEvent("dustup:tick", { detail: now }));
  }

  function show() {
    for (const time of Page.all("time[datetime]")) {
      if (time.shown === time.dateTime + time.textContent) continue;
      time.textContent = local().format(new Date(time.dateTime));
      time.shown = time.dateTime + time.textContent;
    }
    for (const link of Page.all("a[data-zone]")) {
      const address = new URL(link.href);
      address.searchParams.set("zone", local().resolvedOptions().timeZone);
      link.href = address;
    }
    tick();
  }

  setInterval(tick, 500);
  return { show, set(now) { skew = now - Date.now(); } };
})();
