const form = document.querySelector("form");
const progress = document.getElementById("progress");
const result = document.getElementById("result");
// Version control and editors keep much in a project's folder, and none of it is the program.
const CLUTTER = /(^|\/)(\.git|\.vs|\.idea|node_modules|__pycache__|\.venv)\//;
let latest = 0; // a newer upload takes the place of one that is still being checked

function say(text, isProblem = false) {
  progress.textContent = text;
  progress.className = isProblem ? "problem" : "";
}

async function check(files) {
  const own = ++latest;
  const body = new FormData();
  body.set("assignment", form.elements.assignment.value);
  files = files.filter(([path]) => !CLUTTER.test(path));
  for (const [path, file] of files) body.append("work", file, path);
  result.replaceChildren();
  if (files.reduce((sum, [, file]) => sum + file.size, 0) > form.dataset.mostMb * 2 ** 20) {
    return say(`That is over ${form.dataset.mostMb} MB. Send only your source files.`, true);
  }
  say("Sending…");
  // Built from the parts, as fetch refuses an address that holds a passphrase.
  const tickets = new URL("tickets", location.origin + location.pathname);
  try {
    let response = await fetch(tickets, { method: "POST", body });
    let text = await response.text();
    const ticket = text.trim();
    while (response.status === 202 && own === latest) {
      response = await fetch(`${tickets}/${ticket}`);
      text = await response.text();
      if (response.status === 202 && own === latest) say(text);
    }
    if (own !== latest) return;
    say(response.ok ? "" : text, !response.ok);
    if (response.ok) result.innerHTML = text; // the server has escaped it
  } catch {
    say("The server could not be reached. Check your connection, and try again.", true);
  }
}

async function filesUnder(entry) {
  if (entry.isFile) return [[entry.fullPath, await new Promise((...ends) => entry.file(...ends))]];
  if (CLUTTER.test(`${entry.fullPath}/`)) return [];
  const reader = entry.createReader();
  const found = [];
  for (let batch; (batch = await new Promise((...ends) => reader.readEntries(...ends))).length; ) {
    found.push(...(await Promise.all(batch.map(filesUnder))).flat());
  }
  return found;
}

function showSpec() {
  for (const spec of document.querySelectorAll("[data-spec]")) {
    spec.hidden = spec.dataset.spec !== form.elements.assignment.value;
  }
}
showSpec();

form.addEventListener("change", ({ target }) => {
  if (target.type !== "file") return showSpec();
  check([...target.files].map((file) => [file.webkitRelativePath || file.name, file]));
  target.value = ""; // so that the same file can be chosen again
});

addEventListener("dragover", (event) => {
  event.preventDefault();
  document.body.classList.add("dragging");
});
addEventListener("dragleave", () => document.body.classList.remove("dragging"));
addEventListener("drop", async (event) => {
  event.preventDefault();
  document.body.classList.remove("dragging");
  const entries = [...event.dataTransfer.items].map((item) => item.webkitGetAsEntry()).filter(Boolean);
  const plain = [...event.dataTransfer.files].map((file) => [file.name, file]);
  check(entries.length ? (await Promise.all(entries.map(filesUnder))).flat() : plain);
});
