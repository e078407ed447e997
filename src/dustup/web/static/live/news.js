// Folds the news into a corner once its reader has gone on with the page, until there is more.
const News = (() => {
  const READING_TIME = 2000; // a tap that comes sooner was aimed before the news was seen
  const FOLDED = "news folded";
  const panel = () => document.getElementById("news");
  let latest = null, since = 0;

  // Call this inside `Taps.guard`, after each drawing.
  function show() {
    const news = panel();
    if (news?.dataset.latest === latest) return;
    [latest, since] = [news?.dataset.latest, Date.now()];
    if (news) news.open = Saved.get(FOLDED) !== latest;
  }

  // The tap has done its work by now. Folding only uncovers, so nothing moves on the page itself.
  document.addEventListener("click", ({ target }) => {
    const news = panel();
    if (!news) return;
    if (target.closest("#news > summary")) {
      since = Date.now();
      Saved.set(FOLDED, news.open ? latest : null);
    } else if (news.open && (news.contains(target) ? target.closest("a") : Date.now() - since > READING_TIME)) {
      Saved.set(FOLDED, latest);
      Taps.guard(() => { news.open = false; });
    }
  });
  document.addEventListener("dustup:drawn", show);

  return { show };
})();
