// Spreads pasted rows over the table, marks the cells that were changed, and asks
// before the page is left with them unsaved.
"use strict";
(() => {
  const form = document.getElementById("table");
  let unsaved = form.hasAttribute("data-unsaved");
  form.addEventListener("input", ({ target }) => {
    unsaved = true;
    target.classList.add("changed");
    target.removeAttribute("aria-invalid");
  });

  // A spreadsheet quotes a cell that holds a tab or a line break.
  function rowsOf(text) {
    const rows = [[]];
    const cell = /(?:"((?:[^"]|"")*)"(?=[\t\n])|([^\t\n]*))([\t\n])/gy;
    for (const [, quoted, plain, end] of text.replace(/\r\n?/g, "\n").replace(/\n*$/, "\n").matchAll(cell)) {
      rows.at(-1).push(plain ?? quoted.replaceAll('""', '"'));
      if (end === "\n") rows.push([]);
    }
    return rows.slice(0, -1);
  }

  const body = form.querySelector("tbody");
  const blank = body?.lastElementChild.cloneNode(true);
  function addRow() {
    const row = body.appendChild(blank.cloneNode(true));
    const count = body.querySelectorAll("[data-new]").length;
    for (const box of row.querySelectorAll("[name]")) {
      box.name = box.name.replace(/\d+/, body.rows.length);
      if (box.type !== "hidden") box.setAttribute("aria-label", box.getAttribute("aria-label").replace(/\d+$/, count));
    }
    return row;
  }

  const fold = (text) => text.trim().toLowerCase();
  function put(box, text) {
    // A word that is no choice is kept, so that saving says what is wrong with it.
    if (box.options) ([...box.options].find((each) => fold(each.text) === fold(text)) ?? box.appendChild(new Option(text))).selected = true;
    else box.value = box.matches("input") ? text.replaceAll("\n", " ") : text;
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }

  body?.addEventListener("paste", (event) => {
    const start = event.target.closest("td"), text = event.clipboardData.getData("text/plain");
    // Prose can have tabs and lines of its own, and a list can have lines.
    if (start.matches(".long") || !(event.target.matches("textarea") ? /\t/ : /\t|\n./).test(text)) return;
    event.preventDefault();
    const rows = rowsOf(text), labels = [...form.querySelectorAll("th[data-label]")].map((each) => fold(each.dataset.label));
    const headed = rows.length > 1 && rows[0].length > 1 && rows[0].map(fold).includes(labels[0]);
    const headers = headed ? rows.shift() : [];
    const lost = new Set();
    rows.forEach((cells, down) => {
      const row = body.rows[start.parentNode.sectionRowIndex + down] ?? addRow();
      cells.forEach((cell, across) => {
        const at = headed ? labels.indexOf(fold(headers[across] ?? "")) : start.cellIndex + across;
        if (at in labels) put(row.cells[at].firstElementChild, cell);
        else if (cell) lost.add(headers[across] || `column ${across + 1}`);
      });
    });
    while (body.lastElementChild.querySelector(".changed")) addRow();
    const left = lost.size ? ` The table has no place for ${[...lost].join(", ")}.` : "";
    document.getElementById("pasted").textContent = `You pasted ${rows.length} ${rows.length === 1 ? "row" : "rows"}.${left} Nothing is saved yet.`;
  });

  form.addEventListener("submit", () => { unsaved = false; });
  addEventListener("beforeunload", (event) => {
    if (!unsaved) return;
    event.preventDefault();
    event.returnValue = true;
  });
})();
