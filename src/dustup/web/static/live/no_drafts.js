// Stands in for drafts.js on a page that has no box for prose.
const Drafts = {
  restore() {},
  save() {},
  sending() {},
  snapshot: () => ({}),

  // A command from another page can be finished here. Its draft stays if it has been added to since.
  accepted({ key, entries }, form) {
    if (key && JSON.stringify(Saved.get(key)?.entries) === JSON.stringify(entries)) Saved.set(key, null);
    if (!form) return;
    Fields.clear(form);
    form.closest("details.action")?.removeAttribute("open");
  },
};
