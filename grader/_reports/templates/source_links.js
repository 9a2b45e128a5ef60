// A link such as Game.java:46 opens that file at that line.
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-line]");
  if (!link) return;
  event.preventDefault();
  const files = (link.closest("article") ?? document).querySelectorAll("[data-source]");
  const file = [...files].find((each) => each.dataset.source === link.dataset.file);
  const line = file?.querySelector(".source").children[link.dataset.line - 1];
  if (!line) return;
  file.open = true;
  document.querySelector(".here")?.classList.remove("here");
  line.classList.add("here");
  line.scrollIntoView({ block: "center" });
});
