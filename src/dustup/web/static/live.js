// Live updates, countdowns, retries and drafts. Every page also works without this.
"use strict";
(() => {
  const live = document.getElementById("live");
  const offline = document.getElementById("offline");
  const all = (selector, root = document) => root.querySelectorAll(selector);
  const pause = (ms) => new Promise((done) => setTimeout(done, ms));

  // Time comes from the server's clock, since a phone's can be wrong.
  let skew = Number(document.body.dataset.now) - Date.now();

  function span(ms) {
    const seconds = Math.max(0, Math.ceil(ms / 1000));
    const hours = Math.floor(seconds / 3600), minutes = Math.floor(seconds / 60) % 60;
    if (hours >= 48) return `${Math.floor(hours / 24)} d ${hours % 24} h`;
    return hours ? `${hours} h ${minutes} min` : `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
  }

  function tick() {
    const now = Date.now() + skew;
    for (const clock of all("[data-until]")) clock.textContent = span(clock.dataset.until - now);
    for (const clock of all("[data-since]")) clock.textContent = span(now - clock.dataset.since);
    document.dispatchEvent(new CustomEvent("dustup:tick", { detail: now }));
  }

  const local = new Intl.DateTimeFormat([], { month: "short", day: "numeric", hour: "2-digit", minute: "2-digit" });

  // A draft is kept under its box's data-draft name until it is sent.
  function draft(box, text) {
    const key = `${location.pathname.split("/")[2]} ${box.dataset.draft}`;
    try {
      if (text === undefined) return localStorage.getItem(key);
      text ? localStorage.setItem(key, text) : localStorage.removeItem(key);
    } catch { /* private browsing may refuse storage */ }
  }

  function settle() {
    for (const time of all("time[datetime]")) {
      const text = local.format(new Date(time.dateTime));
      if (time.textContent !== text) time.textContent = text;
    }
    for (const box of all("[data-draft]")) {
      const kept = !box.touched && draft(box);
      if (kept) [box.value, box.touched] = [kept, true];
    }
    tick();
    document.dispatchEvent(new Event("dustup:drawn"));
  }

  // Updates reuse the elements that are there, so that typing, focus and open folds survive.
  function identity(node) {
    if (node.nodeType !== 1) return node.nodeName;
    const id = node.getAttribute("id");
    if (id) return `#${id}`;
    let mark = `${node.getAttribute("name") ?? node.getAttribute("class")}`;
    if (node.matches("[type=checkbox], [type=radio], option")) mark += node.getAttribute("value");
    if (node.matches("details")) mark += node.querySelector("summary")?.textContent;
    if (node.matches("form[data-command]")) {
      const { turn, round, expect, expected, ...given } = JSON.parse(node.elements._given.value);
      mark += JSON.stringify(given);
    }
    return node.nodeName + mark;
  }

  const typing = (form) => !form.warned && [...form.elements].some((box) => box.touched);

  function morph(old, fresh) {
    if (old.nodeType !== 1) {
      if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
      return;
    }
    if (old.isEqualNode(fresh)) return;
    // An edit in progress keeps the value that it set out to replace, so a stale one is refused.
    if (old.matches("form[data-command]") && typing(old) && /"expect(ed)?":/.test(old.elements._given.value)) return;
    const ours = (name) => name === "open" || name === "aria-busy";
    for (const name of old.getAttributeNames()) if (!ours(name) && !fresh.hasAttribute(name)) old.removeAttribute(name);
    for (const { name, value } of fresh.attributes) if (!ours(name) && old.getAttribute(name) !== value) old.setAttribute(name, value);
    const chosen = old.touched && old.matches("select") ? old.value : null;
    morphChildren(old, fresh);
    if (chosen !== null) old.value = chosen;
  }

  function morphChildren(old, fresh) {
    const spare = new Map();
    for (const node of old.childNodes) {
      const mark = identity(node);
      spare.has(mark) ? spare.get(mark).push(node) : spare.set(mark, [node]);
    }
    const pairs = [...fresh.childNodes].map((node) => [spare.get(identity(node))?.shift(), node]);
    for (const node of [...spare.values()].flat()) if (!node.classList?.contains("refusal")) node.remove();
    let place = old.firstChild;
    for (const [kept, node] of pairs) {
      if (kept) morph(kept, node);
      if (kept === place) place = place.nextSibling;
      else old.insertBefore(kept ?? node, place);
    }
  }

  let drawn;

  function draw(html) {
    if (!(drawn = html)) return;
    const fresh = document.createElement("template"), focused = document.activeElement;
    fresh.innerHTML = html;
    morphChildren(live, fresh.content);
    if (focused?.isConnected && focused !== document.activeElement) focused.focus({ preventScroll: true });
    settle();
  }

  // Browsers allow six connections to a host, so a hidden tab gives its stream up.
  let stream, watchdog;

  function connect() {
    stream?.close();
    clearTimeout(watchdog);
    if (!live.hasAttribute("data-stream") || document.hidden) return;
    const address = new URL(location.href);
    address.hash = "";
    address.searchParams.set("live", "1");
    const alive = (ms) => {
      clearTimeout(watchdog);
      watchdog = setTimeout(() => { offline.hidden = false; connect(); }, ms);
    };
    const source = (stream = new EventSource(address));
    alive(8000);
    source.addEventListener("now", (event) => { skew = event.data - Date.now(); alive(35000); });
    source.onmessage = (event) => { offline.hidden = true; draw(JSON.parse(event.data)); };
    source.onerror = async () => {
      const turnedAway = source.readyState === EventSource.CLOSED;
      source.close();
      offline.hidden = false;
      alive(500 + Math.random() * 1000);
      if (!turnedAway) return;
      const answer = await fetch(location.href, { method: "HEAD" }).catch(() => null);
      if (answer?.status === 401) location.reload();
    };
  }

  function complain(form, text) {
    const note = Object.assign(document.createElement("p"), { className: "refusal", textContent: text });
    note.setAttribute("role", "alert");
    if (form.isConnected && !form.closest(".row") && form.querySelector("label")) return form.append(note);
    note.id = "toast";
    document.querySelector("main").append(note);
    setTimeout(() => note.remove(), 8000);
  }

  // Sends the same key until there is an answer, so that a retry acts once.
  async function send(form, body) {
    body.set("_nonce", crypto.getRandomValues(new Uint32Array(4)).join("-"));
    for (let wait = 300; ; wait = Math.min(wait * 2, 3000)) {
      const stop = new AbortController(), limit = setTimeout(() => stop.abort(), 15000);
      try {
        const options = { method: "POST", body, headers: { Accept: "application/json" }, signal: stop.signal };
        const response = await fetch(form.getAttribute("action"), options);
        if (response.status < 502) return { ...(await response.json().catch(() => ({}))), ok: response.ok };
      } catch { /* no answer: try again */ } finally { clearTimeout(limit); }
      offline.hidden = false;
      await pause(wait);
    }
  }

  let answered = 0;

  document.addEventListener("submit", async (event) => {
    const form = event.target, question = form.dataset.confirm;
    if (question && !confirm(question)) return event.preventDefault();
    if (!form.matches("[data-command]")) return;
    event.preventDefault();
    if (form.hasAttribute("aria-busy")) return;
    const body = new URLSearchParams(new FormData(form)), button = event.submitter;
    if (button?.name) body.append(button.name, button.value);
    for (const note of all(".refusal")) note.remove();
    const fold = form.closest("details.action"); // an update may replace the form meanwhile
    form.setAttribute("aria-busy", "true");
    answered = Date.now(); // the stream can bring the next button before the answer comes
    const answer = await send(form, body);
    answered = Date.now();
    if (stream?.readyState === EventSource.OPEN || !stream) offline.hidden = true;
    else connect();
    if (!answer.ok) {
      form.removeAttribute("aria-busy");
      form.warned = true; // so that an edit that was held back gets the present value to expect
      draw(drawn);
      form.warned = false;
      return complain(form, (answer.message ?? "That didn't work.") + (answer.rule ? ` (${answer.rule})` : ""));
    }
    for (const box of all("[data-draft]", form)) draft(box, "");
    if (!form.hasAttribute("data-stay") || !stream) return location.assign(body.get("_back"));
    for (const box of form.elements) box.touched = false;
    draw(drawn);
    form.reset();
    form.removeAttribute("aria-busy");
    fold?.removeAttribute("open");
    form.dispatchEvent(new Event("dustup:sent", { bubbles: true }));
  });

  // The second tap of a double tap would land on whatever button took the first one's place.
  document.addEventListener("click", (event) => {
    if (event.detail > 1 && Date.now() - answered < 500 && event.target.closest("form[data-command] button")) event.preventDefault();
  }, true);

  document.addEventListener("input", ({ target }) => {
    target.touched = true;
    if (target.dataset.draft) draft(target, target.value);
  });
  document.addEventListener("visibilitychange", connect);
  addEventListener("online", connect);
  addEventListener("offline", () => { offline.hidden = false; });
  addEventListener("pageshow", connect);
  addEventListener("pagehide", () => stream?.close());
  setInterval(tick, 500);
  settle();
})();
