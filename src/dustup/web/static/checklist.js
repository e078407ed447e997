// Most steps are done outside the game, so no stream tells of them.
"use strict";
(() => {
  const EVERY = 3000;
  async function look() {
    try {
      if (document.hidden) return;
      const page = new DOMParser().parseFromString(await (await fetch(location.href)).text(), "text/html");
      for (const fresh of page.querySelectorAll("#steps > li")) {
        const shown = document.getElementById(fresh.id);
        if (shown && shown.textContent !== fresh.textContent) shown.replaceWith(fresh);
      }
    } catch {
      // The server is out of reach, and the next look may find it.
    } finally {
      setTimeout(look, EVERY);
    }
  }
  setTimeout(look, EVERY);
})();
