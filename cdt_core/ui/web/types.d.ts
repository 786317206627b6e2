// What the scripts in this folder share. Only `make lint` reads this file.

/** x and y in the pad's units, the time in ms, and the pressure. */
type Point = [number, number, number, number];

interface Stroke {
  device: string;
  points: Point[];
}

/** One pointer, from landing to lifting. */
interface Contact extends Stroke {
  pointer: number;
  order: number;
  /** Where the pad was when it landed. If the page then moves, the line must still have the shape that the hand gave it. */
  padBox: DOMRect;
}

interface Recording {
  /** That of the patient's clock. */
  id: string;
  strokes: Stroke[];
  /** What Redo would bring back, by the press that removed it. */
  undone: Stroke[][];
  /** How many strokes were removed for good. */
  discarded: number;
  contacts: Contact[];
  /** The contact that the canvas follows. */
  active: Contact | null;
  /** Done was pressed, and it takes no more ink. */
  done: boolean;
  day?: string;
  circleRadius?: number;
  shownAt?: number;
}

interface Message {
  kind: string;
  to?: string;
  draft?: boolean;
  number?: number;
  [field: string]: any;
}

interface DeliveredFile {
  id: string;
  name: string;
  type: string;
  size: number;
  base64?: string;
  url?: string;
}

/** What transport.py answers: either `asking`, or all the rest. */
interface ServerAnswer {
  asking?: string;
  handled?: [string, number];
  encounter?: string;
  patientView?: boolean;
  hasWork?: boolean;
  unsaved?: boolean;
  files?: DeliveredFile[];
}

interface Transport {
  readonly outbox: Message[];
  readonly connected: boolean;
  recordings: Record<string, Recording>;
  server: ServerAnswer;
  /** What the page was last scrolled to the top for. */
  content?: string;
  stageWanted?: string | null;
  /** The id of the case whose form for a fault is filled in and not yet sent. */
  faultBeingAdded?: string | null;
  trigger?: (name: string, value: unknown) => void;
  setState?: (name: string, value: unknown) => void;
  today?: () => string;
  post?: () => Promise<void>;
  send?: (message: Message, draft?: boolean) => void;
  hear?: (server: ServerAnswer) => void;
}

/** A stroke of a sketch. Each point is x and y, from -0.5 to 0.5, and its time. */
interface ShownStroke {
  part: string;
  colour: string;
  points: [number, number, number][];
}

/** In the pixels of a sheet. */
interface Spot {
  x: number;
  y: number;
}

interface ShownNumeral {
  id: number;
  value: number | null;
  centre: Spot;
  width: number;
  height: number;
  doubtful: boolean;
}

interface ShownHand {
  id: number;
  base: Spot;
  tip: Spot;
  /** Where it points, in words. */
  place: string;
}

/** `spots` are ringed, and those `around` them are in the enlargement too. Only one about a numeral has a `numeralSize`. */
interface ShownQuestion {
  key: string;
  text: string;
  decisive: boolean;
  answers: { key: string; label: string }[];
  spots: Spot[];
  around: Spot[];
  numeralSize: number;
}

/** What editor.py sends. */
interface EditorData {
  case: string;
  id: string;
  size: number;
  picture: string;
  /** A transparent picture of why a network fails the clock, or empty. */
  saliency: string;
  reading: {
    face: { centre: Spot; radius: number; aspect: number; tilt_deg: number };
    numerals: ShownNumeral[];
    hands: ShownHand[];
  };
  time: string;
  /** By the letter of each fault that has a place: a transparent picture, and where to zoom to. */
  faults: Record<string, { picture: string; spot: Spot }>;
  spots: Record<string, Spot[]>;
  entries: { text: string; kind: string; letter: string; mark: string; action: { label: string; message: object } | null }[];
  questions: ShownQuestion[];
  choices: { listed: { key: string; label: string; needsNumerals: boolean }[]; scores: Record<string, string> };
  canJudge: boolean;
  canUndo: boolean;
}

/** What Streamlit gives a component, each time that its data change. */
interface Mount<Data> {
  data: Data;
  parentElement: ShadowRoot;
  setTriggerValue: Transport["trigger"];
  setStateValue: Transport["setState"];
}

interface Window {
  cdt: Transport;
  /** The row of a cohort's table from which a review was opened. */
  cdtLeftTable?: { id: string; place: number } | null;
}
