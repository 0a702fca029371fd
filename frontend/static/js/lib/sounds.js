/** Plays the site's sounds with WebAudio, and keeps the setting that turns them off. */

import { csrfToken } from "./csrf.js";
import { load, save } from "./storage.js";

/** How long the browser's setting outranks the page's, which may predate the server's saving it. */
const SAVING_MS = 3000;

/** Each note is [hertz, start, length], in seconds. */
const TUNES = /** @type {const} */ ({
  card: [[190, 0, 0.06]],
  deal: [
    [180, 0, 0.05],
    [200, 0.08, 0.05],
    [220, 0.16, 0.05],
    [240, 0.24, 0.05],
  ],
  peek: [[880, 0, 0.12]],
  turn: [
    [587, 0, 0.14],
    [784, 0.11, 0.25],
  ],
  success: [
    [659, 0, 0.09],
    [988, 0.07, 0.2],
  ],
  mistake: [
    [196, 0, 0.16],
    [147, 0.14, 0.3],
  ],
  call: [
    [392, 0, 0.12],
    [523, 0.12, 0.12],
    [784, 0.24, 0.35],
  ],
  tick: [[1200, 0, 0.03]],
  finish: [
    [523, 0, 0.2],
    [659, 0.15, 0.2],
    [784, 0.3, 0.2],
    [1047, 0.45, 0.6],
  ],
  fanfare: [
    [523, 0, 0.12],
    [523, 0.14, 0.12],
    [523, 0.28, 0.12],
    [659, 0.42, 0.3],
    [587, 0.72, 0.14],
    [784, 0.86, 0.14],
    [1047, 1.02, 0.9],
    [659, 1.02, 0.9],
  ],
});

/** @typedef {keyof typeof TUNES} Sound */

export class Sounds {
  on = loadSoundSetting();
  /** @type {AudioContext | null} */
  #audio = null;

  constructor() {
    // Browsers start audio only from a gesture, and a phone suspends it again when it sleeps.
    for (const gesture of ["click", "keyup"]) {
      document.addEventListener(gesture, () => this.resumeAudio());
    }
  }

  toggle() {
    this.on = !this.on;
    saveSoundSetting(this.on);
    this.resumeAudio();
    this.play("peek");
  }

  /** @param {Sound} sound */
  play(sound) {
    const audio = this.#audio;
    if (!this.on || audio?.state !== "running") return;
    for (const [frequency, delay, length] of TUNES[sound]) {
      const start = audio.currentTime + delay;
      const tone = new OscillatorNode(audio, { type: "triangle", frequency });
      const volume = new GainNode(audio, { gain: 0 });
      volume.gain.setValueAtTime(0, start);
      volume.gain.linearRampToValueAtTime(0.16, start + 0.006);
      volume.gain.exponentialRampToValueAtTime(0.001, start + length);
      tone.connect(volume).connect(audio.destination);
      tone.start(start);
      tone.stop(start + length);
    }
  }

  resumeAudio() {
    if (!this.on || !("AudioContext" in window)) return;
    this.#audio ??= new AudioContext();
    if (this.#audio.state !== "running") this.#audio.resume().catch(() => {});
  }
}

/** Whether sound is on. A guest or an account has it on the server, anyone else in the browser. */
function loadSoundSetting() {
  const saved = document.documentElement.dataset.sound;
  const justChanged = Date.now() - load("sound-changed") < SAVING_MS;
  return saved && !justChanged ? saved === "on" : load("sound") !== false;
}

/** @param {boolean} on */
function saveSoundSetting(on) {
  save("sound", on);
  save("sound-changed", Date.now());
  const token = csrfToken();
  if (!token || !document.documentElement.dataset.sound) return;
  fetch("/settings/sound/", {
    method: "POST",
    headers: { "X-CSRFToken": token },
    body: new URLSearchParams({ sound: on ? "on" : "off" }),
    keepalive: true,
  }).catch(() => {});
}
