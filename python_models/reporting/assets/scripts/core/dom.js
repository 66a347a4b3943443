// Making elements. Strings only ever become text nodes, so a user's names cannot become markup.

/** Children may be nested lists. Those that are null, undefined or false are left out. */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (isPresent(value)) element.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) {
    if (isPresent(child)) element.append(child);
  }
  return element;
}

const isPresent = (value) => isGiven(value) && value !== false;

function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** A template whose values may be elements: sentence`${link} has ${count} members.` */
function sentence(strings, ...values) {
  return strings.map((text, k) => [text, values[k]]);
}

/** The items with a separator between them. */
const joined = (items, separator = ", ") => items.map((item, k) => [k > 0 && separator, item]);

const strong = (...children) => html("strong", {}, children);
const paragraph = (...children) => html("p", {}, children);
const note = (...children) => html("p", { class: "note" }, children);
const button = (label, onclick, attributes = {}) => html("button", { type: "button", onclick, ...attributes }, label);
