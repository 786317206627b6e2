// For the components that draw in an SVG.

function element(parent, tag, attributes, text) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  Object.entries(attributes).forEach(([name, value]) => node.setAttribute(name, value));
  if (text) node.textContent = text;
  return parent.appendChild(node);
}

/**
 * Where the pointer is, in the SVG's own units.
 * @param {SVGSVGElement} svg
 * @param {MouseEvent} event
 */
function inPicture(svg, event) {
  return new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
}
