// Draws the blocks of document.py, each of which comes as its type's name and then its fields.

function tableCell(cell, kind) {
  const [text, tone = "", share = 0] = typeof cell === "string" ? [cell] : cell;
  const content = kind === "bar" ? (share ? [bar(share, tone)] : []) : kind === "prose" ? prose(text) : [text];
  return element("td", `${kind} ${tone}`, ...content);
}

function tableRow(row, columns) {
  if (Array.isArray(row)) return element("tr", "", ...row.map((cell, at) => tableCell(cell, columns[at][1])));
  const heading = element("th", "group", row.name, " ", element("span", "quiet", row.detail));
  heading.colSpan = columns.length;
  return element("tr", "", heading);
}

const BLOCKS = {
  Heading: (text, level, tone) => element(`h${level}`, tone, ...prose(text)),
  Paragraph: (text, tone) => element("p", tone, ...prose(text)),
  Code: (text) => element("pre", "", text),
  Facts: (facts) =>
    element("dl", "", ...facts.flatMap(([label, text, tone]) => [element("dt", "", label), element("dd", tone, ...prose(text))])),
  Table(columns, rows) {
    const head = element("thead", "", element("tr", "", ...columns.map(([title, kind]) => element("th", kind, title))));
    const body = element("tbody", "", ...rows.map((row) => tableRow(row, columns)));
    const listing = columns.some(([, kind]) => kind === "bar") && columns.at(-1)[1] === "code";
    return element("div", "scroll", element("table", listing ? "listing" : "", head, body));
  },
  StepCharts: (series, ceiling) => element("div", "charts", ...series.map((one) => stepChart(one, ceiling))),
  BankMap: bankMap,
};

const draw = (blocks) => blocks.map(([type, ...fields]) => BLOCKS[type](...fields));
