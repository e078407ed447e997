// Marks the cells that were changed, and asks before the page is left with them unsaved.
"use strict";
(() => {
  const form = document.getElementById("table");
  let unsaved = form.hasAttribute("data-unsaved");
  form.addEventListener("input", ({ target }) => {
    unsaved = true;
    target.classList.add("changed");
  });
  form.addEventListener("submit", () => { unsaved = false; });
  addEventListener("beforeunload", (event) => {
    if (!unsaved) return;
    event.preventDefault();
    event.returnValue = true;
  });
})();
