// What every page shares. Pages are whole without it. It runs before they are drawn, so that the
// chosen theme does not flicker.

const root = document.documentElement;
root.dataset.theme = localStorage.getItem("theme") ?? "";

/** @param {HTMLElement} button */
function offerThemes(button) {
  button.hidden = false;
  button.addEventListener("click", () => {
    const preferred = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    root.dataset.theme = (root.dataset.theme || preferred) === "dark" ? "light" : "dark";
    localStorage.setItem("theme", root.dataset.theme);
  });
}

/**
 * Replaces the parts that differ, except one that somebody is busy in.
 * @param {HTMLElement} region
 * @param {string} html
 * @param {boolean} isLast
 */
function update(region, html, isLast) {
  const fresh = document.createElement("template");
  fresh.innerHTML = html;
  const selection = getSelection();
  for (const part of [...fresh.content.children]) {
    const old = region.querySelector(`#${part.id}`);
    const isSelected = old && selection && !selection.isCollapsed && selection.containsNode(old, true);
    const isBusy = !isLast && (isSelected || old?.contains(document.activeElement));
    if (old && !isBusy && !old.isEqualNode(part)) {
      old.replaceWith(part);
    }
  }
}

/**
 * A hidden page lets go of its stream, since a browser has only a few connections for each host.
 * @param {HTMLElement} region
 */
function keepCurrent(region) {
  /** @type {EventSource | undefined} */
  let source;
  let isOver = false;
  const offline = /** @type {HTMLElement} */ (document.getElementById("offline"));
  const follow = () => {
    source?.close();
    if (document.hidden || isOver) {
      return;
    }
    source = new EventSource(region.dataset.live ?? "");
    for (const kind of ["update", "last"]) {
      source.addEventListener(kind, (event) => {
        offline.hidden = true;
        isOver = kind === "last";
        update(region, event.data, isOver);
        if (isOver) {
          source?.close();
        }
      });
    }
    source.addEventListener("error", () => {
      offline.hidden = false;
    });
  };
  document.addEventListener("visibilitychange", follow);
  addEventListener("beforeunload", () => source?.close());
  follow();
}

/** @param {HTMLElement} input */
function filterLinks(input) {
  input.addEventListener("input", () => {
    const sought = /** @type {HTMLInputElement} */ (input).value.trim().toLowerCase();
    for (const link of all(input.dataset.filter ?? "")) {
      link.hidden = !link.title.toLowerCase().includes(sought);
    }
  });
}

/** @param {HTMLElement} node */
function lightLinks(node) {
  const id = CSS.escape(node.dataset.node ?? "");
  for (const kind of ["pointerenter", "focus", "pointerleave", "blur"]) {
    node.addEventListener(kind, () => {
      for (const link of all(`[data-from="${id}"], [data-to="${id}"]`)) {
        link.classList.toggle("lit", kind === "pointerenter" || kind === "focus");
      }
    });
  }
}

/** @param {HTMLElement} form */
function askFirst(form) {
  form.addEventListener("submit", (event) => confirm(form.dataset.confirm) || event.preventDefault());
}

/** @param {HTMLElement} form */
function guardUnsent(form) {
  const warn = (/** @type {Event} */ event) => event.preventDefault();
  form.addEventListener("keydown", (event) => {
    if ((event.ctrlKey || event.metaKey) && event.key === "s") {
      event.preventDefault();
      form.querySelector("button")?.click();
    }
  });
  form.addEventListener("input", () => addEventListener("beforeunload", warn));
  form.addEventListener("submit", () => removeEventListener("beforeunload", warn));
}

/**
 * @param {string} selector
 * @returns {NodeListOf<HTMLElement>}
 */
function all(selector) {
  return document.querySelectorAll(selector);
}

addEventListener("DOMContentLoaded", () => {
  all("#theme").forEach(offerThemes);
  all("[data-live]").forEach(keepCurrent);
  all("[data-filter]").forEach(filterLinks);
  all("[data-node]").forEach(lightLinks);
  all("[data-confirm]").forEach(askFirst);
  all("[data-guarded]").forEach(guardUnsent);
});
