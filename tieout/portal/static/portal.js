// The pages work without this file. It adds the trace panel, live verdicts and local times.
"use strict";

function localise(root) {
  for (const time of root.querySelectorAll("time")) {
    const style = "day" in time.dataset ? { dateStyle: "full" } : { dateStyle: "medium", timeStyle: "short" };
    time.title = time.textContent;
    time.textContent = new Date(time.dateTime).toLocaleString(document.documentElement.lang, style);
  }
}

// Fetches a page and shows one part of it. A later call for the same place cancels an earlier one.
async function show(place, selector, failure, url, options = {}) {
  place.pending?.abort();
  const { signal } = (place.pending = new AbortController());
  try {
    const page = await (await fetch(url, { ...options, signal })).text();
    const part = new DOMParser().parseFromString(page, "text/html").querySelector(selector);
    place.replaceChildren(...part.childNodes);
    localise(place);
  } catch {
    if (!signal.aborted) place.textContent = failure;
  }
}

const panel = document.getElementById("panel");
const proof = panel.querySelector("div");
let traced;

document.addEventListener("click", async (event) => {
  for (const menu of document.querySelectorAll(".menu[open]")) {
    if (!menu.querySelector("summary").contains(event.target)) menu.open = false;
  }
  const figure = event.target.closest("a[data-trace]");
  if (!figure || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  traced?.removeAttribute("aria-current");
  (traced = figure).setAttribute("aria-current", "true");
  await show(proof, "#proof", panel.dataset.failed, figure.href);
  panel.show();
  panel.scrollTop = 0;
  proof.focus({ preventScroll: true });
  figure.scrollIntoView({ block: "nearest" });
});
panel.addEventListener("close", () => {
  traced.removeAttribute("aria-current");
  traced.focus();
});
document.addEventListener("keydown", (event) => event.key === "Escape" && panel.close());

const editor = document.querySelector("form.editor");
if (editor) {
  const verdict = document.getElementById("verdict");
  let unsaved = "unsaved" in editor.dataset;
  let pause;
  editor.addEventListener("input", () => {
    unsaved = true;
    clearTimeout(pause);
    const request = { method: "POST", body: new URLSearchParams(new FormData(editor)) };
    pause = setTimeout(() => show(verdict, "#verdict", verdict.dataset.failed, editor.action, request), 350);
  });
  editor.addEventListener("submit", () => (unsaved = false));
  addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
}

// Empty fields stay out of the address, and the API's fields fill its path.
for (const form of document.querySelectorAll("form.finder, form[data-path]")) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const query = new URLSearchParams([...new FormData(form)].filter(([, value]) => value));
    const path = form.getAttribute("action").replace(/\{(\w+)\}/g, (_, name) => {
      const value = query.get(name);
      query.delete(name);
      return encodeURIComponent(value);
    });
    location.assign(query.size ? `${path}?${query}` : path);
  });
}

const facets = document.querySelector(".facets");
if (facets && matchMedia("(max-width: 56rem)").matches) facets.open = false;

localise(document);
