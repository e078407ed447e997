// Follows the page's stream, and draws what it sends.
const Stream = (() => {
  const region = document.getElementById("live"), isLive = region.hasAttribute("data-stream");
  const CONNECT_TIME = 8000, SILENCE = 35000, UPDATE_TIME = 2000;
  let source, watchdog, latest = null, updates = 0;

  // A drawing gives its page a new address once the old one would bring back something stale.
  function readdress() {
    const address = region.querySelector("[data-address]")?.dataset.address;
    if (!address || address === location.pathname + location.search) return;
    history.replaceState(null, "", address);
    if (source) connect();
  }

  function drawn() {
    readdress();
    Clocks.show();
    Drafts.restore();
    Commands.mark();
    document.dispatchEvent(new Event("dustup:drawn"));
  }

  async function draw(html) {
    latest = html;
    updates += 1;
    await Taps.lifted();
    if (latest === null) return;
    Taps.guard(() => {
      Banners.offline(false);
      Merge.into(region, latest);
      latest = null;
      drawn();
    });
  }

  function close() {
    source?.close();
    clearTimeout(watchdog);
  }

  function expectWithin(ms) {
    clearTimeout(watchdog);
    watchdog = setTimeout(() => { Banners.offline(true); connect(); }, ms);
  }

  // Browsers allow six connections to a host, so a hidden tab gives its stream up.
  function connect() {
    close();
    if (!isLive || document.hidden) return;
    const address = new URL(location.href);
    address.hash = "";
    for (const pair of new URLSearchParams(region.dataset.stream)) address.searchParams.set(...pair);
    const opened = (source = new EventSource(address));
    expectWithin(CONNECT_TIME);
    opened.addEventListener("now", (event) => { Clocks.set(Number(event.data)); expectWithin(SILENCE); });
    opened.onmessage = (event) => draw(JSON.parse(event.data));
    opened.onerror = async () => {
      const turnedAway = opened.readyState === EventSource.CLOSED;
      opened.close();
      Banners.offline(true);
      expectWithin(500 + Math.random() * 1000);
      if (!turnedAway) return;
      const answer = await fetch(location.href, { method: "HEAD" }).catch(() => null);
      if (answer?.status === 401) location.reload();
    };
  }

  // The server has answered a command. If no update follows, the stream may have died unnoticed.
  function answered(updatesBefore) {
    if (isLive && source?.readyState !== EventSource.OPEN) return connect();
    Banners.offline(false);
    setTimeout(() => { if (updates === updatesBefore) connect(); }, UPDATE_TIME);
  }

  return { isLive, drawn, connect, close, answered, updates: () => updates };
})();
