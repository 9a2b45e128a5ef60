const byId = (id) => document.getElementById(id);
const marks = byId("marks");
let saving = Promise.resolve(true); // one save at a time, each on top of the last
let pending = 0;
let typing = null;
let marksAreUnsaved = false;
let mendIsUnsaved = false;
byId("mend")?.addEventListener("input", () => (mendIsUnsaved = true));

// The server answers a form with the whole page. Only the live parts that changed are taken from
// it, so that nothing being typed is lost.
const served = new Map([...document.querySelectorAll("[data-live]")].map((e) => [e.id, e.outerHTML]));
function show(html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  for (const part of page.querySelectorAll("[data-live]")) {
    if (served.get(part.id) === part.outerHTML) continue;
    served.set(part.id, part.outerHTML);
    const drafts = [...(byId(part.id)?.querySelectorAll("[data-draft]:not([data-sending])") ?? [])];
    byId(part.id)?.replaceWith(part);
    for (const draft of drafts) lineOf(draft)?.append(draft);
  }
}

function lineOf(draft) {
  const files = [...document.querySelectorAll("[data-source]")];
  const file = files.find((each) => each.dataset.source === draft.elements.file.value);
  return file?.querySelector(".source").children[draft.elements.line.value - 1];
}

async function post(form, fields) {
  if (byId("version")) fields.set("version", byId("version").textContent);
  let problem = "";
  try {
    const response = await fetch(form.getAttribute("action") ?? location.pathname, { method: "POST", body: fields });
    if (response.ok) show(await response.text());
    else problem = await response.text();
  } catch {
    problem = "Not saved: the desk has stopped. Copy what you typed, and run `grade review` again.";
  }
  if (form === marks) marksAreUnsaved = Boolean(problem);
  byId("problem").textContent = problem;
  byId("problem").hidden = !problem;
  byId("saved").textContent = problem ? "Not saved" : "Saved";
  pending -= 1;
  return !problem;
}

function send(form, action) {
  const fields = new URLSearchParams(new FormData(form));
  fields.set("action", action);
  pending += 1;
  byId("saved").textContent = action.endsWith("mend") ? "Grading…" : "Saving…";
  return (saving = saving.then(() => post(form, fields)));
}

function saveTyping() {
  if (typing === null) return;
  clearTimeout(typing);
  typing = null;
  send(marks, "marks");
}

async function leave(link) {
  saveTyping();
  await saving;
  if (!marksAreUnsaved) location.assign(link.href);
}

marks?.addEventListener("input", (event) => {
  clearTimeout(typing);
  typing = setTimeout(saveTyping, event.target.type === "checkbox" ? 0 : 600);
});

document.addEventListener("submit", async (event) => {
  event.preventDefault();
  const { target: form, submitter } = event;
  if ("sending" in form.dataset) return;
  form.dataset.sending = "";
  saveTyping();
  const isSaved = await send(form, submitter?.value ?? "marks");
  delete form.dataset.sending;
  if (!isSaved) return;
  if (submitter?.value === "mend") mendIsUnsaved = false;
  if (!("keepsText" in form.dataset)) form.reset();
  if (submitter?.dataset.then) leave(byId(submitter.dataset.then));
  if (submitter?.value === "mend") scrollTo(0, 0);
});

document.addEventListener("click", (event) => {
  // The second click of two would land on whatever has taken the button's place.
  if (event.detail > 1 && event.target.closest("button")) return event.preventDefault();
  const link = event.target.closest(".bar a");
  if (link && !(event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    leave(link);
  }
  if (!event.target.matches(".commentable .number")) return;
  const form = byId("line-comment").content.firstElementChild.cloneNode(true);
  form.elements.file.value = event.target.closest("[data-source]").dataset.source;
  form.elements.line.value = event.target.textContent;
  form.dataset.draft = "";
  event.target.parentElement.append(form);
  form.elements.comment.focus();
});

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.matches("textarea, select, input:not([type=checkbox])")) {
    if (event.key !== "Escape") return;
    event.target.blur();
    event.target.closest("[data-draft]")?.remove();
    return;
  }
  const controls = [...document.querySelectorAll("[data-key]")];
  const control = controls.find((each) => each.dataset.key.split(" ").includes(event.key));
  if (!control) return;
  event.preventDefault();
  if (!control.matches("textarea")) return control.click();
  control.focus();
  control.setSelectionRange(control.value.length, control.value.length);
});

for (const side of document.querySelectorAll(".pair section")) {
  const shared = side.querySelector(".here");
  if (shared) side.scrollTop = shared.getBoundingClientRect().top - side.getBoundingClientRect().top - 120;
}

addEventListener("beforeunload", (event) => {
  const hasDraft = [...document.querySelectorAll("[data-draft] [name=comment]")].some((e) => e.value);
  saveTyping();
  if (pending || hasDraft || marksAreUnsaved || mendIsUnsaved) event.preventDefault();
});
