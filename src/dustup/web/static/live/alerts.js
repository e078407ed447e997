// Says in the tab's title that it is one's turn or that there is news.
const Alerts = (() => {
  const region = document.getElementById("alerts"), title = document.title;
  const CHECK_EVERY = 10000;
  let count = 0;

  function retitle() {
    const turn = document.getElementById("turn")?.dataset.label, news = document.getElementById("news") && "News";
    const wanted = (count ? `(${count}) ` : "") + [turn, news, title].filter(Boolean).join(" · ");
    if (document.title !== wanted) document.title = wanted;
  }

  // The seat's tabs share what they have rung for, so each thing rings once.
  function notice() {
    retitle();
    if (!region?.dataset.check) return;
    const present = [document.getElementById("turn")?.dataset.key, document.getElementById("news")?.dataset.latest].filter(Boolean);
    const before = Saved.get("rung") ?? [];
    if (present.some((key) => !before.includes(key))) document.dispatchEvent(new Event("dustup:ring"));
    Saved.set("rung", present.length ? present : null);
  }

  // A page for reading has no stream, and a hidden tab gives its stream up.
  async function check() {
    if (Stream.isLive && !document.hidden) return;
    const back = new URLSearchParams({ back: location.pathname + location.search });
    const answer = await fetch(`${region.dataset.check}?${back}`, { redirect: "error" }).catch(() => null);
    const html = answer?.ok ? await answer.text().catch(() => null) : null;
    await Later.load();
    await Taps.lifted();
    if (html === null || (Stream.isLive && !document.hidden)) return;
    Stream.forget();
    Taps.guard(() => Merge.into(region, html));
    notice();
  }

  document.addEventListener("dustup:drawn", notice);
  if (region?.dataset.check) {
    setInterval(check, CHECK_EVERY);
    document.addEventListener("visibilitychange", () => { if (!document.hidden) check(); });
  }

  return { count(urgent) { count = urgent; retitle(); } };
})();
