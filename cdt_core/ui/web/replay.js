// Plays strokes back in the browser, so that dragging the slider costs the server nothing.

/** @param {Mount<{strokes: ShownStroke[], end: number, unit: string, speed: number}>} mount */
export default function ({ data, parentElement }) {
  const svg = parentElement.querySelector("svg");
  const play = parentElement.querySelector("button");
  const slider = parentElement.querySelector("input");
  const readout = parentElement.querySelector("output");
  let frame = null;
  svg.setAttribute("viewBox", "-0.55 -0.55 1.1 1.1");
  const lines = data.strokes.map(() => {
    const line = document.createElementNS("http://www.w3.org/2000/svg", "polyline");
    Object.assign(line.style, { fill: "none", stroke: "#191919", strokeWidth: 0.008, strokeLinecap: "round", strokeLinejoin: "round" });
    return line;
  });
  svg.replaceChildren(...lines);

  /** @param {number} time */
  function showUntil(time) {
    slider.value = String(time);
    readout.textContent = `${time.toFixed(1)}${data.unit}`;
    data.strokes.forEach(({ points }, index) => {
      const drawn = points.filter((point) => point[2] <= time + 1e-6);
      lines[index].setAttribute("points", [...drawn, ...drawn.slice(-1)].map(([x, y]) => `${x},${y}`).join(" "));
    });
  }

  function stop() {
    cancelAnimationFrame(frame);
    frame = null;
    play.textContent = "Play";
  }

  play.onclick = () => {
    if (frame) return stop();
    const from = Number(slider.value) >= data.end - 1e-3 ? 0 : Number(slider.value);
    const began = performance.now();
    const step = () => {
      const time = Math.min(from + (data.speed * (performance.now() - began)) / 1000, data.end);
      showUntil(time);
      if (time < data.end) frame = requestAnimationFrame(step);
      else stop();
    };
    play.textContent = "Pause";
    step();
  };
  slider.max = String(data.end);
  slider.oninput = () => (stop(), showUntil(Number(slider.value)));
  showUntil(data.end);
  return stop;
}
