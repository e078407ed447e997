// Sends commands, one at a time. Each is sent with the same key until it is answered, so it acts once.
//
// The pending command is saved, so that the seat's next page or other tab finishes it before
// sending another.
const Commands = (() => {
  const PENDING = "pending";
  const SLOW = 600; // before a banner says what is being sent
  const TIME_LIMIT = 8000; // for one try
  const SLOWEST_UPLOAD = 20; // bytes a millisecond
  const STALE = 120000; // since its last try, after which no other page takes a command up

  let pending = null;
  let wake = () => {};

  function mark() {
    for (const button of Page.all("form[data-command] button:not([type=button])")) {
      pending ? button.setAttribute("aria-disabled", "true") : button.removeAttribute("aria-disabled");
    }
  }

  async function attempt({ action, fields }, files) {
    const body = files.length ? new FormData() : new URLSearchParams();
    for (const [name, value] of [...fields, ...files]) body.append(name, value);
    const stop = new AbortController(), bytes = files.reduce((sum, [, file]) => sum + file.size, 0);
    const limit = setTimeout(() => stop.abort(), TIME_LIMIT + bytes / SLOWEST_UPLOAD);
    try {
      const response = await fetch(action, { method: "POST", body, headers: { Accept: "application/json" }, signal: stop.signal });
      if (response.status >= 502) return null;
      // A success that is not JSON comes from something else, such as the wifi's sign-in page.
      return { ...(await (response.ok ? response.json() : response.json().catch(() => ({})))), ok: response.ok };
    } catch { return null; } finally { clearTimeout(limit); }
  }

  const isSaved = (command) => Saved.get(PENDING)?.nonce === command.nonce;

  // Gives the answer, or null if another tab has finished with the command.
  async function deliver(command, files) {
    for (let wait = 300; ; wait = Math.min(wait * 2, 3000)) {
      Saved.set(PENDING, { ...command, tried: Date.now() });
      const answer = await attempt(command, files);
      if (answer) return answer;
      Banners.offline(true);
      Banners.pending(command.label);
      await new Promise((done) => { wake = done; setTimeout(done, wait); });
      if (!isSaved(command)) return null;
    }
  }

  function refused(command, form, { message, rule }) {
    const text = (message ?? "That didn't work.") + (rule ? ` (${rule})` : "");
    if (form) {
      Fields.expectPresent(form);
      if (form.isConnected) Drafts.save(form);
    }
    Banners.complain(form, form ? text : `“${command.label}” was refused. ${text}`);
  }

  async function send(command, { form, button, files = [] } = {}) {
    pending = command;
    Drafts.sending(command.draft);
    form?.setAttribute("aria-busy", "true");
    button?.setAttribute("data-pending", "");
    mark();
    const slow = setTimeout(() => Banners.pending(command.label), SLOW), updates = Stream.updates();
    const answer = await deliver(command, files);
    clearTimeout(slow);
    await Taps.lifted();
    if (isSaved(command)) Saved.set(PENDING, null);
    if (answer?.ok) Taps.guard(() => Drafts.accepted(command.draft, form));
    if (answer?.ok && form && !(form.hasAttribute("data-stay") && Stream.isLive)) {
      const back = form.elements._back.value; // the buttons stay off while the next page loads
      return form.hasAttribute("data-replace") ? location.replace(back) : location.assign(back);
    }
    pending = null;
    Drafts.sending(null);
    Taps.guard(() => {
      form?.removeAttribute("aria-busy");
      button?.removeAttribute("data-pending");
      mark();
      Banners.pending("");
      Stream.answered(updates);
      Drafts.restore();
      if (answer && !answer.ok) refused(command, form, answer);
    });
    if (form) Taps.settle(Page.all("button", form)); // a second tap may be on its way
    if (answer?.ok) form?.dispatchEvent(new Event("dustup:sent", { bubbles: true }));
  }

  function resume() {
    const command = !pending && Saved.get(PENDING);
    if (!command) return wake();
    if (!command.uploads && Date.now() - command.tried < STALE) return void send(command);
    Saved.set(PENDING, null);
    Banners.toast(`“${command.label}” may not have been sent. Check before you try it again.`);
  }

  // Older iPhones do not say which button sent a form. Enter in a box clicks the first button.
  let clicked = null;
  document.addEventListener("click", ({ target }) => { clicked = target.closest("button:not([type=button])"); }, true);

  document.addEventListener("submit", (event) => {
    const form = event.target, button = clicked?.form === form ? clicked : null;
    const isCommand = form.hasAttribute("data-command") && !button?.matches("[formaction]:not([data-sends])"), question = form.dataset.confirm;
    clicked = null;
    if (event.defaultPrevented) return;
    if (isCommand) {
      event.preventDefault();
      resume();
      if (pending) return Banners.pending(pending.label);
    }
    if (question && !confirm(question)) return event.preventDefault();
    // The browser sends other forms. Their buttons must come back, since the answer may be a download.
    if (!isCommand) return Taps.settle(Page.all("button", form), form.getAttribute("method") === "post" ? 4 : 1);

    const data = new FormData(form), nonce = crypto.getRandomValues(new Uint32Array(4)).join("-");
    data.set("_nonce", nonce);
    if (button?.name) data.append(button.name, button.value);
    const fields = [...data].filter(([, value]) => typeof value === "string"), files = [...data].filter(([, value]) => value.name);
    const label = button?.getAttribute("aria-label") || button?.firstChild?.textContent.trim() || "the form";
    const command = { nonce, label, fields, action: form.getAttribute("action"), uploads: files.length, draft: Drafts.snapshot(form) };
    Taps.guard(Banners.clear);
    send(command, { form, button, files });
  });

  return { mark, resume };
})();
