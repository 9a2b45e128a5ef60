// Comments on lines.
function openDraft(button) {
  const begun = [...document.querySelectorAll("[data-draft]")].find((each) => each.elements.edited.value === button.dataset.edits);
  if (begun) return begun.elements.comment.focus();
  const form = byId("line-comment").content.firstElementChild.cloneNode(true);
  const line = button.closest("li");
  form.elements.file.value = line.closest("[data-source]").dataset.source;
  form.elements.line.value = line.querySelector(".number").textContent;
  form.elements.source.value = line.querySelector(".line").textContent;
  form.elements.edited.value = button.dataset.edits ?? "";
  form.elements.comment.defaultValue = button.dataset.text ?? "";
  form.dataset.draft = "";
  line.append(form);
  form.elements.comment.focus();
  form.elements.comment.setSelectionRange(form.elements.comment.value.length, form.elements.comment.value.length);
}

function closeDraft(draft) {
  draft.remove();
  if (document.activeElement === document.body) focusLineOf(draft);
}

const focusLineOf = (draft) => lineOf(draft)?.querySelector(".number").focus({ preventScroll: true });

// `l` goes to the first line on the screen, and these keys from there to another.
const LINE_STEPS = { ArrowUp: -1, ArrowDown: 1, PageUp: -20, PageDown: 20 };
function moveAmongLines(event) {
  const numbers = [...document.querySelectorAll("[data-source][open] .number")];
  const place = numbers.indexOf(event.target);
  let next = null;
  if (event.key === "l") {
    const top = document.querySelector(".bar").getBoundingClientRect().bottom;
    next = numbers.find((each) => each.getBoundingClientRect().top >= top);
  } else if (place >= 0 && event.key in LINE_STEPS) {
    next = numbers[Math.min(Math.max(place + LINE_STEPS[event.key], 0), numbers.length - 1)];
  }
  next?.focus();
  return Boolean(next);
}

// A mend may have moved the line since the draft was begun.
function lineOf(draft) {
  const { file, line, source } = draft.elements;
  const shown = [...document.querySelectorAll("[data-source]")].find((each) => each.dataset.source === file.value);
  const lines = [...(shown?.querySelector(".source").children ?? [])];
  const fitting = lines.filter((each) => each.querySelector(".line").textContent === source.value);
  return fitting.length === 1 ? fitting[0] : lines[line.value - 1];
}

function startItem(wording) {
  const form = byId("new-item");
  form.closest("details").open = true;
  if (![wording, ""].includes(form.elements.wording.value)) {
    say("You have begun another item. Save it or clear it first.");
    return form.elements.wording.focus();
  }
  form.elements.wording.value = wording;
  form.elements.points.focus();
}

document.addEventListener("reset", ({ target: form }) => form.matches("[data-draft]") && closeDraft(form));

document.addEventListener("click", ({ target, detail }) => {
  if (detail > 1) return;
  if (target.matches(".commentable .number, [data-edits]")) openDraft(target);
  if (target.matches("[data-to-item]")) startItem(target.dataset.toItem);
});
