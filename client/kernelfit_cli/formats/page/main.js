// Puts the page together: a summary, filters, the table, and a panel for one entry.

const page = await unpack("page");
const title = element("h1", page.tone, page.title);
const opening = element("div", "top", element("div", "summary", ...draw(page.summary)));
const main = element("main", "", element("header", "", element("span", "brand", "kernelfit"), title), opening);
document.body.append(main);
if (page.entries.length) await addTable();
else main.classList.add("document");
main.append(element("footer", "", ...draw(page.footer)));
document.body.dataset.ready = "";

async function addTable() {
  page.entries.forEach((entry, index) => {
    entry.index = index;
    entry.text = `${entry.name} ${entry.source} ${entry.target} ${entry.keywords}`.toLowerCase();
  });
  const panel = element("aside", "");
  panel.hidden = true;
  const grid = new Grid(page, open);
  const [tiles, tools] = filters(grid);
  opening.append(tiles);
  main.append(tools, grid.node);
  document.body.append(panel);
  document.addEventListener("keydown", (event) => event.key === "Escape" && close());

  async function open(entry) {
    grid.select(entry);
    const pack = await unpack(`details-${Math.floor(entry.index / page.rowsPerPack)}`);
    if (grid.selected !== entry) return;
    const button = Object.assign(element("button", "close", "×"), { ariaLabel: "Close", onclick: close });
    panel.replaceChildren(button, ...draw(pack[entry.index % page.rowsPerPack]));
    panel.hidden = false;
    panel.scrollTop = 0;
    if (entry.id) location.replace(`#${encodeURIComponent(entry.id)}`);
  }

  function close() {
    panel.hidden = true;
    grid.select(null);
  }

  const linked = page.entries.find((entry) => entry.id && `#${encodeURIComponent(entry.id)}` === location.hash);
  if (linked) await open(linked);
}

function filters(grid) {
  const search = Object.assign(element("input"), { type: "search", placeholder: "Filter by kernel or file", ariaLabel: "Filter" });
  const targets = [...new Set(page.entries.map((entry) => entry.target))].filter(Boolean).sort();
  const target = element("select", "", new Option("All targets", ""), ...targets.map((name) => new Option(name)));
  Object.assign(target, { ariaLabel: "Target", hidden: targets.length < 2 });
  const count = Object.assign(element("span", "count"), { role: "status" });
  const chosen = new Set();

  function apply() {
    const words = search.value.toLowerCase().split(/\s+/);
    grid.filter(
      (entry) =>
        (!target.value || entry.target === target.value) &&
        (!chosen.size || entry.tags.some((tag) => chosen.has(tag))) &&
        words.every((word) => entry.text.includes(word)),
    );
    count.textContent = `${grid.shown.length} of ${page.entries.length}. Click a row to open it.`;
  }

  const tiles = page.tags.flatMap(([name, label, tone, meaning]) => {
    const total = page.entries.filter((entry) => entry.tags.includes(name)).length;
    const tile = Object.assign(element("button", "tile", element("b", tone, total), label), { title: meaning, ariaPressed: false });
    tile.addEventListener("click", () => {
      if (!chosen.delete(name)) chosen.add(name);
      tile.ariaPressed = chosen.has(name);
      apply();
    });
    return total ? [tile] : [];
  });
  search.addEventListener("input", apply);
  target.addEventListener("change", apply);
  apply();
  return [element("div", "tiles", ...tiles), element("div", "tools", search, target, count)];
}
