// Takes a reader of Paranoia's pages to the right place in them.
"use strict";
(() => {
  // Write stays in the thread that is open. A phone shows its keyboard only for a focus in the tap.
  document.addEventListener("click", (event) => {
    const box = event.target.closest("#tab-bar [href$='#write']") && document.getElementById("write");
    if (!box) return;
    event.preventDefault();
    box.focus({ preventScroll: true });
    box.form.scrollIntoView();
  });

  // Begin where the reading stopped, or else at the latest words, unless something above needs the GM.
  const start = document.getElementById("unread") ?? document.querySelector("[data-newest] > :last-child");
  const fresh = performance.getEntriesByType("navigation")[0]?.type === "navigate";
  if (start && fresh && !document.querySelector("#conversations, #questions, #relay-trouble, #mail-trouble") && !location.hash && start.getBoundingClientRect().top > innerHeight * 0.8) {
    scrollBy(0, start.getBoundingClientRect().top - innerHeight * 0.3);
  }
})();
