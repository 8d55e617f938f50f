// Each kind of fault in words: what one move did, the habit, and what to practise against it.
import { t } from "../lib/page.js";

/** @type {Record<string, {fact?: string, habit: string, practise: string}>} */
export const REASONS = {
  stuck: {
    fact: t("One unlucky tile could now end the game."),
    habit: t("Risking a full board"),
    practise: t("On a crowded board, ask where the next tile could land before you slide."),
  },
  corner: {
    fact: t("It leaves the largest tile out of the corner."),
    habit: t("Leaving the corner"),
    practise: t("Practise keeping your largest tile in one corner."),
  },
  exposed: {
    fact: t("The next tile can now force the largest one out of its corner."),
    habit: t("Leaving yourself no safe slide"),
    practise: t("Practise leaving a slide open that keeps the corner."),
  },
  chain: {
    fact: t("It leaves the large tiles apart."),
    habit: t("Splitting the large tiles"),
    practise: t("Practise lining up your large tiles, from large to small."),
  },
  trapped: {
    fact: t("A small tile is walled in by larger ones."),
    habit: t("Walling in small tiles"),
    practise: t("Practise keeping the edge row full, so that no small tile gets in."),
  },
  merge: {
    fact: t("The better slide makes a larger tile."),
    habit: t("Missing merges"),
    practise: t("Look for the largest merge before each slide."),
  },
  pair: {
    fact: t("The better slide puts two equal tiles side by side."),
    habit: t("Not lining up pairs"),
    practise: t("Look one slide ahead, for pairs that you can line up."),
  },
  space: {
    fact: t("The better slide leaves more free squares."),
    habit: t("Letting the board fill up"),
    practise: t("Merge small tiles early, to keep squares free."),
  },
  crowding: {
    habit: t("Letting the board fill up"),
    practise: t("Merge small tiles early, to keep squares free."),
  },
  loose: {
    habit: t("Losing the corner"),
    practise: t("Practise keeping the edge row full, so that no slide can pull the corner out."),
  },
  misdrop: {
    fact: t("This looks like a misdrop: a good place was one column away."),
    habit: t("Misdrops"),
    practise: t("Practise taking each piece to its place by the same keys every time."),
  },
  quads: {
    habit: t("Clearing rows one by one"),
    practise: t("Practise keeping one column open until the long piece comes."),
  },
  hold: {
    habit: t("Not using hold"),
    practise: t("When a piece fits nowhere, hold it for later."),
  },
  pace: {
    habit: t("Taking your time"),
    practise: t("Choose a place for the next piece while this one falls."),
  },
  finesse: {
    habit: t("Wasting presses"),
    practise: t("Practise going to the wall in one press, and turning both ways."),
  },
  holes: {
    habit: t("Leaving holes"),
    practise: t("Look at the shadow before each drop, and keep a flat part for awkward pieces."),
  },
  digging: {
    habit: t("Burying holes"),
    practise: t("Keep pieces off a hole until it is open again."),
  },
  hole: {
    fact: t("It leaves a hole."),
    habit: t("Leaving holes"),
    practise: t("Practise stacking flat, so that every piece has a place that fits."),
  },
  well: {
    fact: t("It covers the well that rows were waiting for."),
    habit: t("Covering the well"),
    practise: t("Practise keeping one column open until the long piece comes."),
  },
  tower: {
    fact: t("It builds a tower."),
    habit: t("Building towers"),
    practise: t("Practise filling the lowest part of the stack first."),
  },
  slot: {
    fact: t("It spoils a slot in which a T would have cleared two rows."),
    habit: t("Spoiling T-slots"),
    practise: t("Practise spinning a T into its slot."),
  },
  clear: {
    fact: t("The better place clears more rows."),
    habit: t("Missing clears"),
    practise: t("Look for a row that the piece would complete."),
  },
  buried: {
    fact: t("It piles more on top of a hole."),
    habit: t("Burying holes"),
    practise: t("Practise digging: keep pieces off a hole until it is open again."),
  },
  bumpy: {
    fact: t("It leaves the top of the stack uneven."),
    habit: t("Stacking unevenly"),
    practise: t("Practise stacking flat, so that every piece has a place that fits."),
  },
};
