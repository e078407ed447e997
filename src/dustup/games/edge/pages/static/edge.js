// The staff's pages: marks silent fights, names the chosen looter, and narrows long tables as one types.
"use strict";
(() => {
  // No update comes while nothing happens, so the page itself must notice a silence.
  document.addEventListener("dustup:tick", ({ detail: now }) => {
    for (const fight of document.querySelectorAll("[data-silent-at]")) {
      const silent = now >= Number(fight.dataset.silentAt);
      if (silent !== fight.classList.contains("silent")) Taps.guard(() => fight.classList.toggle("silent"));
    }
    Alerts.count(document.querySelectorAll(".called, .silent").length);
  });

  function nameLooters() {
    for (const choice of Page.all("select[name=looter]")) {
      const names = Page.all("[data-looter]", choice.form.parentNode);
      for (const name of names) name.textContent = choice.value || "the looter";
    }
  }
  document.addEventListener("change", () => Taps.guard(nameLooters));
  document.addEventListener("dustup:drawn", nameLooters);

  const searchable = (text) => text.replace(/[’‘‛ʼʻ`´′＇]/g, "'").normalize("NFKD").replace(/\p{Diacritic}/gu, "").toLowerCase();
  const box = document.getElementById("narrow");
  function narrow() {
    const words = searchable(box.value).split(/\s+/);
    for (const row of document.querySelectorAll("[data-narrows] > tr")) {
      const text = searchable(row.textContent);
      row.hidden = !words.every((word) => text.includes(word));
    }
  }
  if (box) {
    box.closest("label").hidden = false;
    box.addEventListener("input", narrow);
    document.addEventListener("dustup:drawn", narrow);
  }
})();
