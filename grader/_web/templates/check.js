const form = document.querySelector("form");
const picker = form.elements.assignment;
const progress = document.getElementById("progress");
const leftOut = document.getElementById("left-out");
const result = document.getElementById("result");
// Grading never looks into these folders either.
const CLUTTER = /^(\..*|cmake-build-.*|CMakeFiles|_deps|node_modules|site-packages|__pycache__|__MACOSX)$/;
// A student may keep sources under one of these names, so those are still sent.
const BUILD_FOLDER = /^(target|build|out|bin|obj|dist|Debug|Release|x64|venv)$/;
const COMPILED = /\.(class|o|obj|a|so|dylib|dll|exe|pyc|pdb|ilk|ipch|pch|gch)$|^(a\.out|activate_this\.py)$/i;
const SUFFIXES = form.dataset.suffixes.split(" ");
let latest = 0; // a newer request takes the place of one that is still being answered
let work = []; // the server keeps nothing, so the page sends this again with each question

function say(line, text, isProblem = false) {
  line.textContent = text;
  line.className = isProblem ? "problem" : "";
}

// The name of the folder or file that makes this path no part of the program, if any.
function reasonToLeaveOut(path, isOnlyRoot) {
  const folders = path.split("/").filter(Boolean);
  const name = folders.pop();
  if (!folders.length && isOnlyRoot) return undefined;
  // The folder that was chosen may be called anything.
  const inner = folders.slice(isOnlyRoot ? 1 : 0);
  const isSource = SUFFIXES.some((suffix) => name.toLowerCase().replace(/\.txt$/, "").endsWith(suffix));
  const folder = inner.find((each) => CLUTTER.test(each) || (!isSource && BUILD_FOLDER.test(each)));
  return folder ? `${folder}/` : COMPILED.test(name) ? name : undefined;
}

async function take(files) {
  const own = ++latest;
  const roots = new Set(files.map(([path]) => path.split("/").find(Boolean)));
  const reasons = files.map(([path]) => reasonToLeaveOut(path, roots.size === 1));
  const names = [...new Set(reasons.filter(Boolean))].sort();
  const more = names.length > 6 ? ` and ${names.length - 6} more` : "";
  leftOut.textContent = names.length ? `Left out, as made by tools: ${names.slice(0, 6).join(", ")}${more}` : "";
  files = files.filter((_, index) => !reasons[index]);
  work = [];
  result.replaceChildren();
  if (!files.length) return say(progress, "That holds no source files. Choose the folder that has them.", true);
  if (files.reduce((sum, [, file]) => sum + file.size, 0) > form.dataset.mostMb * 2 ** 20) {
    return say(progress, `That is over ${form.dataset.mostMb} MB. Send only your source files.`, true);
  }
  try {
    // Copied now, so that later questions are about the work that the result is about.
    const copies = await Promise.all(files.map(async ([path, file]) => [path, new Blob([await file.arrayBuffer()])]));
    if (own !== latest) return;
    work = copies;
  } catch {
    return say(progress, "A file could not be read. Choose your work again.", true);
  }
  check();
}

// The answer as HTML that the server has escaped. If there is none, `line` says why.
async function ask(body, line) {
  const own = ++latest;
  for (const [path, file] of work) body.append("work", file, path);
  say(line, "Sending…");
  // Built from the parts, as fetch refuses an address that holds a passphrase.
  const tickets = new URL("tickets", location.origin + location.pathname);
  try {
    let response = await fetch(tickets, { method: "POST", body });
    let text = await response.text();
    const ticket = text.trim();
    while (response.status === 202 && own === latest) {
      response = await fetch(`${tickets}/${ticket}`);
      text = await response.text();
      if (response.status === 202 && own === latest) say(line, text);
    }
    if (own !== latest) return undefined;
    say(line, response.ok ? "" : text, !response.ok);
    return response.ok ? text : undefined;
  } catch {
    if (own === latest) say(line, "The server could not be reached. Check your connection, and try again.", true);
  }
}

async function check() {
  const body = new FormData();
  body.set("assignment", picker.value);
  result.replaceChildren();
  const html = await ask(body, progress);
  if (!html) return;
  result.innerHTML = html;
  restoreOwnInput();
  // Staff may have changed the rules since the page was opened.
  const spec = showSpec(result.querySelector("h2").dataset.assignment);
  spec?.lastElementChild.replaceChildren(result.querySelector("template").content);
}

// What the student has typed as an input of their own outlasts a new upload, and another case.
const ownInput = new Map();
function keyOf(field) {
  const kept = field.name === "input" ? [] : [field.form.elements.case.value];
  return JSON.stringify([result.querySelector("h2").dataset.assignment, ...kept, field.name]);
}
result.addEventListener("input", ({ target }) => target.form?.matches(".own") && ownInput.set(keyOf(target), target.value));
function restoreOwnInput() {
  for (const field of result.querySelectorAll(".own textarea, .own input:not([type])")) {
    const typed = ownInput.get(keyOf(field));
    if (typed !== undefined && `${typed}\n` !== field.value) field.value = typed;
  }
}

// A case in full, or an input of the student's own.
result.addEventListener("submit", async (event) => {
  event.preventDefault();
  const body = new FormData(event.target);
  for (const [key, value] of Object.entries(result.querySelector("h2").dataset)) body.set(key, value);
  result.querySelector("[role=status]")?.remove();
  const line = document.createElement("p");
  line.setAttribute("role", "status");
  event.target.after(line);
  const html = await ask(body, line);
  if (!html) return;
  const place = document.getElementById("case");
  place.innerHTML = html;
  restoreOwnInput();
  place.scrollIntoView();
});

async function filesUnder(entry, isInside) {
  if (entry.isFile) return [[entry.fullPath, await new Promise((...ends) => entry.file(...ends))]];
  // It may be huge, so it is not read. One empty file stands for it, to be named as left out.
  if (isInside && CLUTTER.test(entry.name)) return [[`${entry.fullPath}/unread`, new Blob()]];
  const reader = entry.createReader();
  const found = [];
  for (let batch; (batch = await new Promise((...ends) => reader.readEntries(...ends))).length; ) {
    found.push(...(await Promise.all(batch.map((each) => filesUnder(each, true)))).flat());
  }
  return found;
}

function showSpec(name) {
  const specs = [...document.querySelectorAll("[data-spec]")];
  for (const spec of specs) spec.open = spec.dataset.spec === name;
  const shown = specs.find((spec) => spec.open);
  shown?.parentElement.prepend(shown);
  return shown;
}

form.addEventListener("change", ({ target }) => {
  if (target === picker) {
    showSpec(picker.value);
    if (work.length) check();
    return;
  }
  take([...target.files].map((file) => [file.webkitRelativePath || file.name, file]));
  target.value = ""; // so that the same file can be chosen again
});

// Text may be dragged into a box on the page.
const hasFiles = (event) => event.dataTransfer.types.includes("Files");
addEventListener("dragover", (event) => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  document.body.classList.add("dragging");
});
addEventListener("dragleave", () => document.body.classList.remove("dragging"));
addEventListener("drop", async (event) => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  document.body.classList.remove("dragging");
  const entries = [...event.dataTransfer.items].map((item) => item.webkitGetAsEntry()).filter(Boolean);
  const plain = [...event.dataTransfer.files].map((file) => [file.name, file]);
  const found = await Promise.all(entries.map((entry) => filesUnder(entry, entries.length > 1)));
  take(entries.length ? found.flat() : plain);
});
