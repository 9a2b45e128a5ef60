const search = document.getElementById("search");
const collator = new Intl.Collator(undefined, { numeric: true });

function sortBy(header) {
  const direction = header.ariaSort === "ascending" ? -1 : 1;
  for (const other of header.parentElement.cells) other.ariaSort = null;
  header.ariaSort = direction > 0 ? "ascending" : "descending";
  const body = header.closest("table").tBodies[0];
  const isNumber = header.classList.contains("number");
  const text = (row) => row.cells[header.cellIndex].textContent;
  const number = (row) => (text(row) === "-" ? -1 : Number(text(row)));
  const compare = (a, b) => (isNumber ? number(a) - number(b) : collator.compare(text(a), text(b)));
  body.append(...[...body.rows].sort((a, b) => direction * compare(a, b)));
}

for (const button of document.querySelectorAll(".class th button")) {
  button.addEventListener("click", () => sortBy(button.parentElement));
}

const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
search?.addEventListener("input", () => {
  const wanted = plain(search.value.trim());
  document.body.classList.toggle("searching", wanted !== "");
  for (const row of document.querySelectorAll(".class tbody tr")) {
    const known = [row.cells[0].textContent, row.dataset.also, row.lastElementChild.textContent];
    row.hidden = !plain(known.join(" ")).includes(wanted);
  }
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") document.querySelector("article:target .back")?.click();
  if (event.key === "/" && search && event.target !== search) {
    event.preventDefault();
    search.focus();
  }
});
