// Saving a chart as a picture and a table as CSV, each with the credit.

function download(title, extension, blob) {
  const name = `${facts.analysis} ${title}`.replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "");
  const url = URL.createObjectURL(blob);
  html("a", { href: url, download: `${name.slice(0, 80)}.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

/** Text that a spreadsheet would run as a formula gets an apostrophe before it. */
function csvField(value) {
  if (typeof value !== "string") return String(value ?? "");
  const inert = /^(\s*[=+\-@]|[\t\r\n])/.test(value) ? `'${value}` : value;
  return `"${inert.replaceAll('"', '""')}"`;
}

/** `fields` are [header, function of a row]. The credit takes a column, so that every row has the same shape. */
function saveCsv(title, fields, rows, remark = "") {
  const header = [...fields.map(([name]) => name), "Credit"];
  const about = prose(`${title}.`, remark, words.definition, credit);
  const lines = rows.map((row, k) => [...fields.map(([, value]) => value(row)), k === 0 ? about : null]);
  const text = [header, ...lines].map((line) => line.map(csvField).join(",")).join("\r\n");
  // The mark at the start tells Excel that this is UTF-8.
  download(title, "csv", new Blob(["\ufeff", text, "\r\n"], { type: "text/csv" }));
}

/** A chart as a picture that stands alone, with its title above it, and its legend, note and credit below. */
function poster(chart, width = 1000) {
  const [margin, lineHeight] = [20, 18];
  const parts = [];
  let y = margin;
  const write = (text, size, attributes) => {
    for (const line of wrapped(text, width, size)) {
      y += size + 5;
      parts.push(label(0, y, line, { "font-size": size, ...attributes }));
    }
  };

  write(chart.title, 18, { fill: INK, "font-weight": 600 });
  const { picture, height } = drawChart(chart, width);
  parts.push(fill(picture, { y: y + 12, width, height }, []));
  y += height + 12 + lineHeight;

  let x = 0;
  for (const entry of chart.legend ?? []) {
    const entryWidth = 38 + textWidth(entry.label);
    if (x > 0 && x + entryWidth > width) [x, y] = [0, y + lineHeight];
    parts.push(fill(legendKey(entry), { x, y: y - 10 }, []), label(x + 24, y, entry.label, { fill: INK }));
    x += entryWidth;
  }
  y += 6;
  for (const text of [chart.note, words.definition, chart.credit, credit].filter(Boolean)) write(text, 12);

  const size = { width: width + 2 * margin, height: y + margin };
  const paper = svg("rect", { ...size, fill: "#fff" });
  return svg("svg", { ...size, "font-family": FONT }, paper, svg("g", { transform: `translate(${margin})` }, parts));
}

function wrapped(text, width, size) {
  const lines = [];
  for (const word of text.split(" ")) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && textWidth(longer, size) <= width * 0.95) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

/** XML has no way to write most control characters. */
function posterText(chart) {
  return new XMLSerializer().serializeToString(poster(chart)).replace(/[\0-\x08\v\f\x0e-\x1f\ufffe\uffff]/g, "\ufffd");
}

function saveSvg(chart) {
  download(chart.title, "svg", new Blob([posterText(chart)], { type: "image/svg+xml" }));
}

async function savePng(chart) {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(posterText(chart))}`;
  await image.decode();
  const canvas = html("canvas", { width: 2 * image.width, height: 2 * image.height });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  canvas.toBlob((blob) => download(chart.title, "png", blob));
}
