// Earlier comments, offered under the field while one is typed.
const MOST_OFFERS = 6;
const offers = Object.assign(document.createElement("ul"), { id: "offers", role: "listbox", ariaLabel: "Earlier comments" });
let earlierComments = null;

// In a comment of several lines, an offer stands for the one that the caret is in.
function lineAtCaret({ value, selectionStart: caret }) {
  const start = value.slice(0, caret).lastIndexOf("\n") + 1;
  return [start, `${value}\n`.indexOf("\n", caret)];
}

async function showOffers(field) {
  earlierComments ??= fetch(field.dataset.offers).then((answer) => answer.json()).catch(() => []);
  const known = await earlierComments;
  if (document.activeElement !== field) return;
  const words = plain(field.value.slice(...lineAtCaret(field))).split(/\s+/);
  const written = field.value.split("\n").map((line) => line.trim());
  const fitting = known.filter((each) => !written.includes(each) && words.every((word) => plain(each).includes(word)));
  const option = (textContent) => Object.assign(document.createElement("li"), { role: "option", textContent });
  offers.replaceChildren(...fitting.slice(0, MOST_OFFERS).map(option));
  offers.style.width = `${field.offsetWidth}px`;
  field.after(offers);
  // Below Done, or a click that is meant for it would replace the comment with an offer.
  const above = field.form === marks ? marks : field;
  Object.assign(offers.style, { left: `${field.offsetLeft}px`, top: `${above.offsetTop + above.offsetHeight}px` });
}

function takeOffer(option) {
  const field = offers.previousElementSibling;
  field.setRangeText(option.textContent, ...lineAtCaret(field), "end");
  offers.replaceChildren();
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

document.addEventListener("focusin", ({ target }) => {
  earlierComments = null; // there may be new ones
  if (target.dataset.offers && !target.value) showOffers(target);
});
document.addEventListener("focusout", () => offers.replaceChildren());
document.addEventListener("input", (event) => event.isTrusted && event.target.dataset.offers && showOffers(event.target));

offers.addEventListener("mousedown", (event) => {
  event.preventDefault(); // the field keeps the focus
  if (event.target !== offers) takeOffer(event.target);
});

// Nothing is taken unless it was chosen with the arrows, so Enter is safe for a new comment.
document.addEventListener("keydown", (event) => {
  if (!(event.target.dataset.offers && offers.children.length) || event.isComposing) return;
  const chosen = offers.querySelector("[aria-selected=true]");
  if (event.key === "ArrowDown" || (event.key === "ArrowUp" && chosen)) {
    const next = event.key === "ArrowUp" ? chosen.previousSibling : chosen ? (chosen.nextSibling ?? chosen) : offers.firstChild;
    for (const each of offers.children) each.ariaSelected = each === next;
    event.preventDefault();
  } else if (chosen && ["Enter", "Tab"].includes(event.key)) {
    takeOffer(chosen);
    event.preventDefault();
  }
});
