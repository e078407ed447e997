// A tap does what the button said when the finger came down.
//
// A button that has just appeared, moved or changed its meaning is "settling", and takes no taps.
// Keys and screen readers name their button instead of aiming at a place, so they never wait.
const Taps = (() => {
  const TARGETS = "button, .button, summary";
  const NUDGE = 4; // pixels by which a button can shift and still be in its place
  const LONGEST_PRESS = 1000; // after which a finger no longer holds the page still
  const CLICK_DELAY = 400; // the most by which a click follows the lifting of the finger

  const timers = new WeakMap(), settledAt = new WeakMap();
  let moment = 0; // orders presses and settlings

  function settle(targets, times = 1, passed = 0) {
    const ms = times * parseFloat(getComputedStyle(document.documentElement).getPropertyValue("--settling-time")) - passed;
    for (const target of ms > 0 ? targets : []) {
      target.setAttribute("data-settling", "");
      clearTimeout(timers.get(target));
      timers.set(target, setTimeout(() => {
        target.removeAttribute("data-settling");
        settledAt.set(target, ++moment);
      }, ms));
    }
  }

  const settleAll = (passed) => settle(Page.all(TARGETS), 1, passed);
  const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const folded = (target) => (target.matches("summary") ? target.parentNode.parentNode : target).closest("details:not([open])");

  function meaning(target) {
    const fixed = target.form ? Page.all("select, [name=_given]", target.form) : [];
    return JSON.stringify([target.textContent, target.href, target.value, fixed.map((box) => box.value)]);
  }

  // The targets that are in sight, with where they are and what they would do.
  function survey() {
    const screen = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
    const overlays = Page.all(".overlay").map((overlay) => overlay.getBoundingClientRect());
    const found = new Map();
    for (const target of Page.all(TARGETS)) {
      const place = !folded(target) && target.getBoundingClientRect();
      if (!place || !overlap(place, screen)) continue;
      found.set(target, { place, meaning: meaning(target), covered: overlays.some((each) => overlap(each, place)) });
    }
    return found;
  }

  function settleChanged(before) {
    const changed = [...survey()].filter(([target, now]) => {
      const was = before.get(target);
      if (!was || was.meaning !== now.meaning || (was.covered && !now.covered)) return true;
      return ["left", "top", "right", "bottom"].some((side) => Math.abs(was.place[side] - now.place[side]) > NUDGE);
    });
    settle(changed.map(([target]) => target));
  }

  let guarding = false;

  // Every change that a script makes to the page's layout goes through here.
  function guard(change) {
    if (guarding) return change();
    const before = survey();
    guarding = true;
    try { change(); } finally { guarding = false; }
    settleChanged(before);
  }

  let press = null;

  function release() {
    press?.lift();
    press = null;
  }

  addEventListener("pointerdown", ({ clientX: x, clientY: y }) => {
    const earlier = press, point = { left: x, right: x, top: y, bottom: y };
    const under = (target) => !folded(target) && overlap(target.getBoundingClientRect(), point);
    press = { moment, under, unready: Page.all("[data-settling], [aria-disabled=true]").filter(under) };
    press.lifted = new Promise((lift) => { press.lift = lift; });
    setTimeout(press.lift, LONGEST_PRESS);
    if (earlier) press.lifted.then(earlier.lift);
  }, true);
  addEventListener("pointerup", () => {
    const ended = press;
    setTimeout(() => { if (press === ended) release(); }, CLICK_DELAY);
  }, true);
  addEventListener("pointercancel", release, true);

  function astray(target) {
    if (target.hasAttribute("data-settling") || settledAt.get(target) > press.moment) return true;
    // A phone gives a tap that hits nothing to the nearest button.
    return press.unready.includes(target) || (press.unready.length > 0 && !press.under(target));
  }

  addEventListener("click", (event) => {
    const target = event.target.closest?.(TARGETS), ended = press;
    if (target && press && event.detail > 0 && astray(target)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else if (target?.matches("summary")) {
      const before = survey();
      target.parentNode.addEventListener("toggle", () => settleChanged(before), { once: true });
    }
    press = null;
    if (ended) setTimeout(ended.lift); // once the click has sent its form
  }, true);

  // A key that is held down presses once.
  addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter" && event.target.matches("button, input")) event.preventDefault();
  }, true);

  // Updates wait for this, so that nothing moves between a press and its click.
  const lifted = () => press?.lifted ?? Promise.resolve();

  return { guard, settle, settleAll, lifted };
})();
