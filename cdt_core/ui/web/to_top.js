// Streamlit keeps the scroll when a page's content is replaced. On a phone the new content would begin out of sight.

/** @param {Mount<{content: string}>} mount */
export default function ({ data }) {
  if (window.cdt.content === data.content) return;
  window.cdt.content = data.content;
  document.querySelector(".st-key-title").scrollIntoView({ block: "end" });
}
