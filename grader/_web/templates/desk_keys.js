// The keys, and where a page starts.
document.addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter" && !event.target.matches("textarea")) return event.preventDefault();
  if ((event.ctrlKey || event.metaKey) && event.key === "Enter" && !event.repeat) {
    return event.target.form?.querySelector("button.primary")?.click();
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
  if (moveAmongLines(event)) return event.preventDefault();
  if (event.key === "u" && marks && !(isLeaving || event.repeat)) return undo();
  const controls = [...document.querySelectorAll("[data-key]")];
  const control = controls.find((each) => each.dataset.key.split(" ").includes(event.key));
  if (!control) return;
  event.preventDefault();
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
