// What the server sends. news.py, hosting.py and lobby.py make these, and scene.py has the rest.

export interface Word {
  text: string;
  argument: string;
  item: string | null;
  space: string | null;
  position: number | null;
  picture: object | null;
  mark?: string;
}

export interface Move {
  text: string;
  name: string;
  help: string;
  words: Word[];
}

export interface Score {
  seat: number;
  total: number | null;
  title: string | null;
  reason: string | null;
}

export interface Scene {
  game: string;
  title: string;
  question: string;
  seat: number | null;
  over: boolean;
  actors: number[];
  asking: string | null;
  picked: string | null;
  time: number;
  deadline: number | null;
  is_timed: boolean;
  boards: object[];
  table: object[];
  scores: Score[];
}

export interface Line {
  move: number;
  about: string;
  text: string;
  cause: string;
}

export interface Preview {
  effects: string[];
  is_whole: boolean;
}

export interface Seat {
  name: string;
  bot: string | null;
  is_here: boolean;
  is_open: boolean;
  has_stand_in: boolean;
  has_resigned: boolean;
}

interface Document {
  title: string;
  text: string;
  code: string;
  rows: [string[], ...string[][]];
  inner: object[];
}

export interface Rules {
  type: "rules";
  release: string;
  items: object;
  phrases: Record<string, { verb: string; arguments: string[] }>;
  rulebook: [Document, Document]; // for players, and with the code
  mods: string[];
  has_secrets: boolean;
  reflex_moves: Move[];
  backdrops: string[];
  may_save: boolean;
  role: "player" | "spectator" | "owner" | "invitation";
}

export interface Table {
  type: "table";
  scene: Scene;
  moves: Move[];
  prompt: string | null;
  made: number;
  is_over: boolean;
  log_since: number;
  log: Line[];
  story: (Line & { follows: number })[];
  glimpse: Pick<Scene, "boards" | "table"> | null;
  seats: Seat[];
  invitation: string | null;
  rematch: string | null;
  series: { title: string; rows: string[][]; verdict: string } | null; // the first row is the heading
  unready: number[];
  clock: { now: number; runs: boolean; count_in?: number } | null;
  may_undo: boolean;
  why_no_undo: string;
  undo: { seat: number; moves: number; waiting_for: number[] } | null;
  undo_answer: { seat: number; refused_by: number | null } | null;
  problem: string | null;
  dropped: number;
  why_dropped: string;
}

export interface Past {
  type: "past";
  after: number;
  scene: Scene;
}

export type Message =
  | Rules
  | Table
  | Past
  | { type: "refused"; code: string; message: string }
  | { type: "previews"; prompt: string | null; made: number; moves: Record<string, Preview> }
  | { type: "hint"; prompt: string; move: string }
  | { type: "saved"; file: string }
  | { type: "seated"; key: string }
  | { type: "done" | "pong" };

export interface Game {
  name: string;
  players: string;
  text: string;
}

export interface Menu {
  games: Game[];
  series: number | null;
  until: number | null;
  bots: string[];
  reflexes: string[];
  saves: number | null; // how often a designer's files have changed; null if none are served
}

export interface Setting {
  name: string;
  value: string;
  text: string;
  takes: string;
  form: "number" | "switch" | "menu" | "text";
  choices: string[];
  low: number | null;
  high: number | null;
}

export interface Details {
  players: number[];
  is_timed: boolean;
  mods: { name: string; text: string; is_given: boolean; is_for_any_game: boolean }[];
  parameters: Setting[];
  decks: string[];
}

// One that a browser stored with the first release has only the keys that are not optional.
export interface Listed {
  game: string;
  mods: string[];
  laid: number;
  made?: number;
  is_over?: boolean;
  seats: { name: string; key: string | null; bot?: string | null; is_open?: boolean }[];
  invitation?: string | null;
  spectators: string;
  owner: string;
  warnings?: string[];
}
