// What the table says aloud, for those who have asked.

import { recall } from "./preferences.js";

const NOTES = [659.3, 880]; // in hertz
const NOTE_SECONDS = 0.14;
const RING_SECONDS = 0.5;

/** @type {AudioContext | undefined} */
let audio;

export function chime() {
  if (!recall("chime")) return;
  audio ??= new AudioContext();
  audio.resume(); // one that was made before the first touch starts out silent
  for (const [order, frequency] of NOTES.entries()) {
    const start = audio.currentTime + order * NOTE_SECONDS;
    const [tone, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.2, start).exponentialRampToValueAtTime(0.001, start + RING_SECONDS);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + RING_SECONDS);
  }
}

/** @param {string} text */
export function readAloud(text) {
  if (recall("voice")) speechSynthesis.speak(new SpeechSynthesisUtterance(text));
}
