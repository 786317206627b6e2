// The four stages. Pressing one opens its detail below, and brings that into view.

const MAX_FRAMES_WAITED = 300;

// The page is too short to scroll that far until the detail has arrived.
function scrollWhenOpen(strip, frames = 0) {
  if (document.querySelector(".st-key-stage h2")) strip.scrollIntoView();
  else if (frames < MAX_FRAMES_WAITED) requestAnimationFrame(() => scrollWhenOpen(strip, frames + 1));
}

/**
 * @typedef {{stage: string, title: string, outcome: string, picture: string}} Card
 * @param {Mount<{id: string, cards: Card[], open: string | null}>} mount
 */
export default function ({ data, parentElement }) {
  const strip = parentElement.querySelector(".strip");
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  if (!strip.firstChild) {
    for (const _ of data.cards) {
      const words = make("span");
      words.append(make("b"), make("small"));
      strip.appendChild(make("button")).append(make("img", { alt: "" }), words);
    }
  }
  data.cards.forEach(({ stage, title, outcome, picture }, index) => {
    const button = strip.querySelectorAll("button")[index];
    button.querySelector("img").src = picture;
    button.querySelector("b").textContent = `${index + 1}. ${title}`;
    button.querySelector("small").textContent = outcome;
    button.setAttribute("aria-expanded", String(stage === data.open));
    button.onclick = () => {
      window.cdt.stageWanted = stage === data.open ? null : stage;
      window.cdt.send({ kind: "open_stage", to: data.id, stage: window.cdt.stageWanted });
    };
  });
  if (data.open && data.open === window.cdt.stageWanted) {
    window.cdt.stageWanted = null;
    scrollWhenOpen(strip);
  }
}
