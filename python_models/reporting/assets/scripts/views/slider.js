// The control for the period.

/** `current()` is the state. Returns the `element`, and `show(state)` to bring it up to date. */
function periodSlider(current) {
  const last = pastPeriods().length - 1;
  const range = html("input", {
    id: "period",
    type: "range",
    min: 0,
    max: last,
    "aria-label": capital(words.period),
    autocomplete: "off",
  });
  const shown = html("output", { for: "period" });

  // One drag is one step for the back button.
  let isDragging = false;
  range.addEventListener("input", () => {
    const address = addressOf({ ...current(), t: range.valueAsNumber });
    if (isDragging) location.replace(address);
    else location.hash = address;
    isDragging = true;
  });
  range.addEventListener("change", () => (isDragging = false));

  const stepButton = (symbol, name, step) => {
    const go = () => goTo({ ...current(), t: clamp(range.valueAsNumber + step, 0, last) });
    return button(symbol, go, { "aria-label": `${name} ${words.period}` });
  };
  return {
    element: html(
      "div",
      { class: "slider" },
      shown,
      stepButton("‹", "Previous", -1),
      range,
      stepButton("›", "Next", 1),
    ),
    show: ({ askedPeriod }) => {
      range.value = askedPeriod;
      range.setAttribute("aria-valuetext", periodName(askedPeriod));
      shown.textContent = periodName(askedPeriod);
    },
  };
}
