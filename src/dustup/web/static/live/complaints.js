// Adds to Banners the messages that say what went wrong with a form.
(() => {
  const TOAST_TIME = 8000;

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

  const clear = () => Page.all(".refusal[data-client]").forEach((each) => each.remove());

  Object.assign(Banners, { toast, complain, clear });
})();
