import { settings } from "./settings.js";

/** Each sound is a few notes, in semitones from A4. */
const SOUNDS = {
  slide: [-17],
  merge: [-2],
  lock: [-24],
  hold: [-9],
  clear: [3, 7, 10],
  big: [3, 7, 10, 15, 19],
  warn: [-20, -21],
  tick: [3],
  win: [3, 7, 10, 15, 10, 15],
  lose: [-2, -5, -9, -14],
};
const NOTE_S = 0.06;
const PREPARE_MS = 300;

/** @type {AudioContext | undefined} */
let audio;

function prepare() {
  if (settings.sound) audio ??= new AudioContext();
}

// Opening the sound device can take 100 ms, so do it before the first key if there is time.
setTimeout(prepare, PREPARE_MS);
// Browsers allow sound only after a gesture.
for (const gesture of ["keyup", "pointerup"]) {
  addEventListener(gesture, () => {
    prepare();
    if (audio && audio.state !== "running") audio.resume();
  });
}

/**
 * @param {keyof typeof SOUNDS} name
 * @param {number} [raise] In semitones.
 */
export function play(name, raise = 0) {
  if (!settings.sound || audio?.state !== "running" || document.hidden) return;
  for (const [index, note] of SOUNDS[name].entries()) {
    const at = audio.currentTime + index * NOTE_S;
    const frequency = 440 * 2 ** ((note + raise) / 12);
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0, at);
    volume.gain.linearRampToValueAtTime(0.12, at + 0.005);
    volume.gain.exponentialRampToValueAtTime(0.001, at + 0.16);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + 0.17);
  }
}
