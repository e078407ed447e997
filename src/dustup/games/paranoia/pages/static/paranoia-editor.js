// The box under a thread: its preview and its pictures. Both also work without this script.
"use strict";
(() => {
  const OFFLINE = "The server did not answer. Your words are still here: try again.";

  async function ask(address, body) {
    const response = await fetch(address, { method: "POST", body, headers: { Accept: "application/json" } }).catch(() => null);
    if (response?.ok) return response;
    throw new Error((await response?.json().catch(() => null))?.message ?? OFFLINE);
  }

  const hidePreview = () => document.getElementById("preview")?.remove();
  document.addEventListener("dustup:sent", ({ target }) => { if (target.closest("#compose, #publish")) hidePreview(); });

  document.addEventListener("click", async (event) => {
    const button = event.target.closest("[data-preview]");
    if (!button) return;
    event.preventDefault();
    const { form } = button;
    try {
      const innerHTML = await (await ask(`${button.formAction}?fragment=1`, new FormData(form))).text();
      const preview = Object.assign(document.createElement("div"), { id: "preview", innerHTML });
      preview.dataset.client = "";
      hidePreview();
      form.after(preview);
      preview.scrollIntoView({ block: "nearest" });
    } catch (error) { Banners.complain(form, error.message); }
  });

  // A picture goes into its picker's own box, and the preview then shows it there.
  document.addEventListener("change", async ({ target: input }) => {
    if (!input.matches("[data-attach]") || !input.files.length) return;
    const { form } = input, body = new FormData();
    const box = form.elements[input.dataset.into], before = box.value.slice(0, box.selectionEnd);
    body.append("_csrf", form.elements._csrf.value);
    body.append("_picture", input.files[0]);
    input.setCustomValidity("Wait until the picture has been sent.");
    try {
      const { mark } = await (await ask(input.dataset.attach, body)).json();
      // Where the cursor was when it was chosen, since an upload can end in the middle of a word.
      const at = box.value.startsWith(before) ? before.length : box.value.length;
      box.setRangeText(`${at ? "\n\n" : ""}${mark}\n\n`, at, at, box.selectionEnd === at ? "end" : "preserve");
      box.dispatchEvent(new Event("input", { bubbles: true }));
      Banners.clear();
      input.value = "";
      form.querySelector("[data-preview]").click();
    } catch (error) { Banners.complain(form, error.message); }
    input.value = "";
    input.setCustomValidity("");
  });
})();
