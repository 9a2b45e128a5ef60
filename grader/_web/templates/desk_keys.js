// The keys, and where a page starts.

// Words that miss their field, as when `c` is pressed before the next student has loaded, must not
// act as keys. After a letter that does nothing, no key does until the typing pauses.
const PAUSE_MILLISECONDS = 700;
const noteStrayLetter = () => sessionStorage.setItem("strayLetterAt", Date.now());
function isAmongStrayLetters({ key }) {
  if (key.length > 1 || Date.now() - sessionStorage.getItem("strayLetterAt") > PAUSE_MILLISECONDS) return false;
  noteStrayLetter();
  say("That typing was in no field, so it did nothing. Pause, open the field, and type it again.");
  return true;
}

document.addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter" && !event.target.matches("textarea")) return event.preventDefault();
  if ((event.ctrlKey || event.metaKey) && event.key === "Enter" && !event.repeat) {
    return event.target.form?.querySelector("button.primary, [data-draft] button")?.click();
  }
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "Enter" && event.target.matches("#marks input")) {
    event.preventDefault(); // the browser would press Done
    event.target.blur();
    return saveTyping();
  }
  if (event.target.matches("textarea, select, input:not([type=checkbox])")) {
    if (event.key !== "Escape") return;
    event.target.blur();
    const draft = event.target.closest("[data-draft]");
    if (draft && !unsent(draft).length) closeDraft(draft);
    return;
  }
  if (isAmongStrayLetters(event)) return event.preventDefault();
  if (isLeaving && event.key === "l") noteStrayLetter();
  if (moveAmongLines(event)) return event.preventDefault();
  if (event.key === "u" && marks) return isLeaving || event.repeat || (mayUndoByKey() && undo());
  const controls = [...document.querySelectorAll("[data-key]")];
  const control = controls.find((each) => each.dataset.key.split(" ").includes(event.key));
  if (!control) return /^\p{L}$/u.test(event.key) && noteStrayLetter();
  event.preventDefault();
  if (isLeaving && control.matches("textarea, [data-form] > summary, [data-only-focus]")) noteStrayLetter();
  if (isLeaving || event.repeat) return;
  const opened = control.closest("[data-form][open]");
  if (opened && control.matches("summary")) opened.open = false; // so that the click goes back into it
  if ("onlyFocus" in control.dataset) return control.focus();
  if (!control.matches("textarea")) return control.click();
  control.focus();
  control.setSelectionRange(control.value.length, control.value.length);
});

for (const side of document.querySelectorAll(".pair section")) {
  const shared = side.querySelector(".here");
  if (shared) side.scrollTop = shared.getBoundingClientRect().top - side.getBoundingClientRect().top - 120;
}

// Opening a form is always in order to type in it.
document.addEventListener("click", (event) => {
  const details = event.target.closest("summary")?.parentElement;
  if (!details?.matches("[data-form]") || details.open) return;
  event.preventDefault();
  details.open = true;
  const first = details.querySelector("details[open] > .editor textarea") ?? details.querySelector("input:not([type])");
  first?.focus();
  if (first?.matches(".code")) startEditing(first);
});
