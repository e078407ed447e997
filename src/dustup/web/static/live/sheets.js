// Keeps each sheet, the news among them, to what a dialog does. They open and close without this.
(() => {
  const opened = () => Page.all(".drawer[open]");

  function close(sheet) {
    if (sheet.contains(document.activeElement)) sheet.firstElementChild.focus({ preventScroll: true });
    Taps.guard(() => { sheet.open = false; });
  }

  document.addEventListener("keydown", ({ key }) => { if (key === "Escape") opened().forEach(close); });
  // Focus must never be on something that a sheet hides.
  document.addEventListener("focusin", ({ target }) => opened().filter((sheet) => !sheet.contains(target) && !target.closest("#connection")).forEach(close));
  document.addEventListener("dustup:sent", ({ target }) => {
    if (!target.closest("[data-keeps-sheet]")) opened().filter((sheet) => sheet.contains(target)).forEach(close);
  });
})();
