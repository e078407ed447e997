// Follows the page through being opened, hidden, left and returned to.
(() => {
  function comeBack() {
    Stream.connect();
    if (!document.hidden) document.dispatchEvent(new Event("dustup:back"));
  }

  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted || !(Stream.isLive || document.querySelector("form[data-command]"))) return comeBack();
    // Back has brought the page out of the browser's cache as it was left, with buttons that may be stale.
    document.body.classList.add("stale");
    location.reload();
  });
  addEventListener("pagehide", Stream.close);
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) Taps.settleAll();
    comeBack();
  });
  addEventListener("online", () => {
    if (!Stream.isLive) Banners.offline(false);
    comeBack();
  });
  addEventListener("offline", () => Banners.offline(true));

  // This waits for whatever is joined to the end of the script.
  queueMicrotask(() => {
    Stream.drawn();
    Taps.settleAll();
    // After a first visit the rest is in the browser's cache, and a draft or a command may need it.
    if (Saved.keys().some((key) => key !== "rung") || document.body.dataset.oldSeats !== "{}") Later.load();
  });
})();
