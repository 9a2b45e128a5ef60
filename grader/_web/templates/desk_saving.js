// Saving forms, and leaving a page only when all that was typed on it is saved.
const byId = (id) => document.getElementById(id);
const marks = byId("marks");
let saving = Promise.resolve(true); // one save at a time, each on top of the last
let pending = 0;
let typing = null;
let marksProblem = ""; // why the marks are not saved, if they are not
let isLeaving = false;

// The marks save themselves. Any other text waits for its button.
const textFields = (part) => [...part.querySelectorAll("form textarea, form input:not([type])")];
const unsent = (part) => textFields(part).filter((e) => e.form !== marks && e.value !== e.defaultValue);

function say(problem) {
  byId("problem").textContent = problem;
  byId("problem").hidden = !problem;
}

// The server answers a form with the whole page. Only the live parts that changed are taken from
// it, so that nothing being typed is lost. `chosenGroup` is one whose ticks the form has decided.
const served = new Map([...document.querySelectorAll("[data-live]")].map((e) => [e.id, e.outerHTML]));
function show(html, chosenGroup) {
  const page = new DOMParser().parseFromString(html, "text/html");
  // A save can make another attempt count. This page's ticks and its editor are not for that one.
  if (workOn(page) !== workOn(document)) return isLeaving || leave(() => location.pathname);
  if (marks && chosenGroup) takeTicks(page, chosenGroup);
  addNewItems(page);
  for (const part of page.querySelectorAll("[data-live]")) {
    if (served.get(part.id) === part.outerHTML) continue;
    served.set(part.id, part.outerHTML);
    const old = byId(part.id);
    const drafts = [...(old?.querySelectorAll("[data-draft]:not([data-sending])") ?? [])];
    const begun = old ? unsent(old).map((field) => field.form) : [];
    const focused = document.activeElement;
    const line = [...(old?.querySelectorAll("button.number") ?? [])].indexOf(focused);
    old?.replaceWith(part);
    for (const draft of drafts) (lineOf(draft) ?? part).append(draft);
    for (const form of begun.filter((each) => !each.matches("[data-draft], [data-sending]"))) {
      copyInto([...part.querySelectorAll("form")].find((each) => subject(each) === subject(form)), form);
    }
    (focused.isConnected ? focused : part.querySelectorAll("button.number")[line])?.focus({ preventScroll: true });
  }
  watchRegrades();
}

// What a form is about, by which it is known in a newer page.
function subject(form) {
  const fixed = [...form.querySelectorAll("[type=hidden]:not([name=version]), button")];
  return JSON.stringify([form.getAttribute("action"), ...fixed.map((each) => each.value)]);
}

function copyInto(fresh, form) {
  for (const field of fresh ? form.querySelectorAll("select, input:not([type])") : []) {
    fresh.elements[field.name].value = field.value;
  }
}

// Ticks are not live, as some may be on their way to the server. An item that is new has none.
function addNewItems(page) {
  for (const box of page.querySelectorAll("#marks [type=checkbox]")) {
    const known = marks.elements[box.name];
    const row = box.parentElement;
    const group = marks.elements[`other.${box.name.split(".")[1]}`];
    if (known) known.parentElement.querySelector(".item").replaceWith(row.querySelector(".item"));
    else group?.parentElement.before(row);
    if (known) known.dataset.key = box.dataset.key;
  }
}

// Otherwise Done would save the ticks that lost a conflict over those that won it.
function takeTicks(page, group) {
  for (const { name, checked, value } of page.querySelectorAll("#marks fieldset input")) {
    if (name.split(".")[1] === group) Object.assign(marks.elements[name] ?? {}, { checked, value });
  }
}

const workOn = (page) => page.querySelector("main")?.dataset.work;

async function post(form, fields) {
  if (byId("version")) fields.set("version", byId("version").textContent);
  let problem = "";
  try {
    const response = await fetch(form.getAttribute("action") ?? location.pathname, {
      method: "POST",
      body: fields,
      headers: { Prefer: "respond-async" }, // a mend is then regraded after the answer
    });
    if (response.ok) show(await response.text(), form.querySelector("[data-group]")?.dataset.group);
    else problem = await response.text();
  } catch {
    problem = "Not saved: the desk has stopped. Copy what you typed, and run `grade review` again.";
  }
  if (form === marks) marksProblem = problem;
  if (marks && !problem) sessionStorage.setItem("lastSavedOn", location.pathname);
  say(problem || marksProblem);
  // A mend is saved only when its regrade ends, and the page then shows it.
  const isOnDisk = !["preview", "mend"].includes(fields.get("action"));
  byId("saved").textContent = problem || marksProblem ? "Not saved" : isOnDisk ? "Saved" : "";
  pending -= 1;
  return !problem;
}

function send(form, action) {
  const typed = new URLSearchParams(new FormData(form));
  pending += 1;
  byId("saved").textContent = "Saving…";
  return (saving = saving.then(() => {
    // The save before this one may have added an item to the marks, and ticked it.
    const fields = form === marks ? new URLSearchParams(new FormData(form)) : typed;
    fields.set("action", action);
    return post(form, fields);
  }));
}

function saveTyping() {
  if (typing === null) return;
  clearTimeout(typing);
  typing = null;
  send(marks, "marks");
}

// Until the next page is there, a key or a click that is meant for it would land on this one.
function setLeaving(value) {
  isLeaving = value;
  document.querySelector("main")?.toggleAttribute("inert", value);
}
addEventListener("pageshow", () => setLeaving(false));

// `where` is asked only when all is saved, as a save can change who is next.
async function leave(where) {
  saveTyping();
  setLeaving(true);
  await saving;
  if (marksProblem || unsent(document).length) return stay();
  location.assign(where());
}

function stay() {
  setLeaving(false);
  const [field] = unsent(document);
  if (!field) return;
  if (byId("saved").textContent !== "Not saved") {
    say("What you typed here is not saved yet. Save it with its button, or clear it, and then go on.");
    byId("saved").textContent = "";
  }
  for (const details of document.querySelectorAll("details")) details.open ||= details.contains(field);
  field.focus();
}

// After a wrong Done, `u` is meant for the student before, and the page shows the next one.
function mayUndoByKey() {
  const last = sessionStorage.getItem("lastSavedOn") ?? location.pathname;
  const what = byId("undo").querySelector("span")?.textContent;
  if (last === location.pathname || !what || pending || typing !== null) return true;
  sessionStorage.setItem("lastSavedOn", location.pathname);
  say(`Your last save was for another student. To undo "${what}" for ${byId("being-marked").textContent}, press u again.`);
  return false;
}

// The page is then loaded again, as its ticks and texts may be those that were undone.
async function undo() {
  saveTyping();
  setLeaving(true);
  await saving;
  const form = byId("undo").querySelector("form");
  if (!form && document.querySelector("#regrades [data-running]")) say("A mend can be undone once its regrade has ended.");
  else if (!form) say("Only your own last save for this student can be undone. One for many is undone under Many.");
  if (!form || marksProblem || unsent(document).length || !(await send(form, "undo"))) return stay();
  location.reload();
}

marks?.addEventListener("input", (event) => {
  clearTimeout(typing);
  typing = setTimeout(saveTyping, event.target.type === "checkbox" ? 0 : 600);
});

// The next key is meant for the page, also while the form is still on its way.
function takeFocusFrom(form) {
  if (!form.contains(document.activeElement)) return;
  document.activeElement.blur();
  if ("draft" in form.dataset) focusLineOf(form);
}

document.addEventListener("submit", async (event) => {
  if (event.target.method === "get") return;
  event.preventDefault();
  const { target: form, submitter } = event;
  const action = submitter?.value ?? "marks";
  if (action === "undo") return undo();
  if ("sending" in form.dataset) return;
  form.dataset.sending = "";
  saveTyping();
  const typed = textFields(form).map((field) => [field, field.value]);
  const focused = document.activeElement;
  const sent = send(form, action);
  if (form !== marks && action !== "preview") takeFocusFrom(form);
  if (action === "finish") leave(() => byId("next-waiting").href);
  const isSaved = await sent;
  delete form.dataset.sending;
  if (!isSaved) return document.activeElement.matches("body, .number") && focused.focus();
  if (action === "preview") return byId("apply").focus();
  if ("keepsText" in form.dataset) for (const [field, text] of typed) field.defaultValue = text;
  else if ("draft" in form.dataset) closeDraft(form);
  else if (typed.every(([field, text]) => field.value === text)) form.reset();
  if (action === "mend") putEditorAway();
  if (action === "apply") leave(() => byId("many").href);
});

document.addEventListener("click", (event) => {
  // The second click of two would land on whatever has taken the button's place.
  if (event.detail > 1 && event.target.closest("button")) return event.preventDefault();
  const link = event.target.closest(".bar a, #whose a, #regrades a, aside a[href^='/']");
  if (link && !(event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    if (!isLeaving) leave(() => byId(link.id)?.href ?? link.href);
  }
});

addEventListener("beforeunload", (event) => {
  saveTyping();
  if (!(pending || marksProblem || unsent(document).length)) return;
  event.preventDefault();
  setLeaving(false); // the TA may choose to stay
});
