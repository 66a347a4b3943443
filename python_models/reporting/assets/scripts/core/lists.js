// Small helpers for lists and numbers.

const sum = (rows, value) => rows.reduce((total, row) => total + value(row), 0);
const greatest = (values) => values.reduce((a, b) => Math.max(a, b), -Infinity);
const least = (values) => values.reduce((a, b) => Math.min(a, b), Infinity);
const median = (values) => Float64Array.from(values).sort()[Math.floor(values.length / 2)];
const distanceBetween = ([x1, y1], [x2, y2]) => Math.hypot(x2 - x1, y2 - y1);
const clamp = (value, low, high) => Math.max(low, Math.min(value, high));
const distinct = (values) => [...new Set(values)];
const isGiven = (value) => value !== null && value !== undefined;

/** A sorted copy, largest value first. Equal rows keep their order. */
const descending = (rows, value) => [...rows].sort((a, b) => value(b) - value(a));

/** A map from each row's key to the row. */
const keyed = (rows, key) => new Map(rows.map((row) => [key(row), row]));

/** A map from each key to its rows. */
function grouped(rows, key) {
  const groups = new Map();
  for (const row of rows) {
    const own = key(row);
    if (groups.has(own)) groups.get(own).push(row);
    else groups.set(own, [row]);
  }
  return groups;
}

/** The row with the least distance, if that is within reach. */
function nearest(rows, distance, reach = Infinity) {
  let best;
  for (const row of rows) {
    const own = distance(row);
    if (own <= reach) [best, reach] = [row, own];
  }
  return best;
}

/** The function of at most one argument, computed once for each of its latest few arguments. */
function remembered(compute, most = 6) {
  const results = new Map();
  return (argument) => {
    if (!results.has(argument)) {
      if (results.size === most) results.delete(results.keys().next().value);
      results.set(argument, compute(argument));
    }
    return results.get(argument);
  };
}
