// Follows the page through being opened, hidden, left and returned to.
(() => {
  function comeBack() {
    Stream.connect();
    if (!document.hidden) Commands.resume();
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

  Stream.drawn();
  Taps.settleAll();
})();
