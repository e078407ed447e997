// The staff's pages: marks silent fights, names the chosen looter, tells the time, and explains the balance map.
"use strict";
(() => {
  // No update comes while nothing happens, so the page itself must notice a silence.
  document.addEventListener("dustup:tick", ({ detail: now }) => {
    for (const fight of document.querySelectorAll("[data-silent-at]")) {
      const silent = now >= Number(fight.dataset.silentAt);
      if (silent !== fight.classList.contains("silent")) Taps.guard(() => fight.classList.toggle("silent"));
    }
    const time = new Date(now).toLocaleTimeString([], { hour: "2-digit", minute: "2-digit" });
    for (const clock of Page.all("[data-time-of-day]")) clock.textContent = time;
    Alerts.count(document.querySelectorAll(".called, .silent").length);
  });

  function nameLooters() {
    for (const choice of Page.all("select[name=looter]")) {
      const names = Page.all("[data-looter]", choice.closest(".panel"));
      for (const name of names) name.textContent = choice.value || "the looter";
    }
  }
  document.addEventListener("change", () => Taps.guard(nameLooters));
  document.addEventListener("dustup:drawn", nameLooters);

  document.addEventListener("mouseover", ({ target }) => {
    if (!target.matches(".map td[class^=pop-]")) return;
    const victim = target.closest("table").rows[0].cells[target.cellIndex].textContent;
    const meaning = document.querySelector(`.map-key .${target.className}`).nextSibling.textContent;
    target.title = `${target.parentNode.cells[0].textContent} attacks ${victim}:${meaning}`;
  });
})();
