// Keeps each command form that has room for prose, whole, until it is sent.
//
// A draft belongs to its form's fixed fields, such as the round, and to its `data-draft` if it has
// one. A form marked `data-revises` replaces earlier words, where others add new ones.
const Drafts = (() => {
  const PREFIX = "draft ";
  const DAY = 24 * 3600 * 1000;
  const ids = () => Fields.idsIn(document);
  const keyOf = (form, known = ids()) => PREFIX + Fields.formKey(form, known);
  const hasDraft = (form) => form?.matches("[data-command]") && form.querySelector("textarea") && !form.closest(":disabled");

  function formsByKey() {
    const known = ids();
    return new Map(Page.all("form").filter(hasDraft).map((form) => [keyOf(form, known), form]));
  }

  // The draft as a person would read it, for when its form has gone.
  function describe(form) {
    const prose = Page.all("textarea", form).filter((box) => box.value.trim() && box.value !== box.defaultValue);
    const filled = Page.all("[type=text], [type=number], select", form).filter((box) => box.value);
    return {
      words: prose.map((box) => [Fields.labelOf(box), box.value]),
      choices: [
        ...filled.map((box) => `${Fields.labelOf(box)}: ${box.selectedOptions?.[0].text ?? box.value}`),
        ...Page.all("input:checked", form).map(Fields.labelOf),
      ],
      title: [document.querySelector("h1"), form.closest("details")?.querySelector("summary")]
        .filter(Boolean).map((heading) => heading.textContent.trim()).join(" · "),
      address: location.pathname + location.search,
    };
  }

  function save(form) {
    if (!hasDraft(form)) return;
    Saved.set(keyOf(form), Fields.touched(form) && { ...Fields.read(form, ids()), ...describe(form), at: Date.now() });
  }

  let sending = null; // the key of the draft that is on its way
  let shown = new Map();

  // Fills the forms that have a draft, and lists the drafts that have no form.
  function restore() {
    if (!document.querySelector("header .seat")) return; // whoever is here has not signed in
    const forms = formsByKey();
    for (const [key, form] of forms) {
      const draft = !Fields.touched(form) && Saved.get(key);
      if (!draft) continue;
      Fields.write(form, draft, ids());
      if (key === sending || !draft.words.length) continue;
      for (let fold = form.closest("details"); fold; fold = fold.parentNode.closest("details")) fold.open = true;
    }
    const homeless = Saved.keys().filter((key) => key.startsWith(PREFIX) && !forms.has(key) && key !== sending);
    for (const key of homeless) if (!Saved.get(key).words.length && Date.now() - Saved.get(key).at > DAY) Saved.set(key, null);
    const unsent = homeless.filter((key) => Saved.get(key)?.words.length);
    Unsent.list(unsent);
    if (unsent.some((key) => shown.has(key))) Unsent.pointOut();
    shown = forms;
  }

  // What a form holds as it is sent.
  function snapshot(form) {
    const fields = Fields.read(form, ids());
    return { key: keyOf(form), entries: fields.entries, revises: form.hasAttribute("data-revises") || Boolean(fields.replaces) };
  }

  // What was entered after the form was sent, with the choices that it was written under.
  function remainder(entries, sent) {
    const same = (key) => ["text", "checked", "choice"].every((part) => entries[key][part] === sent.entries[key]?.[part]);
    if (Object.keys(entries).every(same)) return null;
    if (sent.revises) return entries;
    return Object.fromEntries(Object.entries(entries).flatMap(([key, entry]) => {
      const before = sent.entries[key]?.text;
      if (before === undefined) return [[key, entry]];
      if (same(key)) return [];
      return [[key, { text: entry.text.startsWith(before) ? entry.text.slice(before.length).trimStart() : entry.text }]];
    }));
  }

  // Takes out of a draft what the server has accepted. An update may have replaced the form meanwhile.
  function accepted(sent, original) {
    const form = original?.isConnected ? original : formsByKey().get(sent.key);
    const draft = form ? Fields.read(form, ids()) : Saved.get(sent.key);
    const entries = draft && remainder(draft.entries, sent);
    if (!form) return Saved.set(sent.key, entries && { ...draft, entries, replaces: null });
    Fields.clear(form);
    if (entries) Fields.write(form, { entries }, ids());
    else form.closest("details.action")?.removeAttribute("open");
    save(form);
  }

  for (const name of ["input", "change"]) document.addEventListener(name, ({ target }) => save(target.form));
  addEventListener("dustup:drawn", restore, true); // before any other script looks at the boxes

  Saved.watch((key) => {
    if (!key.startsWith(PREFIX)) return;
    Taps.guard(() => {
      const form = formsByKey().get(key);
      if (form) Fields.clear(form);
      restore();
    });
  });

  return { restore, save, snapshot, accepted, sending(sent) { sending = sent?.key; } };
})();
