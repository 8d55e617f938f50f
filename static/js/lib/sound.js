import { settings } from "./settings.js";

/** Each sound is a few notes, in semitones from A4. */
const SOUNDS = {
  slide: [-17],
  merge: [-2],
  tile: [3, 10],
  move: [-5],
  turn: [2],
  lock: [-24],
  thud: [-29, -33],
  danger: [-1, -2, -1],
  record: [7, 12, 16, 19],
  hold: [-9],
  clear: [3, 7, 10],
  big: [3, 7, 10, 15, 19],
  warn: [-20, -21],
  tick: [3],
  win: [3, 7, 10, 15, 10, 15],
  lose: [-2, -5, -9, -14],
};
/** Those that come with every key must not tire the ear. @type {Record<string, number>} */
const SOFTER = { move: 0.25, turn: 0.35 };
const FULL_GAIN = 0.3;
const NOTE_S = 0.06;
const PREPARE_MS = 300;

/** @type {AudioContext | undefined} */
let audio;

function prepare() {
  if (settings.sound) audio ??= new AudioContext();
}

/** Browsers allow sound only after a gesture, so each one calls this. */
export function wakeSound() {
  prepare();
  if (audio && audio.state !== "running") audio.resume();
}

// Opening the sound device can take 100 ms, so do it before the first key if there is time.
setTimeout(prepare, PREPARE_MS);
for (const gesture of ["keyup", "pointerup"]) addEventListener(gesture, wakeSound);

/**
 * @param {keyof typeof SOUNDS} name
 * @param {number} [raise] In semitones.
 */
export function play(name, raise = 0) {
  if (!settings.sound || !settings.volume || audio?.state !== "running" || document.hidden) return;
  const gain = FULL_GAIN * (settings.volume / 100) ** 2 * (SOFTER[name] ?? 1);
  const length = name in SOFTER ? 0.05 : 0.16;
  for (const [index, note] of SOUNDS[name].entries()) {
    const at = audio.currentTime + index * NOTE_S;
    const frequency = 440 * 2 ** ((note + raise) / 12);
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0, at);
    volume.gain.linearRampToValueAtTime(gain, at + 0.005);
    volume.gain.exponentialRampToValueAtTime(gain / 120, at + length);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + length + 0.01);
  }
}

/** @param {number | number[]} pattern Milliseconds on, and off. */
export function buzz(pattern) {
  // Before the first touch, a browser refuses with a warning.
  if (settings.vibration && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(pattern);
}
