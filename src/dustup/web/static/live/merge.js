// Merges a new drawing into the page. It reuses the elements that are there, so that typing, focus,
// chosen files and open folds survive. An element marked `data-client` is a script's, and is left alone.
// One marked `data-same` stands for the element on the page that has its id.
const Merge = (() => {
  const CLIENT_ATTRIBUTES = new Set(["open", "aria-busy", "aria-disabled", "data-settling", "data-pending"]);
  const isClient = (node) => node.nodeType === 1 && node.hasAttribute("data-client");

  function identity(node, ids) {
    if (node.nodeType !== 1) return node.nodeName;
    const id = node.getAttribute("id") ?? "";
    if (node.matches("form[data-command]")) return `FORM#${id}${Fields.formKey(node, ids)}`;
    if (id) return `${node.nodeName}#${id}`;
    if (node.matches("option")) return `OPTION${Fields.choiceKey(node, ids)}`;
    if (node.matches("input, select, textarea")) return `${node.nodeName}${node.type}${Fields.boxKey(node, ids)}`;
    const mark = `${node.nodeName}.${node.getAttribute("class")}`;
    const inner = node.matches("label") ? node.querySelector("input, select, textarea")
      : node.matches("details.action") ? node.querySelector(":scope > summary + form[data-command]") : null;
    if (inner) return mark + identity(inner, ids);
    if (node.matches("button")) return mark + Fields.choiceKey(node, ids);
    return node.matches("details") ? mark + node.querySelector("summary")?.textContent : mark;
  }

  function mergeNode(old, fresh, ids) {
    if (old.nodeType !== 1) {
      if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
      return;
    }
    if (fresh.hasAttribute("data-same") || old.isEqualNode(fresh)) return;
    for (const name of old.getAttributeNames()) {
      if (!CLIENT_ATTRIBUTES.has(name) && !fresh.hasAttribute(name)) old.removeAttribute(name);
    }
    for (const { name, value } of fresh.attributes) {
      if (!CLIENT_ATTRIBUTES.has(name) && old.getAttribute(name) !== value) old.setAttribute(name, value);
    }
    mergeChildren(old, fresh, ids);
    const preset = old.matches("select") && !old.touched && old.querySelector("[selected]");
    if (preset) preset.selected = true;
  }

  function mergeChildren(old, fresh, ids) {
    const spare = new Map();
    for (const node of [...old.childNodes].filter((each) => !isClient(each))) {
      const mark = identity(node, ids.old);
      spare.has(mark) ? spare.get(mark).push(node) : spare.set(mark, [node]);
    }
    const pairs = [...fresh.childNodes].map((node) => [spare.get(identity(node, ids.fresh))?.shift(), node]);
    for (const node of [...spare.values()].flat()) node.remove();
    let place = old.firstChild;
    for (const [kept, node] of pairs) {
      if (kept) mergeNode(kept, node, ids);
      while (kept && place && isClient(place)) place = place.nextSibling;
      if (kept === place) place = place.nextSibling;
      // An element that moves is laid out and read aloud again, and loses its focus and a phone's
      // keyboard. So what is in its way moves, if it has the focus or that is only text.
      else if (kept && (kept.contains(document.activeElement) || (place?.nodeType === 3 && place.nextElementSibling === kept))) {
        const before = [];
        for (; place !== kept; place = place.nextSibling) before.push(place);
        kept.after(...before);
        place = kept.nextSibling;
      } else old.insertBefore(kept ?? node, place);
    }
  }

  // Gives false, and changes nothing, if the drawing counts on an element that is not there.
  function into(region, html) {
    const { content } = Page.make("template", { innerHTML: html });
    const same = Page.all("[data-same]", content).map((stub) => [stub, document.getElementById(stub.id)]);
    if (same.some(([stub, kept]) => kept?.nodeName !== stub.nodeName)) return false;
    const ids = { old: Fields.idsIn(region), fresh: Fields.idsIn(content) };
    const entered = Page.all("form", region).filter(Fields.touched).map((form) => [form, Fields.read(form, ids.old)]);
    for (const [form] of entered) Fields.expectPresent(form); // as the server last drew it
    mergeChildren(region, content, ids);
    for (const [stub, kept] of same) if (stub.isConnected) stub.replaceWith(kept);
    for (const [form, fields] of entered) if (form.isConnected) Fields.write(form, fields, ids.fresh);
    return true;
  }

  return { into };
})();
