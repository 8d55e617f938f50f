// All that a seat knows, and how messages change it. Nothing here touches the page.
import { carriedOver } from "../boards/advice.js";
import { page } from "../lib/page.js";

/**
 * @typedef {object} SeatState
 * @property {Snapshot | null} snapshot
 * @property {Snapshot | null} before The one before it, if the step between them is news.
 * @property {Room | null} room
 * @property {Advice | undefined} advice The hint for the present turn.
 * @property {FromServer.FinesseFault | undefined} fault Of the last piece, even if it was taken back.
 * @property {Outgoing[]} unanswered Oldest first.
 * @property {boolean} answersKey Whether the snapshot is the answer to a message of this page.
 * @property {boolean} isIntroduced Whether the card that introduces this game has been passed.
 * @property {number | null} beatsLeft Of the count before a solo game, while there is one.
 */

/** @type {SeatState} */
export const EMPTY = {
  snapshot: null,
  before: null,
  room: null,
  advice: undefined,
  fault: undefined,
  unanswered: [],
  answersKey: false,
  isIntroduced: false,
  beatsLeft: null,
};

/** @param {Snapshot} now */
const slotOf = ({ mode, size, kind, daily, challenge, exercise, duel }) =>
  String([mode, size, kind, daily?.day, challenge?.replay, exercise?.id, duel?.id]);

/** @type {(one: Snapshot | null, other: Snapshot) => boolean} */
export const isSameSlot = (one, other) => one !== null && slotOf(one) === slotOf(other);

/**
 * Whether it is an exercise or a position, which is played apart from the saved games.
 * @param {Snapshot} now
 */
export const hasTask = ({ kind }) => kind === "exercise" || kind === "position";

/** @type {(state: SeatState, message: Outgoing) => SeatState} */
export const afterSending = (state, message) =>
  message.type === "ping" ? state : { ...state, unanswered: [...state.unanswered, message] };

/**
 * @param {SeatState} earlier
 * @param {Incoming} message
 * @param {boolean} isFirst On a new socket.
 * @returns {SeatState}
 */
export function afterHearing(earlier, message, isFirst) {
  // A room's news can carry a key's `ack` before the snapshot that shows it, so it ends no key.
  const endsKeys = message.type === "snapshot" || message.type === "error";
  const unanswered = earlier.unanswered.filter(
    ({ seq, type }) => Number(seq) > (message.ack ?? 0) || (type === "key" && !endsKeys),
  );
  const state =
    unanswered.length < earlier.unanswered.length ? { ...earlier, unanswered } : earlier;
  if (message.type === "snapshot")
    return { ...afterSnapshot(state, message, isFirst), answersKey: state !== earlier };
  if (message.type === "room") return { ...state, room: message };
  if (message.type === "left") return { ...state, room: null };
  return message.type === "hint" ? { ...state, advice: message } : state;
}

/** @type {(state: SeatState, now: Snapshot, isFirst: boolean) => SeatState} */
function afterSnapshot(state, now, isFirst) {
  const isSame = isSameSlot(state.snapshot, now);
  const before = isSame && !isFirst ? state.snapshot : null; // what happened while cut off is no news
  return {
    ...state,
    snapshot: now,
    before,
    room: isFirst && !page.formats[now.mode] ? null : state.room,
    advice: state.advice && before ? carriedOver(state.advice, now, before) : undefined,
    fault: before ? faultAfter(state, now, before) : undefined,
    isIntroduced: isSame && state.isIntroduced,
    beatsLeft: isSame && now.status === "ready" ? state.beatsLeft : null,
  };
}

/** @type {(state: SeatState, now: Snapshot, before: Snapshot) => SeatState["fault"]} */
const faultAfter = ({ fault }, now, before) =>
  (now.pieces ?? 0) > (before.pieces ?? 0) ? now.finesse : fault;

/**
 * One key ahead. A snapshot says what each key would show, so the page can draw the first key that
 * has no answer yet, and still only ever draws what the server worked out.
 * @param {SeatState} state
 */
export const outcomeOf = ({ snapshot, unanswered: [first] }) =>
  first?.type === "key" ? snapshot?.outcomes?.[first.code] : undefined;

/**
 * A puzzle can take seconds to prepare, and keys sent meanwhile would be spent on it unseen.
 * @param {SeatState} state
 */
export const awaitsDaily = ({ unanswered }) =>
  unanswered.some((each) => each.type === "open" && page.modes[String(each.mode)]?.daily);

/** @param {Room | null} room */
export const ownMember = (room) => room?.players[room.you ?? -1];
