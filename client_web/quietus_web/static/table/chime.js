import { recall } from "../storage.js";

/** @type {AudioContext | undefined} */
let audio;

// A browser allows no sound before the first click or key, and Safari only from within one.
for (const type of ["click", "keyup"])
  addEventListener(type, () => (audio ??= new AudioContext()), { once: true });

/** Where to play a sound. Nowhere, if the player has turned that kind off. @param {"sound" | "effects"} kind */
export function speaker(kind) {
  if (!recall(kind, recall("sound", true)) || !audio) return undefined;
  audio.resume();
  return audio;
}

/** Two soft notes. */
export function chime() {
  const audio = speaker("sound");
  if (!audio) return;
  for (const [index, frequency] of [587, 880].entries()) {
    const start = audio.currentTime + index * 0.13;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0.12, start).exponentialRampToValueAtTime(0.001, start + 0.7);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.7);
  }
}
