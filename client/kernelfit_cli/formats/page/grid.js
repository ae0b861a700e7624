// The large table. Only the rows in sight exist as nodes, so its speed does not depend on its length.

const ROW_HEIGHT = 30;
const SPARE_ROWS = 12;
const SCROLL_BAR = 18;
const CELL_PADDING = 18;
const BAR_WIDTH = 42;
const RULER = document.createElement("canvas").getContext("2d");

class Grid {
  constructor(page, onOpen) {
    this.entries = this.shown = page.entries;
    this.onOpen = onOpen;
    this.test = () => true;
    this.columns = Grid.columnsOf(page);
    this.head = element("div", "row head", ...this.columns.map((column) => this.heading(column)));
    this.head.role = "row";
    this.body = element("div", "rows");
    this.node = element("div", "grid", this.head, this.body);
    Object.assign(this.node, { role: "grid", tabIndex: 0 });
    this.node.style.setProperty("--columns", this.columns.map((column) => this.track(column)).join(" "));
    this.node.style.setProperty("--height", `${(this.entries.length + 1) * ROW_HEIGHT + SCROLL_BAR}px`);
    this.node.addEventListener("scroll", () => this.paint());
    this.node.addEventListener("keydown", (event) => this.step(event));
    new ResizeObserver(() => this.paint()).observe(this.node);
  }

  static columnsOf(page) {
    const named = (title, kind, short, full, tone = "") => ({
      title,
      kind,
      cell: (entry) => [entry[short], tone, 0],
      full: (entry) => entry[full],
      key: (entry) => entry[full],
    });
    const figures = page.columns.map(([title, kind], at) => ({
      title,
      kind,
      cell: (entry) => entry.cells[at][0],
      full: (entry) => entry.cells[at][0][0],
      key: (entry) => entry.cells[at][1] ?? (kind === "word" ? entry.cells[at][0][0] : null),
    }));
    const varies = (field) => page.entries.some((entry) => entry[field] !== page.entries[0][field]);
    return [
      named("Kernel", "name", "short", "name"),
      ...(varies("source") ? [named("Input", "path", "path", "source", "quiet")] : []),
      named("Target", "word", "target", "target"),
      ...figures,
    ];
  }

  // A figure's column is as wide as its longest text. Names and sentences give way on a narrow screen.
  track(column) {
    if (column.kind === "prose") return "minmax(210px, 1fr)";
    const cells = this.entries.map(column.cell);
    const longest = [...new Set(cells.map(([text]) => text))].sort((a, b) => b.length - a.length).slice(0, 40);
    const { fontFamily } = getComputedStyle(document.body);
    const measure = (text, font) => Object.assign(RULER, { font }).measureText(text).width;
    const font = column.kind === "name" ? "13px monospace" : `${column.kind === "number" ? 600 : 400} 13px ${fontFamily}`;
    const text = Math.max(...longest.map((one) => measure(one, font))) + (cells.some(([, , share]) => share) ? BAR_WIDTH : 0);
    const width = Math.ceil(Math.max(text, measure(`${column.title}↓`, `600 12px ${fontFamily}`))) + CELL_PADDING;
    return column.kind === "path" ? `minmax(${Math.min(width, 150)}px, ${width}px)` : `${width}px`;
  }

  heading(column) {
    const button = element("button", "", column.title);
    const cell = element("div", column.kind, button);
    cell.role = "columnheader";
    button.addEventListener("click", () => this.sortBy(column, cell));
    return cell;
  }

  sortBy(column, cell) {
    const falling = cell.ariaSort ? cell.ariaSort === "ascending" : ["number", "prose"].includes(column.kind);
    for (const other of this.head.children) other.ariaSort = null;
    cell.ariaSort = falling ? "descending" : "ascending";
    const text = new Intl.Collator(undefined, { numeric: true }).compare;
    const order = (a, b) => (typeof a === "string" ? text(a, b) : a - b) * (falling ? -1 : 1);
    const keyed = this.entries.map((entry) => [column.key(entry), entry]);
    // An unknown figure comes last, whichever way the rest go.
    keyed.sort(([a], [b]) => (a === null || b === null ? (a === null) - (b === null) : order(a, b)));
    this.entries = keyed.map(([, entry]) => entry);
    this.filter(this.test);
  }

  filter(test) {
    this.test = test;
    this.shown = this.entries.filter(test);
    this.body.style.height = `${this.shown.length * ROW_HEIGHT}px`;
    this.node.ariaRowCount = this.shown.length + 1;
    this.node.scrollTop = 0;
    this.paint();
  }

  paint() {
    const first = Math.max(0, Math.floor(this.node.scrollTop / ROW_HEIGHT) - SPARE_ROWS);
    const count = Math.ceil(this.node.clientHeight / ROW_HEIGHT) + 2 * SPARE_ROWS;
    this.body.replaceChildren(...this.shown.slice(first, first + count).map((entry, at) => this.row(entry, first + at)));
  }

  row(entry, position) {
    const cells = this.columns.map((column) => {
      const [text, tone, share] = column.cell(entry);
      const cell = element("div", `${column.kind} ${tone}`, text, ...(share ? [bar(share, "")] : []));
      return Object.assign(cell, { role: "gridcell", title: column.full(entry) });
    });
    const row = element("div", "row", ...cells);
    Object.assign(row, { role: "row", ariaRowIndex: position + 2, ariaSelected: entry === this.selected });
    row.style.top = `${position * ROW_HEIGHT}px`;
    row.addEventListener("click", () => this.onOpen(entry));
    return row;
  }

  select(entry) {
    this.selected = entry;
    const top = this.shown.indexOf(entry) * ROW_HEIGHT;
    const lowest = top + 2 * ROW_HEIGHT + 4 - this.node.clientHeight;
    if (top >= 0) this.node.scrollTop = Math.min(top, Math.max(this.node.scrollTop, lowest));
    this.paint();
  }

  step(event) {
    const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const next = move && this.shown[this.shown.indexOf(this.selected) + move];
    if (!next) return;
    event.preventDefault();
    this.onOpen(next);
  }
}
