// Follows the page's stream, and draws what it sends.
const Stream = (() => {
  const region = document.getElementById("live"), isLive = region.hasAttribute("data-stream");
  const CONNECT_TIME = 8000, SILENCE = 35000, UPDATE_TIME = 2000, LEAVING_TIME = 450;
  const waiting = [];
  let source, watchdog, updates = 0, fingerprint = region.dataset.drawn;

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
    document.dispatchEvent(new Event("dustup:drawn"));
  }

  // The page is no longer what the server drew, so the next stream must begin with a whole drawing.
  function forget() {
    fingerprint = "";
  }

  // Each drawing builds on the one before. It is null if the page has it already.
  async function draw(html) {
    updates += 1;
    if (html !== null) {
      forget();
      waiting.push(html);
      await Later.load();
    }
    await Taps.lifted();
    if (!waiting.length || html === null) return Banners.offline(false);
    Taps.guard(() => {
      Banners.offline(false);
      if (!waiting.splice(0).every((each) => Merge.into(region, each))) connect();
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
    address.searchParams.set("drawn", fingerprint);
    const opened = (source = new EventSource(address));
    expectWithin(CONNECT_TIME);
    opened.addEventListener("now", (event) => { Clocks.set(Number(event.data)); expectWithin(SILENCE); });
    opened.onmessage = (event) => draw(JSON.parse(event.data));
    opened.onerror = async () => {
      const turnedAway = opened.readyState === EventSource.CLOSED;
      opened.close();
      // Following a link ends the stream too, and is no cause for a banner.
      setTimeout(() => { if (source === opened) Banners.offline(true); }, LEAVING_TIME);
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

  return { isLive, drawn, forget, connect, close, answered, updates: () => updates };
})();
