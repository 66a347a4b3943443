// The data that page.py packed. The tables are the named queries of assets/queries.

/** Set by `loadData`. */
let facts, words, credit, colours, cuts, outlines, tables;

/** A table kept as columns. Rows are made only when asked for, and come in the query's order. */
class Table {
  #columns;
  #indexes = new Map();

  constructor(columns) {
    this.#columns = columns;
    this.names = Object.keys(columns);
    this.length = columns[this.names[0]].length;
  }

  column(name) {
    return this.#columns[name];
  }

  row(position) {
    const row = {};
    for (const name of this.names) row[name] = this.#columns[name][position];
    return row;
  }

  all() {
    return Array.from({ length: this.length }, (_, position) => this.row(position));
  }

  /** The rows with these values, up to `most`. The first column is looked up by index, so name the rarest first. */
  where(values, most = Infinity) {
    const [[name, value], ...others] = Object.entries(values);
    let positions = this.index(name).get(value) ?? [];
    for (const [other, wanted] of others) {
      const column = this.#columns[other];
      positions = positions.filter((position) => column[position] === wanted);
    }
    return positions.slice(0, most).map((position) => this.row(position));
  }

  find(values) {
    return this.where(values, 1)[0];
  }

  /** The positions of each of a column's values. */
  index(name) {
    if (!this.#indexes.has(name)) {
      const column = this.#columns[name];
      const index = new Map();
      for (let position = 0; position < column.length; position++) {
        const found = index.get(column[position]);
        if (found) found.push(position);
        else index.set(column[position], [position]);
      }
      this.#indexes.set(name, index);
    }
    return this.#indexes.get(name);
  }
}

async function loadData() {
  const packed = atob(document.getElementById("data").textContent);
  const bytes = new Uint8Array(packed.length);
  for (let k = 0; k < packed.length; k++) bytes[k] = packed.charCodeAt(k);
  const unzipped = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const data = await new Response(unzipped).json();

  ({ facts, words, credit, cuts, outlines } = data.about);
  colours = new Map(data.about.colours);
  tables = Object.fromEntries(Object.entries(data.tables).map(([name, columns]) => [name, new Table(columns)]));
}
