// Messages from the script. Those that come unasked lie over the page, so that they move nothing.
const Banners = (() => {
  function show(id, shown, text) {
    const banner = document.getElementById(id);
    if (banner.hidden === !shown && (!text || banner.firstChild.textContent === text)) return;
    Taps.guard(() => {
      banner.hidden = !shown;
      if (text) banner.firstChild.textContent = text;
    });
  }

  // The line is emptied first, so that the same words are shown and spoken again.
  function receipt(text) {
    const line = document.getElementById("receipt");
    line.textContent = "";
    if (text) setTimeout(() => { line.textContent = text; line.className = text[60] ? "long" : ""; }, 100);
  }

  const carried = Saved.get("receipt");
  Saved.set("receipt", null);
  if (carried && Date.now() - carried.at < 30000) receipt(carried.text);

  return {
    receipt,
    offline: (shown) => show("offline", shown),
    pending: (label) => show("pending", Boolean(label), label && `Sending “${label}”…`),
    waited: (label) => show("waited", Boolean(label), label && `“${label}” waited too long, and was not sent. Do you still want it?`),
  };
})();
