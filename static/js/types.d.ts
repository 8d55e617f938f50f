// The messages as the page reads them, for `tsc --checkJs`. docs/protocol.md describes them.

type Status = "ready" | "playing" | "paused" | "won" | "over";
type Cell = [row: number, column: number];
type Dealt = { kind: string; color: string };
type Motion = { slides: [from: number, to: number][]; merged: number[]; added: number | null };
type Clear = {
  piece: number;
  rows: number[];
  spin?: "mini" | "full" | null;
  back_to_back?: boolean;
  combo?: number;
  perfect?: boolean;
};

interface BoardView {
  status: Status;
  score: number;
  board: number[][] | string[];
  moves?: number;
  motion?: Motion | null;
  piece?: (Dealt & { cells: Cell[] }) | null;
  ghost?: Cell[];
  above?: string[];
  garbage?: number;
  clear?: Clear | null;
  lines?: number;
  pieces?: number;
}

interface Snapshot extends BoardView {
  type: "snapshot";
  mode: string;
  finished: boolean;
  ranked: boolean;
  best: number;
  best_ms?: number | null;
  record?: boolean;
  assisted?: boolean;
  size?: number;
  ms?: number;
  seed?: string;
  replay?: string;
  next?: Dealt[];
  hold?: Dealt | null;
  can_hold?: boolean;
  level?: number;
  goal_lines?: number | null;
  goal_ms?: number | null;
}

interface Contender extends BoardView {
  name: string;
  place: number | null;
}

interface Member extends Contender {
  ready: boolean;
  away: boolean;
  left: boolean;
  in_round: boolean;
  attack: number;
  wins: number;
}

interface Room {
  type: "room";
  code: string;
  mode: string;
  phase: "waiting" | "countdown" | "playing" | "finished";
  rounds: number;
  host: number | null;
  you: number | null;
  players: Member[];
  starts_in?: number;
  ms?: number;
  goal_ms?: number | null;
  replay?: string | null;
}

type Problem = { type: "error"; code: string; message: string };
type Incoming = { ack?: number } & (
  | Snapshot
  | Room
  | Problem
  | { type: "frame"; ms: number; players: Contender[] }
  | { type: "left" | "pong" | "busy" }
);
type Outgoing = { type: string } & Record<string, unknown>;

/** What is shown over the board. */
interface Card {
  heading: string;
  figure?: string;
  detail?: string;
  isRecord?: boolean;
  /** The first is the main one. */
  choices?: [label: string, action: string][];
}

interface Board {
  draw(view: BoardView): void;
}

/** How to show one game's boards in a gallery. */
interface BoardKind {
  create(): { element: HTMLElement; board: Board };
  /** Height over width. */
  tallness(view: BoardView): number;
  empty: BoardView["board"];
}

/** What the server writes into the page. */
interface PageData {
  root: string;
  assets: string;
  texts: Record<string, string>;
  game: "2048" | "tetris";
  modes: Record<
    string,
    {
      keys: number[];
      shapes: Record<string, string[]>;
      attack: boolean;
      plain: boolean;
      together: boolean;
    }
  >;
  invites: string[];
  asked: { mode?: string; size?: number; seed?: string };
  room: string;
  replay: string;
  ms: number;
}
