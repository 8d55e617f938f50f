// The big screen's own types.

/** `finish` is the moment after a round, while its boards are still up. */
type Scene = "lobby" | "countdown" | "round" | "finish" | "winner" | "standings" | "podium";

interface Point {
  x: number;
  y: number;
}

interface Area extends Point {
  width: number;
  height: number;
}

/** Where one player's card goes, and how it is laid out. All sizes are in pixels. */
interface Spot extends Area {
  /** Where the name is: over the board, next to it, or next to a thumbnail of it. */
  shape: "above" | "beside" | "bench";
  boardWidth: number;
  textSize: number;
}
