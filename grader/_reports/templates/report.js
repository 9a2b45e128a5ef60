const search = document.getElementById("search");
const collator = new Intl.Collator(undefined, { numeric: true });
const headers = [...document.querySelectorAll(".class thead th")];
const classTitle = document.title;

// A large class has its students on other pages, so the sort and the search must outlive this one.
const view = { search: "", sorts: [] };
function rememberView() {
  try {
    sessionStorage.setItem(location.pathname, JSON.stringify(view));
  } catch {} // a browser may refuse storage to a file
}
function rememberedView() {
  try {
    return JSON.parse(sessionStorage.getItem(location.pathname));
  } catch {}
}

function sortBy(index) {
  const header = headers[index];
  const direction = header.ariaSort === "ascending" ? -1 : 1;
  for (const other of header.parentElement.cells) other.ariaSort = null;
  header.ariaSort = direction > 0 ? "ascending" : "descending";
  const body = header.closest("table").tBodies[0];
  const isNumber = header.classList.contains("number");
  const text = (row) => row.cells[header.cellIndex].textContent;
  const number = (row) => (text(row) === "-" ? -1 : Number(text(row)));
  const compare = (a, b) => (isNumber ? number(a) - number(b) : collator.compare(text(a), text(b)));
  body.append(...[...body.rows].sort((a, b) => direction * compare(a, b)));
  view.sorts.push(index);
  rememberView();
}
headers.forEach((header, index) => header.firstChild.addEventListener("click", () => sortBy(index)));

// Letters that Unicode does not split into a plain one and an accent.
const PLAIN = { ł: "l", ø: "o", đ: "d", ð: "d", ħ: "h", ı: "i", ß: "ss", æ: "ae", œ: "oe", þ: "th" };
const plain = (text) =>
  text.toLowerCase().normalize("NFKD").replace(/\p{M}/gu, "").replace(/./gu, (c) => PLAIN[c] ?? c);

function filterRows() {
  const wanted = plain(search.value.trim());
  document.body.classList.toggle("searching", wanted !== "");
  const rows = [...document.querySelectorAll(".class tbody tr")];
  for (const row of rows) {
    const known = [row.cells[0].textContent, row.dataset.also, row.lastElementChild.textContent];
    row.hidden = !plain(known.join(" ")).includes(wanted);
  }
  document.getElementById("no-match").hidden = rows.some((row) => !row.hidden);
  view.search = search.value;
  rememberView();
}
search?.addEventListener("input", filterRows);

function arrive() {
  const id = location.hash.slice(1);
  const target = document.getElementById(id);
  const row = document.getElementById(`row.${id}`);
  if (!target && row) location.replace(row.href); // that student is on another page
  document.title = target?.dataset.title ?? classTitle;
  if (id.startsWith("row.")) {
    target?.focus();
    target?.scrollIntoView({ block: "center" });
  }
}
addEventListener("hashchange", arrive);
addEventListener("pageshow", arrive);

const earlier = search && rememberedView();
if (earlier) {
  earlier.sorts.filter((index) => index in headers).forEach(sortBy);
  search.value = earlier.search;
  filterRows();
}
arrive();

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") document.querySelector("article:target .back")?.click();
  if (event.key === "/" && search && !event.target.matches("input")) {
    event.preventDefault();
    search.focus();
  }
});

addEventListener("beforeprint", () => {
  const closed = [...document.querySelectorAll("details:not([open])")];
  const setOpen = (open) => closed.forEach((details) => (details.open = open));
  setOpen(true);
  addEventListener("afterprint", () => setOpen(false), { once: true });
});
