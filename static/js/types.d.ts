// The page's own types, for `tsc --checkJs`. The messages' are generated, in messages.d.ts.

type Cell = [row: number, column: number];
/** In shares of the board. */
type Patch = [left: number, top: number, width: number, height: number];
type Dealt = FromServer.Dealt;
type Advice = Omit<FromServer.Hint, "type">;
type Device = "keys" | "pad" | "touch";
type PositionFields = { board: number[][] | string[]; queue?: string; hold?: string };
type Motion = FromServer.Motion;
type Clear = FromServer.Cleared & Partial<FromServer.ModernCleared>;

/** Any title's view. Code that both share finds in it whichever fields there are. */
type BoardView = {
  board: number[][] | string[];
  clear?: Clear | null;
  advice?: Advice;
  exercise?: FromServer.Exercise;
} & Partial<
  Omit<FromServer.Twenty48View, "board"> & Omit<FromServer.ModernView, "board" | "clear">
>;
/** What a key will show. */
type Outcome = Partial<FromServer.Slid & FromServer.Placement>;
type Snapshot = FromServer.Snapshot & BoardView & { outcomes?: Record<number, Outcome> };
type ReplaySeat = FromServer.ReplaySeat & BoardView;
type Member = FromServer.MemberRow & BoardView;
type Room = FromServer.Room & FromServer.You;
type ReviewedMove = FromServer.Judgement & Partial<FromServer.JudgedSlide & FromServer.JudgedPiece>;
type ReviewReport = Omit<FromServer.Report, "moves"> & { moves: ReviewedMove[] };
type Problem = FromServer.Error;
type Incoming = { ack?: number } & (
  | Snapshot
  | Room
  | Problem
  | FromServer.Frame
  | FromServer.Hint
  | FromServer.Left
  | FromServer.Moved
  | FromServer.Missed
  | FromServer.HasNews
  | FromServer.SignedOut
  | FromServer.Pong
  | FromServer.Busy
);

/** A button: one of the player's actions, or something that only the button does. */
type Choice = [label: string, action: string | (() => void)];

/** What is shown over the board. */
interface Card {
  heading: string;
  figure?: string;
  detail?: string;
  note?: string;
  link?: [label: string, href: string];
  /** Lines that a small window can do without. */
  facts?: string[];
  /** The first is the main one. */
  choices?: Choice[];
}

interface Board {
  draw(view: BoardView, outcome?: Outcome): void;
}

/** How to show one game's boards in a gallery. */
interface BoardKind {
  create(first?: object): { element: HTMLElement; board: Board };
  /** Height over width. */
  tallness(view: BoardView): number;
  empty: BoardView["board"];
}

/** What the server writes into the page. */
interface PageData {
  root: string;
  assets: string;
  /** Which of the people who share this browser the page is for. */
  local: number;
  /** It is the page on which a stranger comes into a private server. */
  isOutside?: boolean;
  hasNews: boolean;
  /** On a big screen whose visitor is its room's host. */
  hosting: { isSittingOut: boolean } | null;
  /** By the server's clock, in seconds. */
  madeAt: number;
  /** Names the player whom their own page shows. */
  tag: string;
  game: "2048" | "tetris";
  modes: Record<
    string,
    {
      name: string;
      line: string;
      keys: number[];
      shapes: Record<string, string[]>;
      plain: boolean;
      together: boolean;
      daily: boolean;
      ranked: boolean;
      timed: boolean;
      ranks: "score" | "time" | "moves";
    }
  >;
  gameName: string;
  /** What rooms can play, by mode. */
  formats: Record<string, { game: string; name: string; line: string; attack: boolean }>;
  friendlyFormat: string;
  /** The tile that wins, by the board's size. */
  goals: Record<number, number>;
  /** The computer's strongest. */
  topLevel: number;
  ratingPerLevel: number;
  notice: "signed_out" | "erased" | "removed" | null;
  hallName: string;
  /** On a private server, what lets a guest in. */
  guestKey: string | null;
  invites: string[];
  asked: { mode?: string; size?: number; seed?: string };
  fork: { replay: string; inputs: number; ms: number; seat: number } | null;
  challenge?: string;
  position: PositionFields | null;
  guide: FromRoute.Page | null;
  /** The name of a link's parameter that holds a position. */
  notation: string;
  /** The id of the first exercise, for a newcomer to this game. */
  firstLesson: string | null;
  /** The player has merged tiles, or cleared a row, in a game that has ended. */
  knowsFirstRule: boolean;
  playUrl: string;
  /** By kind of fault, what to practise against it. */
  remedies: Record<string, [kind: string, href: string]>;
  controls: Record<string, unknown> & { bindings: Record<string, Record<string, string[]>> };
  hasReviews: boolean;
  mode: string;
  room: string;
  replay: string;
  ms: number;
}

/** What the host's tools need of the page that they are on. */
interface HostsPage {
  room: Room | null;
  connection: { request(message: Outgoing): Promise<Incoming> };
  confirm(question: string, yes: string): Promise<boolean>;
}
