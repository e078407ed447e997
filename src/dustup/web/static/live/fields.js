// Reads what a person has entered in a form, and puts it back.
//
// Commands name people, and names change. So a page lists ids by name in `data-ids` attributes,
// and forms, boxes and choices are recognized by those. A thing with no id goes by its first name.
"use strict";

const Fields = (() => {
  function idsIn(root) {
    const listed = (name) => Page.all(`[${name}]`, root).flatMap((list) => Object.entries(JSON.parse(list.getAttribute(name))));
    return new Map([
      ...listed("data-former-names").map(([name, [first]]) => [name, first]),
      ...listed("data-ids").map(([name, id]) => [name, [id]]),
    ]);
  }

  const withIds = (data, ids) => JSON.stringify(data, (_, value) => ids.get(value) ?? value);
  const givenBox = (form) => form.querySelector("[name=_given]");

  // A form is the same one for as long as it sends the same command in the same round.
  function formKey(form, ids) {
    const { turn, expect, ...given } = JSON.parse(givenBox(form).value);
    return withIds(given, ids) + (form.dataset.draft ?? "");
  }

  function choiceKey(choice, ids) {
    const several = choice.value.startsWith("{") && choice.closest("[name=_choice]");
    return withIds(several ? JSON.parse(choice.value) : choice.value, ids);
  }

  const ticks = (box) => box.matches("[type=checkbox], [type=radio]");

  function boxKey(box, ids) {
    const [, field, part] = box.name.match(/^([^.]*)\.?(.*)$/s);
    return withIds([field, part], ids) + (ticks(box) ? choiceKey(box, ids) : "");
  }

  function boxes(form, ids) {
    const found = new Map();
    for (const box of Page.all("input:not([type=hidden], [type=file]), select, textarea", form)) {
      let key = boxKey(box, ids);
      while (found.has(key)) key += "+";
      found.set(key, box);
    }
    return found;
  }

  function labelOf(box) {
    const parts = [...(box.labels[0]?.childNodes ?? [])].filter((node) => node !== box);
    return parts.map((node) => node.textContent).join("").trim();
  }

  function entry(box, ids) {
    if (ticks(box)) return { checked: box.checked, shown: labelOf(box) };
    if (!box.matches("select")) return { text: box.value };
    const [option] = box.selectedOptions;
    return option ? { choice: choiceKey(option, ids), shown: option.text } : box.missing;
  }

  const touched = (form) => [...form.elements].some((box) => box.touched);

  // Only the boxes that were touched: the others follow the server. An edit also keeps the value
  // that it set out to replace, so that it is refused if somebody else gets there first.
  function read(form, ids) {
    const entries = [...boxes(form, ids)].filter(([, box]) => box.touched).map(([key, box]) => [key, entry(box, ids)]);
    const { expect } = JSON.parse(givenBox(form)?.value ?? "{}");
    const replaces = expect === undefined ? null : { expect };
    return { entries: Object.fromEntries(entries), replaces };
  }

  const gone = ({ shown }) => `“${shown}” is no longer one of the choices.`;

  // Another choice never takes the place of one that has gone: the person must choose again.
  function choose(select, wanted, ids) {
    const index = [...select.options].findIndex((option) => choiceKey(option, ids) === wanted.choice);
    if (select.selectedIndex !== index) select.selectedIndex = index;
    select.missing = index < 0 ? wanted : null;
    select.setCustomValidity(index < 0 ? `${gone(wanted)} Choose again.` : "");
  }

  function write(form, { entries, replaces }, ids) {
    const present = boxes(form, ids), lost = [];
    for (const [key, wanted] of Object.entries(entries)) {
      const box = present.get(key);
      if (!box) {
        if (wanted.checked) lost.push(wanted);
        continue;
      }
      box.touched = true;
      if (ticks(box)) box.checked = wanted.checked;
      else if (box.matches("select")) {
        const known = box.missing;
        choose(box, wanted, ids);
        if (box.missing && !known) lost.push(wanted);
      } else if (box.value !== wanted.text) box.value = wanted.text;
    }
    if (replaces?.expect !== undefined) {
      form.present = givenBox(form).value;
      givenBox(form).value = JSON.stringify({ ...JSON.parse(form.present), expect: replaces.expect });
    }
    // A form that is being sent can use up its own choice.
    if (lost.length && !form.hasAttribute("aria-busy")) Banners.complain(form, lost.map(gone).join(" "));
  }

  // After a refusal, the same edit can be made knowingly.
  function expectPresent(form) {
    if (form.present) givenBox(form).value = form.present;
    form.present = null;
  }

  function mend(box) {
    if (box.missing) box.setCustomValidity("");
    box.missing = null;
  }

  function clear(form) {
    for (const box of form.elements) {
      box.touched = false;
      mend(box);
    }
    expectPresent(form);
    HTMLFormElement.prototype.reset.call(form);
  }

  for (const name of ["input", "change"]) {
    addEventListener(name, ({ target }) => {
      // Leaving a box reports a change too, even if the form was sent and emptied meanwhile.
      if (name === "change" && !target.matches("select") && !ticks(target)) return;
      target.touched = true;
      mend(target);
    }, true);
  }

  return { idsIn, formKey, choiceKey, boxKey, labelOf, touched, read, write, expectPresent, clear };
})();
