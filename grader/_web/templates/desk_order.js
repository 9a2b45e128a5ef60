// `j` and `k` follow the class's table, as it was last searched and sorted in this tab.
const orderKey = `order:${byId("class")?.pathname}`;

function rememberOrder() {
  const isChosen = byId("search").value.trim() || document.querySelector(".class [aria-sort]");
  if (!isChosen) return sessionStorage.removeItem(orderKey);
  const teams = new Map(JSON.parse(byId("teams").dataset.teams).flatMap((team) => team.map((link) => [link, team])));
  const listed = [...document.querySelectorAll(".class tbody tr:not([hidden]) th a")].map((link) => link.pathname);
  // A team is one stop. Each stop is its links, with the first that is listed in front.
  const stops = new Map();
  for (const link of listed) {
    const team = teams.get(link) ?? [link];
    if (!stops.has(team[0])) stops.set(team[0], [link, ...team]);
  }
  sessionStorage.setItem(orderKey, JSON.stringify([...stops.values()]));
}

function followOrder() {
  const stops = JSON.parse(sessionStorage.getItem(orderKey)) ?? [];
  const place = stops.findIndex((links) => links.includes(byId("place").dataset.link));
  if (place < 0 || !byId("following")) return;
  byId("previous").href = stops.at(place - 1)[0];
  byId("following").href = stops[(place + 1) % stops.length][0];
  byId("place").textContent = `${place + 1} of ${stops.length} in your list`;
}

if (byId("teams")) {
  addEventListener("pagehide", rememberOrder);
  byId("search").addEventListener("keydown", (event) => {
    if (event.key === "Enter") document.querySelector(".class tbody tr:not([hidden]) th a")?.click();
  });
}
if (byId("place")) followOrder();
