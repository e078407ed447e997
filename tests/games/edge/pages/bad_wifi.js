// Spoils the page's requests as `wifi.plan` says, and notes what was under each tap.
// Requests are made synchronously, so that all their delays are on the test's clock.
window.wifi = { plan: [], taps: [], counted: [], sentBy: {}, unanswered: new Set(), point: null, seen: null };

const spoiled = (address, { method, body, signal }) => new Promise((resolve, fail) => {
  const [fault, delay] = wifi.plan.shift() ?? ["none", 20], nonce = body.get("_key");
  const answer = (response) => { if (!signal.aborted) wifi.unanswered.delete(nonce); resolve(response); };
  wifi.unanswered.add(nonce);
  wifi.sentBy[nonce] ??= wifi.waited ?? wifi.taps.length - 1;
  if (address.endsWith("/cancel")) wifi.waited = wifi.sentBy[nonce];
  signal.addEventListener("abort", fail);
  function arrive() {
    const request = new XMLHttpRequest();
    request.open(method, address, false);
    request.setRequestHeader("Accept", "application/json");
    request.send(body);
    if (address.endsWith("/do") && request.status === 200 && !wifi.counted.some((each) => each.nonce === nonce)) {
      wifi.counted.push({ nonce, given: body.get("_given"), tap: wifi.sentBy[nonce] });
    }
    const headers = { get: (name) => request.getResponseHeader(name) };
    return { status: request.status, ok: request.status === 200, headers, json: async () => JSON.parse(request.responseText) };
  }
  if (fault === "fail") setTimeout(fail, delay);
  if (fault === "lose") arrive(), setTimeout(fail, delay);
  if (fault === "hang after") arrive();
  if (fault === "slow") setTimeout(() => answer(arrive()), delay);
  if (fault === "none") setTimeout(answer, delay, arrive());
});

// Only a command has both a time limit and a body. The page's other requests change nothing in the game.
const sound = window.fetch;
window.fetch = (address, options) => (options?.signal && options.body ? spoiled : sound)(address, options);

// A command that has waited too long is cancelled, and its sender is asked. It is still that tap's.
wifi.isWaiting = () => {
  document.querySelector("#waited:not([hidden]) button")?.click();
  return wifi.unanswered.size > 0;
};

wifi.showCards = () => {
  for (const fold of document.querySelectorAll("details")) fold.open = fold.matches(".reveal");
};

wifi.buttons = () => [...document.querySelectorAll("form[action$='/do'] button")]
  .filter((button) => !button.closest("details:not([open])"))
  .map((button) => ({ given: button.form.elements._given.value, ...button.getBoundingClientRect().toJSON() }));

// A round aims at one that is wholly in sight. Later taps can meet one that is only partly so.
wifi.inSight = () => wifi.buttons().filter(({ top, bottom }) => top > 0 && bottom < innerHeight);

// The command whose button is at the point, and since when it has been.
wifi.look = () => {
  if (!wifi.point) return;
  const [x, y] = wifi.point;
  const given = wifi.buttons().find((b) => b.left <= x && x <= b.right && b.top <= y && y <= b.bottom)?.given;
  if (given !== wifi.seen?.given) wifi.seen = { given, since: Date.now() };
};

new MutationObserver(wifi.look).observe(document, { subtree: true, childList: true, attributes: true });
addEventListener("pointerdown", () => {
  wifi.look();
  wifi.taps.push({ given: wifi.seen?.given, shownFor: Date.now() - wifi.seen?.since });
}, true);
