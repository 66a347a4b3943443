// Zooming and moving a map. The wheel and an upright swipe are left to the page, so the map never traps scrolling.

class Camera {
  #box;
  #zoom = 1;
  #centre;

  /** `box` is what the map shows at first. */
  constructor(box) {
    this.#box = box;
    this.#centre = [box.x, box.y];
  }

  /** Whether the first view holds a place at any width. */
  holds([x, y]) {
    const box = this.#box;
    return Math.abs(around(box.x, x) - box.x) <= box.width / 2 && Math.abs(y - box.y) <= box.height / 2;
  }

  /** How places fall on a picture of this width. */
  view(width) {
    const box = this.#box;
    const tallest = width < 500 ? width : Math.min(width * 0.62, 570);
    const height = Math.round(clamp((width * box.height) / box.width, Math.min(width * 0.6, 380), tallest));
    const scale = this.#zoom * Math.min(width / box.width, height / box.height);
    const [x0, y0] = this.#centre;
    return {
      width,
      height,
      scale,
      transform: `translate(${width / 2} ${height / 2}) scale(${scale}) translate(${-x0} ${-y0})`,
      point: ([x, y]) => [width / 2 + (around(x0, x) - x0) * scale, height / 2 + (y - y0) * scale],
      shows: ([x, y]) => x >= 0 && x <= width && y >= 0 && y <= height,
      spans: (west, east) => (west - x0) * scale < width / 2 && (x0 - east) * scale < width / 2,
    };
  }

  /** Listens for drags and arrow keys, and returns the buttons. */
  controls(canvas, paint) {
    const move = (right, down) => {
      const { scale } = this.view(canvas.clientWidth);
      this.#centre = [around(0, this.#centre[0] + right / scale), clamp(this.#centre[1] + down / scale, -130, 130)];
      paint();
    };
    const zoom = (factor) => {
      this.#zoom = clamp(this.#zoom * factor, Math.min(1, this.#box.width / 360), 4096);
      paint();
    };
    const reset = () => {
      this.#centre = [this.#box.x, this.#box.y];
      zoom(1 / this.#zoom);
    };
    onDrag(canvas, move);
    onArrowKeys(canvas, move);
    return html(
      "div",
      { class: "tools zoom" },
      button("+", () => zoom(2), { "aria-label": "Zoom in" }),
      button("−", () => zoom(0.5), { "aria-label": "Zoom out" }),
      button("Reset", reset),
    );
  }
}

function onDrag(canvas, move) {
  let last = null;
  let hasDragged = false;
  canvas.classList.add("draggable");
  canvas.addEventListener("pointerdown", (event) => {
    [last, hasDragged] = [[event.clientX, event.clientY], false];
  });
  canvas.addEventListener("pointermove", (event) => {
    if (!last || !event.buttons) return;
    const [right, down] = [last[0] - event.clientX, last[1] - event.clientY];
    const isScrolling = event.pointerType === "touch" && Math.abs(down) > Math.abs(right);
    if (!hasDragged && (isScrolling || Math.hypot(right, down) < 6)) return;
    [last, hasDragged] = [[event.clientX, event.clientY], true];
    canvas.setPointerCapture(event.pointerId);
    move(right, down);
  });
  canvas.addEventListener("click", (event) => hasDragged && event.stopImmediatePropagation());
}

function onArrowKeys(canvas, move) {
  const steps = { ArrowLeft: [-60, 0], ArrowRight: [60, 0], ArrowUp: [0, -60], ArrowDown: [0, 60] };
  const onkeydown = (event) => {
    if (!(event.key in steps) || event.altKey || event.metaKey) return;
    event.preventDefault();
    move(...steps[event.key]);
  };
  fill(canvas, { tabindex: 0, role: "group", "aria-label": "Map. The arrow keys move it.", onkeydown }, []);
}
