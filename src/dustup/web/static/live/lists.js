// Narrows a list as its search box is typed in, and again after each drawing.
(() => {
  const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

  function narrow() {
    for (const form of Page.all("[data-filters]")) {
      const box = form.querySelector("[type=search]"), id = form.dataset.filters;
      // The server's own results may match by words that they do not show.
      const words = box.value === box.defaultValue ? [] : plain(box.value).split(/\s+/);
      const rows = [...document.getElementById(id).children];
      for (const row of rows) row.hidden = !words.every((word) => plain(row.textContent).includes(word));
      document.getElementById(`${id}-none`).textContent = box.value && rows.every((row) => row.hidden) ? "Nothing in this list matches." : "";
    }
  }

  document.addEventListener("input", ({ target }) => { if (target.closest("[data-filters]")) Taps.guard(narrow); });
  document.addEventListener("dustup:drawn", narrow);
})();
