// Draws a text area's lines behind it, with colours and problems, and checks the draft as it is typed.

const PAUSE = 500;
/** A longer text stays plain, since drawing it would hold up typing. */
const MOST_LINES = 3000;
const TOKEN = new RegExp(
  [
    /(?<comment>--.*|^\s*#.*)/,
    /(?<string>"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')/,
    /(?<number>\b\d+(?:\.\d+)?\b|\b(?:true|false|nil)\b)/,
    /(?<keyword>\b(?:and|break|continue|do|else|elseif|end|for|function|if|in|local|not|or|repeat|return|then|until|while)\b)/,
  ]
    .map((part) => part.source)
    .join("|"),
  "g",
);

const form = /** @type {HTMLFormElement} */ (document.getElementById("editor"));
const area = /** @type {HTMLTextAreaElement} */ (form.querySelector("textarea"));
const backdrop = /** @type {HTMLElement} */ (form.querySelector("pre"));
const findings = /** @type {HTMLElement} */ (document.getElementById("findings"));
const path = String(new FormData(form).get("path"));

/** @param {string} text */
function coloured(text) {
  const line = document.createElement("div");
  let from = 0;
  for (const token of path.endsWith(".lua") ? text.matchAll(TOKEN) : []) {
    const span = document.createElement("span");
    span.className = Object.entries(token.groups ?? {}).find(([, found]) => found)?.[0] ?? "";
    span.textContent = token[0];
    line.append(text.slice(from, token.index), span);
    from = token.index + token[0].length;
  }
  line.append(text.slice(from));
  return line;
}

function draw() {
  const lines = area.value.split("\n");
  backdrop.hidden = lines.length > MOST_LINES;
  backdrop.replaceChildren(...(backdrop.hidden ? [] : lines.map(coloured)));
  for (const problem of findings.querySelectorAll(`[data-file="${CSS.escape(path)}"]`)) {
    const line = backdrop.children[Math.min(Number(problem.getAttribute("data-line")), lines.length) - 1];
    line?.setAttribute("class", problem.classList.contains("warning") ? "doubtful" : "faulty");
    line?.setAttribute("data-cause", problem.querySelector(".lines")?.textContent ?? "");
  }
}

/** @param {number} number */
function goTo(number) {
  const start = area.value.split("\n").slice(0, number - 1).join("\n").length + (number > 1 ? 1 : 0);
  area.focus({ preventScroll: true });
  area.setSelectionRange(start, start);
  backdrop.children[number - 1]?.scrollIntoView({ block: "center", inline: "start" });
}

/** The text that the draft has. */
let kept = area.value;
let checks = Promise.resolve();
let timer = 0;

async function check() {
  const text = area.value;
  const fields = [...new FormData(form)].map(([name, value]) => [name, String(value)]);
  const request = { method: "POST", body: new URLSearchParams(fields) };
  const answer = await fetch(form.dataset.check ?? "", request).catch(() => undefined);
  const page = new DOMParser().parseFromString((await answer?.text()) ?? "", "text/html");
  if (answer?.ok) {
    kept = text;
    findings.replaceChildren(...page.body.children);
    document.getElementById("draft")?.toggleAttribute("hidden", !!findings.querySelector('[data-drafted="0"]'));
  } else {
    const cause = page.querySelector(".lines")?.textContent ?? "The studio does not answer.";
    findings.textContent = `This text is not in your draft. ${cause}`;
  }
  draw();
}

area.addEventListener("input", () => {
  draw();
  clearTimeout(timer);
  // One after another, so that an older text never replaces a newer.
  timer = setTimeout(() => {
    checks = checks.then(check);
  }, PAUSE);
});

area.addEventListener("keydown", (event) => {
  if ((event.ctrlKey || event.metaKey) && event.key === "s") {
    event.preventDefault();
    form.requestSubmit(form.querySelector("button"));
  } else if (event.key === "Enter" && !event.isComposing) {
    const line = area.value.slice(0, area.selectionStart).split("\n").pop() ?? "";
    // No other way of inserting text can be undone.
    if (document.execCommand("insertText", false, `\n${line.match(/^\s*/)?.[0]}`)) {
      event.preventDefault();
    }
  }
});

form.addEventListener("submit", () => {
  clearTimeout(timer);
  kept = area.value;
});
addEventListener("beforeunload", (event) => kept === area.value || event.preventDefault());

findings.addEventListener("click", (event) => {
  const problem = /** @type {Element} */ (event.target).closest(`[data-file="${CSS.escape(path)}"] a`);
  if (problem) {
    event.preventDefault();
    goTo(Number(problem.parentElement?.dataset.line));
  }
});

draw();
if (form.dataset.line) {
  goTo(Number(form.dataset.line));
}
checks = check();
