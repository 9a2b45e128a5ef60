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
  const cell = (row) => row.cells[header.cellIndex];
  const text = (row) => cell(row).dataset.sort ?? cell(row).textContent;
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

const wordsOf = (text) => plain(text).match(/[\p{L}\p{N}]+/gu) ?? [];

// A word may be any part of a name or an id. In a note it must start a word, or "Ng" would find
// everyone with wrong output.
function hasAll(row, wanted) {
  const names = plain(`${row.cells[0].textContent} ${row.dataset.also}`).replace(/['’-]/g, "");
  const notes = wordsOf(`${row.lastElementChild.textContent} ${row.dataset.verdicts ?? ""}`);
  return wanted.every((word) => names.includes(word) || notes.some((each) => each.startsWith(word)));
}

function filterRows() {
  const wanted = wordsOf(search.value);
  document.body.classList.toggle("searching", wanted.length > 0);
  const rows = [...document.querySelectorAll(".class tbody tr")];
  for (const row of rows) row.hidden = wanted.length > 0 && !hasAll(row, wanted);
  document.getElementById("no-match").hidden = rows.some((row) => !row.hidden);
  view.search = search.value;
  rememberView();
}
search?.addEventListener("input", filterRows);

// The overview is hidden or unloaded while a student is shown, and so forgets how it was scrolled.
const inOverview = (selector) => [...document.querySelectorAll(`#overview :is(${selector})`)];
const linksTo = (href) => inOverview("a").filter((link) => link.href === href);

document.addEventListener("click", (event) => {
  const link = event.target.closest("#overview a");
  if (!link) return;
  view.place = {
    href: link.href,
    nth: linksTo(link.href).indexOf(link),
    open: inOverview("details").map((details) => details.open),
    boxes: inOverview(".scroll, .humans").map((box) => [box.scrollLeft, box.scrollTop]),
    top: scrollY,
  };
  rememberView(); // for "The class"
  history.replaceState({ ...history.state, place: view.place }, ""); // for the browser's Back
});

function returnTo(place) {
  inOverview("details").forEach((details, index) => (details.open = place.open[index]));
  inOverview(".scroll, .humans").forEach((box, index) => box.scrollTo(...(place.boxes[index] ?? [0, 0])));
  linksTo(place.href)[place.nth]?.focus({ preventScroll: true });
  scrollTo(0, place.top);
}

// An address that is not on this page. Only a student who alone answers to it is ever opened.
function follow(id) {
  const [address, question] = id.split("/");
  if (document.getElementById(address)) return location.replace(`#${address}`); // it was settled
  const { classPage } = document.body.dataset;
  if (classPage) return location.replace(`${classPage}#${id}`);
  const answering = (wanted) =>
    inOverview("[data-addresses]").filter((link) => link.dataset.addresses.split(" ").includes(wanted));
  const found = answering(address);
  if (found.length === 1) location.replace(found[0].href + (question ? `/${question}` : ""));
  else askWho(found.length ? found : answering(address.split("~")[0]));
}

function askWho(links) {
  const notice = document.getElementById("lost");
  notice.textContent = links.length
    ? "It is not certain whom that link means. Choose:"
    : "That link names nobody in this report.";
  for (const { href, dataset } of links) {
    const choice = Object.assign(document.createElement("a"), { href, textContent: dataset.who });
    notice.appendChild(document.createElement("div")).append(choice);
  }
  notice.hidden = false;
  scrollTo(0, 0);
}

function idInLink() {
  try {
    return decodeURIComponent(location.hash.slice(1));
  } catch {
    return location.hash.slice(1);
  }
}

function arrive() {
  const id = idInLink();
  const target = document.getElementById(id);
  document.title = target?.closest("article")?.dataset.title ?? classTitle;
  document.getElementById("lost")?.toggleAttribute("hidden", true);
  const isRow = id.startsWith("row.");
  const isReport = "classPage" in document.body.dataset; // and not the desk, which shares this
  if (isReport && !target && !isRow && (id || document.body.dataset.classPage)) return follow(id);
  const leftFor = view.place?.href.replace(/(#.*)\/.*/, "$1");
  if (history.state?.place) returnTo(history.state.place);
  else if (isRow && leftFor && target?.href === leftFor) returnTo(view.place);
  else if (isRow) {
    target?.focus();
    target?.scrollIntoView({ block: "center" });
  }
}
addEventListener("hashchange", arrive);
addEventListener("pageshow", arrive);

const earlier = search && rememberedView();
if (earlier) {
  view.place = earlier.place;
  earlier.sorts.filter((index) => index in headers).forEach(sortBy);
  search.value = earlier.search;
  filterRows();
}
arrive();

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") document.querySelector("article:is(:target, :has(:target)) .back")?.click();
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
