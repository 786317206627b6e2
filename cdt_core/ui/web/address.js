// The address follows the page. It is replaced, not added to, so that Back leaves the page and does not undo a choice.

/** @param {Mount<{page: string, query: Record<string, string>}>} mount */
export default function ({ data }) {
  // The user may already be on the way to another page, or to another view by Back.
  if (pageInTheAddress() !== data.page || window.cdt.outbox.some(({ kind }) => kind === "link")) return;
  const address = new URL(location.href);
  address.search = new URLSearchParams(data.query).toString();
  history.replaceState(history.state, "", address);
}
