// A person's drafts leave this browser with them, and follow them to a new link.
(() => {
  const fates = JSON.parse(document.body.dataset.oldSeats ?? "{}");

  function forget(seat, heir) {
    for (const key of Saved.stored(`${seat}/`)) {
      const name = key.slice(seat.length + 1);
      if (heir && name.startsWith("draft ") && !Saved.get(name)) {
        const draft = JSON.parse(localStorage.getItem(key));
        Saved.set(name, { ...draft, address: draft.address.replace(seat, heir) });
      }
      localStorage.removeItem(key);
    }
  }

  for (const [seat, fate] of Object.entries(fates)) forget(seat, fate === "adopt" && Page.seat);

  document.addEventListener("submit", (event) => {
    if (event.target.id !== "sign-out") return;
    const unsent = Saved.keys().some((key) => key === "pending" || Saved.get(key).words?.length);
    if (unsent && !confirm("Signing out discards what you have not sent yet. Sign out?")) return event.preventDefault();
    forget(Page.seat);
  }, true);
})();
