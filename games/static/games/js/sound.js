// Short synthesised sounds, so there is nothing to download.

import { preferences } from "./preferences.js";

// Each note is [from Hz, to Hz, seconds].
const STEP = [[420, 520, 0.07]];
const FLIGHT = [[300, 800, 0.25]];
const DRYING = [[200, 160, 0.06], [260, 220, 0.08]];
const TUNES = {
  move: STEP, guide: STEP, swim: STEP, give: STEP, discard: STEP,
  fly: FLIGHT, lift: FLIGHT,
  shore: DRYING, sandbag: DRYING,
  card: [[700, 900, 0.05]],
  flood: [[420, 200, 0.2]],
  sink: [[240, 60, 0.5]],
  rise: [[70, 220, 0.9]],
  capture: [[523, 523, 0.1], [659, 659, 0.1], [784, 784, 0.25]],
  won: [[523, 523, 0.14], [659, 659, 0.14], [784, 784, 0.14], [1047, 1047, 0.5]],
  lost: [[330, 320, 0.25], [262, 250, 0.25], [196, 150, 0.6]],
};

let audio;

export function sound(kind) {
  if (!preferences.sound || !TUNES[kind]) return;
  audio ??= new AudioContext();
  let time = audio.currentTime;
  for (const [from, to, seconds] of TUNES[kind]) {
    const tone = new OscillatorNode(audio, { type: "triangle" });
    const volume = new GainNode(audio);
    tone.frequency.setValueAtTime(from, time).exponentialRampToValueAtTime(to, time + seconds);
    volume.gain.setValueAtTime(0.18, time).exponentialRampToValueAtTime(0.002, time + seconds);
    tone.connect(volume).connect(audio.destination);
    tone.start(time);
    tone.stop((time += seconds));
  }
}
