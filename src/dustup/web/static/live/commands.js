// Sends commands, one at a time. Each is sent with the same key until it is answered, so it acts once.
//
// The pending command is saved, so that the seat's next page or other tab finishes it before
// sending another. One that is cancelled, or has waited too long, may have arrived or still be on its
// way, so the server is told to refuse its key, and says whether that came in time.
(() => {
  const PENDING = "pending", CANCELLED = "cancelled";
  const SLOW = 600; // before a banner says what is being sent
  const TIME_LIMIT = 8000; // for one try
  const SLOWEST_UPLOAD = 20; // bytes a millisecond
  const FRESH = 20000; // since the tap, after which a command is not sent again unasked
  const SLOWEST_RETRY = 3000;

  let pending = null;
  let wake = () => {}, interrupt = () => {};
  let sendAgain = null, cancelling = false;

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
      return { ...(await (response.ok ? response.json() : response.json().catch(() => ({})))), ok: response.ok, receipt: response.headers.get("receipt") };
    } catch { return null; } finally { clearTimeout(limit); }
  }

  const isSaved = (command) => Saved.get(PENDING)?.nonce === command.nonce;

  const cancellation = ({ nonce, fields }) => ({ action: `/s/${Page.seat}/cancel`, fields: [["_key", nonce], ...fields.filter(([name]) => name === "_csrf")] });
  const isCancelled = ({ refused }) => refused === "cancelled";

  // Dismissing news is no move in the game, so it may wait for any time.
  const isMove = ({ fields }) => fields.some(([name]) => name === "_given");

  function isOld(command, files) {
    const age = Date.now() - command.tapped;
    return isMove(command) && !(age >= 0 && age < FRESH && files.length === command.uploads);
  }

  // Gives the answer, or null if it was cancelled or another tab has finished with it.
  async function deliver(command, files) {
    const interrupted = new Promise((done) => { interrupt = done; });
    Saved.set(PENDING, command);
    for (let wait = 300; isSaved(command); wait = Math.min(wait * 2, SLOWEST_RETRY)) {
      const tried = isOld(command, files) ? attempt(cancellation(command), []) : attempt(command, files);
      const answer = await Promise.race([tried, interrupted]);
      if (!isSaved(command) && !answer?.ok) break;
      if (answer) return answer;
      Banners.offline(true);
      Banners.pending(command.label);
      await Promise.race([interrupted, new Promise((done) => { wake = done; setTimeout(done, wait); })]);
    }
    return null;
  }

  // The buttons come back at once, and the server is told when it can be reached.
  function cancel() {
    if (!pending || !isSaved(pending)) return;
    const { nonce, label } = pending;
    if (isMove(pending)) Saved.set(CANCELLED, [...(Saved.get(CANCELLED) ?? []), { nonce, label, ...cancellation(pending) }]);
    Saved.set(PENDING, null);
    interrupt();
    tellOfCancelled();
  }

  async function tellOfCancelled() {
    const [command] = Saved.get(CANCELLED) ?? [];
    if (!command || cancelling) return;
    cancelling = true;
    const answer = await attempt(command, []);
    cancelling = false;
    if (!answer) return void setTimeout(tellOfCancelled, SLOWEST_RETRY);
    const others = (Saved.get(CANCELLED) ?? []).filter(({ nonce }) => nonce !== command.nonce);
    Saved.set(CANCELLED, others.length ? others : null);
    if (answer.ok) Banners.toast(`Too late to cancel: “${command.label}” had already arrived.`);
    tellOfCancelled();
  }

  function tappedAt(tapped, command) {
    const nonce = crypto.getRandomValues(new Uint32Array(4)).join("-");
    const fields = [...command.fields.filter(([name]) => name !== "_key"), ["_key", nonce]];
    return { ...command, nonce, fields, tapped };
  }

  function stopAsking() {
    sendAgain = null;
    Banners.waited("");
  }

  function askAgain(command, from) {
    if (from.files.length !== command.uploads) return Banners.toast(`“${command.label}” was not sent. Choose its file again.`);
    sendAgain = () => send(tappedAt(Date.now(), command), from);
    Banners.waited(command.label);
  }

  function refused(command, form, { message }) {
    const text = message ?? "That didn't work.";
    if (form) {
      Fields.expectPresent(form);
      if (form.isConnected) Drafts.save(form);
    }
    Banners.complain(form, form ? text : `“${command.label}” was refused. ${text}`);
  }

  async function send(command, { form, button, files = [] } = {}) {
    pending = command;
    Banners.receipt("");
    stopAsking();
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
    const done = answer?.ok && typeof answer.receipt === "string" && (decodeURIComponent(answer.receipt) || `You chose “${command.label}”.`);
    if (answer?.ok && form && !(form.hasAttribute("data-stay") && Stream.isLive)) {
      if (done) Saved.set("receipt", { text: done, at: Date.now() });
      const back = form.elements._back.value; // the buttons stay off while the next page loads
      return form.hasAttribute("data-replace") ? location.replace(back) : location.assign(back);
    }
    pending = null;
    Banners.receipt(done);
    Drafts.sending(null);
    Taps.guard(() => {
      form?.removeAttribute("aria-busy");
      button?.removeAttribute("data-pending");
      mark();
      Banners.pending("");
      Stream.answered(updates);
      Drafts.restore();
      if (answer && isCancelled(answer)) askAgain(command, { form, button, files });
      else if (answer && !answer.ok) refused(command, form, answer);
    });
    if (form) Taps.settle(Page.all("button", form)); // a second tap may be on its way
    if (answer?.ok) form?.dispatchEvent(new Event("dustup:sent", { bubbles: true }));
  }

  function resume() {
    tellOfCancelled();
    const command = !pending && Saved.get(PENDING);
    if (!command) return wake();
    if (command.tapped) return void send(command);
    Saved.set(PENDING, null); // an earlier release saved it, with a key that cannot be cancelled
    Banners.toast(`“${command.label}” may not have been sent. Check before you try it again.`);
  }

  const [again, drop] = Page.all("#waited button");
  again.addEventListener("click", () => sendAgain?.());
  drop.addEventListener("click", stopAsking);
  document.querySelector("#pending button").addEventListener("click", cancel);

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

    const data = new FormData(form);
    if (button?.name) data.append(button.name, button.value);
    const fields = [...data].filter(([, value]) => typeof value === "string"), files = [...data].filter(([, value]) => value.name);
    const label = button?.getAttribute("aria-label") || [...(button?.childNodes ?? [])].map((node) => node.textContent.trim()).find(Boolean) || "the form";
    const command = { label, fields, action: form.getAttribute("action"), uploads: files.length, draft: Drafts.snapshot(form) };
    Taps.guard(Banners.clear);
    send(tappedAt(Later.tapped ?? Date.now(), command), { form, button, files });
  });

  addEventListener("dustup:drawn", mark, true);
  document.addEventListener("dustup:back", resume);
})();
