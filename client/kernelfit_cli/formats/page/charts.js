// Occupancy steps and LDS bank maps, as SVG.

const rounded = (value) => String(Math.round(value * 100) / 100);

function stepChart([quantity, steps, here], ceiling) {
  const [left, right, top, bottom] = [28, 308, 22, 138];
  const largest = Math.max(steps.at(-1)[0], here ?? 0, 1);
  const x = (value) => left + ((right - left) * value) / largest;
  const y = (waves) => bottom - ((bottom - top) * waves) / ceiling;
  const chart = shape("svg", { viewBox: "0 0 324 160", role: "img", "aria-label": `Occupancy by ${quantity}` });

  for (const waves of [0, ceiling / 2, ceiling]) {
    chart.append(
      shape("line", { class: "rule", x1: left, x2: right, y1: y(waves), y2: y(waves) }),
      shape("text", { x: left - 6, y: y(waves) + 3.5, "text-anchor": "end" }, rounded(waves)),
    );
  }
  for (const quarter of [0, 1, 2, 3, 4]) {
    const value = Math.round((largest * quarter) / 4);
    const label = value >= 4096 ? `${rounded(value / 1024)}K` : String(value);
    chart.append(shape("text", { x: x(value), y: bottom + 15, "text-anchor": "middle" }, label));
  }

  const starts = [0, ...steps.map(([upTo]) => upTo)];
  const outline = steps.map(([upTo, , waves]) => `V${y(waves)}H${x(upTo)}`).join("");
  chart.append(shape("path", { class: "line", d: `M${left} ${y(steps[0][2])}${outline}` }));
  steps.forEach(([upTo, workgroups, waves], at) => {
    const tip = `${quantity} up to ${upTo}: ${workgroups} workgroups, ${rounded(waves)} waves per SIMD`;
    const box = { class: "step", x: x(starts[at]), width: x(upTo) - x(starts[at]), y: y(waves), height: bottom - y(waves) };
    chart.append(shape("rect", box, shape("title", {}, tip)));
  });

  if (here !== null) {
    const waves = steps.find(([upTo]) => here <= upTo)?.[2] ?? 0;
    const anchor = x(here) > right - 60 ? "end" : "start";
    chart.append(
      shape("line", { class: "drop", x1: x(here), x2: x(here), y1: y(waves), y2: bottom }),
      shape("circle", { class: "here", cx: x(here), cy: y(waves), r: 4.5 }),
      shape("text", { class: "mark", x: x(here) + (anchor === "end" ? 0 : 4), y: y(waves) - 9, "text-anchor": anchor }, `now ${here}`),
    );
  }
  return element("figure", "", element("figcaption", "", `${quantity}: waves per SIMD`), chart);
}

// Each bank is a column with one square for each distinct dword, so the tallest column is the conflict.
function bankMap(title, banks) {
  const tallest = Math.max(1, ...banks.map((dwords) => dwords.length));
  const [left, width] = [40, 600];
  const pitch = width / banks.length;
  const rise = Math.min(pitch, 132 / tallest);
  const bottom = tallest * rise + 6;
  const label = `${title}: at most ${tallest} in one bank`;
  const chart = shape("svg", { viewBox: `0 0 ${left + width} ${bottom + 20}`, role: "img", "aria-label": label });
  chart.append(
    shape("text", { x: left - 8, y: 6 + Math.max(rise / 2 + 3, 7), "text-anchor": "end" }, String(tallest)),
    shape("text", { x: left - 8, y: bottom + 14, "text-anchor": "end" }, "bank"),
  );
  banks.forEach((dwords, bank) => {
    const x = left + bank * pitch;
    chart.append(shape("rect", { class: "slot", x: x + 1, y: 6, width: pitch - 2, height: bottom - 7 }));
    dwords.forEach((lanes, level) => {
      const box = { x: x + 1, y: bottom - (level + 1) * rise, width: pitch - 2, height: rise - 1 };
      const tip = shape("title", {}, `Bank ${bank}: lane ${lanes.join(", ")}`);
      chart.append(shape("rect", { class: dwords.length > 1 ? "clash" : "served", ...box }, tip));
    });
    if (bank % 4 === 0) chart.append(shape("text", { x: x + pitch / 2, y: bottom + 14, "text-anchor": "middle" }, bank));
  });
  return element("figure", "banks", element("figcaption", "", title), chart);
}
