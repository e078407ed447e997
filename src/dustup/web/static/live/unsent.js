// Lists, at the foot of the page, the drafts whose forms are not on it.
const Unsent = (() => {
  const { make } = Page;
  const fold = make("details", { id: "unsent", className: "panel" });
  let listed = "[]";

  function copyButton(text) {
    const button = make("button", { type: "button" }, "Copy");
    button.addEventListener("click", () => {
      getSelection().selectAllChildren(text);
      // Plain HTTP has no clipboard API. If this fails too, the words are at least selected.
      if (document.execCommand("copy")) button.textContent = "Copied";
    });
    return button;
  }

  function item(key) {
    const { title, address, words, choices } = Saved.get(key);
    const discard = make("button", { type: "button", className: "danger" }, "Discard");
    discard.addEventListener("click", () => {
      if (!confirm("Discard this draft?")) return;
      Saved.set(key, null);
      Taps.guard(Drafts.restore);
    });
    const elsewhere = address && address !== location.pathname + location.search;
    const parts = words.flatMap(([label, typed]) => {
      const text = make("p", { className: "as-typed", dir: "auto" }, typed);
      return [make("p", { className: "hint" }, label), text, copyButton(text)];
    });
    return make("li", {},
      make("b", {}, elsewhere ? make("a", { href: address }, title || "Its page") : title),
      make("p", { className: "hint" }, choices.join(" · ")), ...parts, " ", discard);
  }

  function list(keys) {
    keys.sort((a, b) => Saved.get(b).at - Saved.get(a).at);
    const state = JSON.stringify(keys.map((key) => [key, Saved.get(key).at]));
    if (state === listed) return;
    listed = state;
    if (!keys.length) return fold.remove();
    fold.replaceChildren(make("summary", {}, `Unsent drafts (${keys.length})`), make("ul", { className: "plain-list" }, ...keys.map(item)));
    document.getElementById("live").after(fold);
  }

  function pointOut() {
    fold.open = true;
    const link = make("a", { href: "#unsent" }, "Unsent drafts");
    link.addEventListener("click", () => Taps.guard(() => { link.parentNode.hidden = true; }));
    Banners.toast("The box that you were writing in has gone. Your words are kept under ", link, ".");
  }

  return { list, pointOut };
})();
