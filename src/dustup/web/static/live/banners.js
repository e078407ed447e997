// Messages from the script. Those that come unasked lie over the page, so that they move nothing.
const Banners = (() => {
  const TOAST_TIME = 8000;

  function show(id, shown, text) {
    const banner = document.getElementById(id);
    if (banner.hidden === !shown && (!text || banner.firstChild.textContent === text)) return;
    Taps.guard(() => {
      banner.hidden = !shown;
      if (text) banner.firstChild.textContent = text;
    });
  }

  function note(...content) {
    const made = Page.make("p", { className: "refusal" }, ...content);
    made.setAttribute("role", "alert");
    made.setAttribute("data-client", "");
    return made;
  }

  // At the top, because at the foot it would cover the news, and the buttons within a thumb's reach.
  function toast(...content) {
    const close = Page.make("button", { type: "button" });
    const made = Object.assign(note(...content, close), { id: "toast" });
    const remove = () => Taps.guard(() => made.remove());
    close.setAttribute("aria-label", "Close this message");
    close.addEventListener("click", remove);
    Taps.guard(() => {
      document.getElementById("toast")?.remove();
      document.getElementById("connection").append(made);
    });
    setTimeout(remove, TOAST_TIME);
  }

  // Under the form's own boxes if it has any, since that is where the mending is done.
  function complain(form, text) {
    const inSight = form?.isConnected && !form.closest(".row, details:not([open])");
    if (inSight && form.querySelector("label")) Taps.guard(() => form.append(note(text)));
    else toast(text);
  }

  // The line is emptied first, so that the same words are shown and spoken again.
  function receipt(text) {
    const line = document.getElementById("receipt");
    line.textContent = "";
    if (text) setTimeout(() => { line.textContent = text; }, 100);
  }

  const carried = Saved.get("receipt");
  Saved.set("receipt", null);
  if (carried && Date.now() - carried.at < 30000) receipt(carried.text);

  return {
    receipt,
    toast,
    complain,
    clear() { for (const each of Page.all(".refusal[data-client]")) each.remove(); },
    offline: (shown) => show("offline", shown),
    pending: (label) => show("pending", Boolean(label), label && `Sending “${label}”…`),
    waited: (label) => show("waited", Boolean(label), label && `“${label}” waited too long, and was not sent. Do you still want it?`),
  };
})();
