// Zooming into the clock by button or Ctrl and the wheel, which is also a touchpad's pinch, and dragging it about.

const MAX_ZOOM = 6;
const ZOOM_STEP = 1.8;
const WHEEL_PIXELS_A_STEP = 180;
const MIN_DRAG_PX = 6;

/** @typedef {{x: number, y: number, zoom: number}} View The middle of what is shown, in the picture's pixels. */

/**
 * @param {HTMLElement} frame It holds the picture and its two buttons.
 * @param {number} size The picture's side.
 * @param {View} view It is changed in place, and so outlasts a new picture.
 * @param {() => Spot | undefined} spotInHand Where the first press zooms to.
 */
function makeZoomable(frame, size, view, spotInHand) {
  const svg = frame.querySelector("svg");
  const [zoomIn, zoomOut] = /** @type {NodeListOf<HTMLButtonElement>} */ (frame.querySelectorAll("button"));
  let dragged = false;

  function show(change) {
    Object.assign(view, change);
    view.zoom = Math.min(Math.max(view.zoom, 1), MAX_ZOOM);
    const half = size / view.zoom / 2;
    for (const axis of ["x", "y"]) view[axis] = Math.min(Math.max(view[axis], half), size - half);
    svg.setAttribute("viewBox", `${view.x - half} ${view.y - half} ${2 * half} ${2 * half}`);
    svg.classList.toggle("zoomed", view.zoom > 1);
    zoomIn.disabled = view.zoom === MAX_ZOOM;
    zoomOut.disabled = view.zoom === 1;
  }

  zoomIn.onclick = () => show({ ...(view.zoom === 1 && spotInHand()), zoom: view.zoom * ZOOM_STEP });
  zoomOut.onclick = () => show({ zoom: view.zoom < 1.1 * ZOOM_STEP ? 1 : view.zoom / ZOOM_STEP });
  svg.onwheel = (event) => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    const under = inPicture(svg, event);
    show({ zoom: view.zoom * ZOOM_STEP ** (-event.deltaY / WHEEL_PIXELS_A_STEP) });
    keepUnder(event, under);
  };

  function keepUnder(event, spot) {
    const now = inPicture(svg, event);
    show({ x: view.x + spot.x - now.x, y: view.y + spot.y - now.y });
  }

  svg.onpointerdown = (down) => {
    dragged = false;
    if (view.zoom === 1 || /** @type {Element} */ (down.target).closest(".item")) return;
    const grabbed = inPicture(svg, down);
    svg.onpointermove = (event) => {
      dragged ||= Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) > MIN_DRAG_PX;
      if (!dragged) return;
      svg.setPointerCapture(event.pointerId);
      keepUnder(event, grabbed);
    };
  };
  svg.onpointerup = svg.onpointercancel = () => (svg.onpointermove = null);
  show({});
  return { wasDragged: () => dragged };
}
