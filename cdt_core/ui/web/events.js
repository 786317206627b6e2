// What the components tell each other, by events on the window.

// The connection was lost or is back. `window.cdt.connected` says which.
const CONNECTION_CHANGED = "cdt-connection-changed";
// Done was pressed on the pad.
const SHEET_DONE = "cdt-sheet-done";
// The pad is about to go, and must send any stroke that is under way.
const PEN_UP = "cdt-pen-up";
