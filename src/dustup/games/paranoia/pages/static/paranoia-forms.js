// Conveniences for Paranoia's forms, each of which has a plainer way that needs no script.
"use strict";
(() => {
  // Quote into what is already being written.
  document.addEventListener("click", async (event) => {
    const link = event.target.closest("[data-quote]"), box = document.getElementById("write");
    if (!link || !box) return;
    event.preventDefault();
    const atTap = box.value;
    const page = await fetch(link.href).then((answer) => answer.text(), () => "");
    const quote = new DOMParser().parseFromString(page, "text/html").getElementById("write")?.value;
    if (!quote) return Banners.toast("That could not be quoted. Try again.");
    // What was typed while the quotation was on its way is the reply to it.
    const before = box.value.startsWith(atTap) ? atTap : box.value;
    box.value = (before.trim() ? `${before.trimEnd()}\n\n` : "") + quote + box.value.slice(before.length);
    box.dispatchEvent(new Event("input", { bubbles: true }));
    box.focus();
  });

  document.addEventListener("click", ({ target }) => {
    const box = target.matches(".stepper button") && target.parentNode.querySelector("input");
    if (!box) return;
    box.value = +box.value + +target.value;
    box.dispatchEvent(new Event("input", { bubbles: true }));
  });

  // The count follows the steppers, and says when they have yet to be saved.
  function countSpends() {
    const count = document.getElementById("unspent"), boxes = Page.all(".stepper input");
    if (!count) return;
    const left = boxes.reduce((sum, box) => sum + Math.abs(box.defaultValue) - Math.abs(box.value), +count.dataset.saved);
    const unsaved = boxes.some((box) => +box.value !== +box.defaultValue);
    const figure = left < 0 ? `${-left} too many` : `${left} left`, rest = unsaved && left >= 0 ? " once saved." : " to spend.";
    if (count.textContent !== figure + rest) count.replaceChildren(Page.make("b", {}, figure), rest);
  }
  document.addEventListener("input", ({ target }) => { if (target.matches(".stepper input")) countSpends(); });
  document.addEventListener("dustup:drawn", countSpends);

  // The server reads a date as the start of that day where its reader is, by that day's clocks.
  function zoneOn(date, daysLater) {
    const [year, month, day] = date.split("-").map(Number), parts = [year, month - 1, day + daysLater];
    return Math.round((Date.UTC(...parts) - new Date(...parts)) / 60000);
  }
  document.addEventListener("submit", ({ target: { elements: boxes } }) => {
    if (!boxes.zone) return;
    boxes.zone.value = zoneOn(boxes.first.value, 0);
    boxes.zone_after.value = zoneOn(boxes.last.value, 1);
  }, true);

  // Points that are typed but not sent would be lost without a word.
  document.addEventListener("click", (event) => {
    if (!event.target.closest("#done button")) return;
    const unsent = [...document.querySelectorAll(".stepper input")].find((box) => +box.value !== +box.defaultValue);
    if (!unsent) return;
    event.preventDefault();
    unsent.setCustomValidity("Press Save to send these points first.");
    unsent.reportValidity();
    for (const name of ["input", "blur", "keydown"]) unsent.addEventListener(name, () => unsent.setCustomValidity(""), { once: true });
  });

  // After the dice, show the narration's box with the results above it.
  let rolling = false;
  document.addEventListener("submit", ({ target }) => { rolling = target.matches("#roll"); });
  document.addEventListener("dustup:drawn", () => {
    const draft = document.getElementById("draft");
    if (!rolling || !draft) return;
    rolling = false;
    document.querySelector("#publish textarea")?.scrollIntoView({ block: "end" });
  });
})();
