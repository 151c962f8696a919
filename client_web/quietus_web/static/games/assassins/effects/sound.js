/**
 * Synthesises short sounds.
 *
 * @typedef {[wave: OscillatorType | "noise", from: number, to: number, seconds: number, delay?: number]} Voice
 *   It slides from one pitch to another, in hertz, and dies away. Noise is filtered round the pitch.
 */

/** The gain at which each wave sounds about as loud as the rest. @type {Record<string, number>} */
const LEVELS = { noise: 0.3, sine: 0.13, triangle: 0.11, square: 0.035, sawtooth: 0.045 };

/** @type {AudioBuffer | undefined} */
let hiss;

/** @param {BaseAudioContext} audio */
function noise(audio) {
  if (!hiss) {
    hiss = new AudioBuffer({ length: audio.sampleRate, sampleRate: audio.sampleRate });
    hiss.getChannelData(0).forEach((_, index, samples) => (samples[index] = 2 * Math.random() - 1));
  }
  return new AudioBufferSourceNode(audio, { buffer: hiss, loop: true });
}

/** @param {BaseAudioContext} audio @param {Voice[]} voices @param {number} stretch Of their times. */
export function sound(audio, voices, stretch) {
  for (const [wave, from, to, seconds, delay = 0] of voices) {
    const start = audio.currentTime + delay * stretch;
    const end = start + seconds * stretch;
    const source = wave === "noise" ? noise(audio) : new OscillatorNode(audio, { type: wave });
    const pitched =
      source instanceof OscillatorNode ? source : new BiquadFilterNode(audio, { type: "bandpass" });
    if (pitched !== source) source.connect(pitched);
    pitched.frequency.setValueAtTime(from, start).exponentialRampToValueAtTime(to, end);
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain
      .setValueAtTime(0, start)
      .linearRampToValueAtTime(LEVELS[wave], start + 0.005)
      .exponentialRampToValueAtTime(0.002, end);
    pitched.connect(volume).connect(audio.destination);
    source.start(start);
    source.stop(end);
  }
}
