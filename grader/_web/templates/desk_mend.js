// The editor for a mend, and waiting for its regrade.
const POLL_MILLISECONDS = 500;
let polling = null;

function numberLines(editor) {
  const gutter = editor.previousElementSibling;
  gutter.textContent = editor.value.split("\n").map((_, index) => index + 1).join("\n");
  gutter.scrollTop = editor.scrollTop;
}

for (const editor of document.querySelectorAll("textarea.code")) {
  numberLines(editor);
  editor.addEventListener("input", () => numberLines(editor));
  editor.addEventListener("scroll", () => (editor.previousElementSibling.scrollTop = editor.scrollTop));
  editor.form.addEventListener("reset", () => setTimeout(numberLines, 0, editor));
}

// At the first line of that file that an error names.
function startEditing(editor) {
  byId("mend").scrollIntoView({ block: "center" });
  if ("begun" in editor.dataset) return;
  editor.dataset.begun = "";
  const named = [...document.querySelectorAll("#findings a[data-line]")];
  const line = named.find((link) => `file.${link.dataset.file}` === editor.name)?.dataset.line ?? 1;
  const end = editor.value.split("\n").slice(0, line).join("\n").length;
  editor.setSelectionRange(end, end);
  editor.scrollTop = (line - 1) * parseFloat(getComputedStyle(editor).lineHeight) - editor.clientHeight / 2;
}

function putEditorAway() {
  byId("mend").open = false;
  scrollTo(0, 0);
}

function watchRegrades() {
  clearTimeout(polling);
  if (!document.querySelector("#regrades [data-running]")) return;
  polling = setTimeout(() => (saving = saving.then(lookAtRegrades)), POLL_MILLISECONDS);
}

// If the marks were changed elsewhere, this page must stay out of date, so that its saves are refused.
async function lookAtRegrades() {
  try {
    const html = await (await fetch(location.pathname)).text();
    const page = new DOMParser().parseFromString(html, "text/html");
    const marksOn = (each) => each.getElementById("version")?.textContent.split(".", 2).join();
    if (marks && marksOn(page) === marksOn(document)) show(html);
    else {
      served.delete("regrades");
      byId("regrades").replaceChildren(...page.getElementById("regrades").childNodes);
    }
    watchRegrades();
  } catch {
    say("The desk does not answer, so a mend may not be saved. Load the page again to see.");
  }
  return true;
}
watchRegrades();
