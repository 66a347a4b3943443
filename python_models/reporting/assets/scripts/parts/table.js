// A table that sorts, shows more on request, says how much it shows, and saves whole as CSV.
//
// A column is {title, value}: `value(row)` is what is sorted and saved. It may have `show(row)` for the cell,
// `fields` for what is saved in its place, and `isNumber`. columns.js has the usual ones.

const FIRST_ROWS = 10;
const MORE_ROWS = 250;

/**
 * The `first` rows show at once, out of a `total` that may exceed the `rows` given. `empty` is said in place of none.
 * `cut` names the queries whose cuts affect the table. One that `isWordy` has a card for each row on a phone.
 */
function dataTable({
  id,
  title,
  rows,
  columns,
  explanation,
  empty,
  cut,
  isWordy,
  first = FIRST_ROWS,
  total = rows.length,
}) {
  if (rows.length === 0) {
    return empty && html("div", { id, class: "table" }, titleBar(title), note(prose(empty, cutText(cut))));
  }

  const listing = new Listing(rows, columns.filter(Boolean), first, total);
  const isPartial = total > rows.length;
  const remark = prose(
    isPartial && `Only the first ${formatNumber(rows.length)} of ${formatNumber(total)} are listed.`,
    cutText(cut),
  );
  const save = () => saveCsv(title, listing.fields, listing.rows, remark);
  return html(
    "div",
    { id, class: isWordy ? "table wordy" : "table" },
    titleBar(title, saveButton("CSV", title, save)),
    html("div", { class: "scroller", tabindex: 0, role: "group", "aria-label": title }, listing.table),
    listing.footer,
    Boolean(explanation || remark) && note(prose(explanation, remark)),
  );
}

/** The `table` of the rows shown so far, in their present order, and the `footer` that counts them. */
class Listing {
  #columns;
  #shown;
  #total;
  #body = html("tbody");
  footer = html("p", { class: "count" });

  constructor(rows, columns, first, total) {
    this.#columns = columns;
    this.#total = total;
    // A row or two more is better than a button for them.
    this.#shown = rows.length <= first + 2 ? rows.length : first;
    this.rows = rows;
    this.fields = columns.flatMap((column) => column.fields ?? [[column.title, column.value]]);
    const header = tableHeader(columns, (compare) => this.#sort(compare));
    this.table = html("table", {}, header, this.#body);
    this.#update();
  }

  #sort(compare) {
    this.rows = [...this.rows].sort(compare);
    this.#update();
  }

  #showMore() {
    const firstNew = this.#shown;
    this.#shown = Math.min(this.#shown + MORE_ROWS, this.rows.length);
    this.#update();
    const next = this.#body.rows[firstNew].querySelector("a") ?? this.table.parentElement;
    next.focus({ preventScroll: true });
  }

  #update() {
    const [shown, total] = [this.#shown, this.#total];
    this.#body.replaceChildren(...this.rows.slice(0, shown).map((row) => tableRow(this.#columns, row)));
    this.footer.replaceChildren(shown < total ? `${formatNumber(shown)} of ${formatNumber(total)}` : "");
    const more = Math.min(MORE_ROWS, this.rows.length - shown);
    if (more > 0) {
      this.footer.append(button(shown + more === total ? "Show all" : `Show ${more} more`, () => this.#showMore()));
    }
  }
}

const cellContent = (column, row) => (column.show ?? column.value)(row);

function tableRow(columns, row) {
  const cell = (column) =>
    html("td", { class: column.isNumber && "number", "data-title": column.title }, cellContent(column, row));
  return html("tr", {}, columns.map(cell));
}

/** A click on a title sorts by its column, and a second one the other way round. */
function tableHeader(columns, sort) {
  const cells = columns.map((column) => {
    const cell = html("th", { scope: "col", class: column.isNumber && "number" });
    const sortByColumn = () => {
      const isDescending = cell.ariaSort ? cell.ariaSort === "ascending" : column.isNumber;
      for (const other of cells) other.ariaSort = null;
      cell.ariaSort = isDescending ? "descending" : "ascending";
      sort(comparing(column, isDescending ? -1 : 1));
    };
    return fill(cell, {}, [button(column.title, sortByColumn)]);
  });
  return html("thead", {}, html("tr", {}, cells));
}

/** Missing values come last either way. */
function comparing(column, direction) {
  const collator = new Intl.Collator("en", { numeric: true });
  return (first, second) => {
    const [a, b] = [column.value(first), column.value(second)];
    if (!isGiven(a) || !isGiven(b)) return isGiven(b) - isGiven(a);
    return direction * (column.isNumber ? a - b : collator.compare(a, b));
  };
}
