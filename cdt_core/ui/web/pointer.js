// A clock on which a student presses one place.

const STEPS_ACROSS = 32;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {Mount<{round: number, size: number, picture: string}>} mount */
export default function ({ data, parentElement }) {
  const svg = parentElement.querySelector("svg");
  if (svg.hasAttribute("viewBox")) return;
  svg.setAttribute("viewBox", `0 0 ${data.size} ${data.size}`);
  svg.querySelector("image").setAttribute("href", data.picture);
  let at;

  function moveTo(...place) {
    const [x, y] = place.map((value) => Math.min(Math.max(value, 0), data.size));
    at = { x, y };
    svg.querySelector("path").setAttribute("transform", `translate(${x} ${y})`);
  }

  function send() {
    svg.classList.add("pressed");
    window.cdt.send({ kind: "point", round: data.round, ...at });
  }

  moveTo(data.size / 2, data.size / 2);
  svg.onclick = ({ clientX, clientY }) => {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM().inverse());
    moveTo(x, y);
    send();
  };
  svg.onkeydown = (event) => {
    if (event.key === "Enter") send();
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    const [right, down] = ARROWS[event.key].map((steps) => (steps * data.size) / STEPS_ACROSS);
    moveTo(at.x + right, at.y + down);
  };
}
