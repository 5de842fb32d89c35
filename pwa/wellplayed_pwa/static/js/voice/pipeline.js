// Carries sound to Vosk and its replies to Python, where hearing/pipeline.py decides everything.

import { send, step } from "../bridge.js";
import { isPushed } from "./push-to-talk.js";
import { breakSilence } from "./silence.js";
import { audibleLine } from "./speech.js";

/** Blocks: the most that Python asks for at once. */
const KEPT = 20;
/** Blocks. A phone that is this far behind drops audio, or it would never catch up. */
const MAX_BACKLOG = 100;

export class Pipeline {
  #recogniser;
  /** @type {Float32Array[]} */
  #recent = [];
  #queue = Promise.resolve();
  #backlog = 0;
  /** @type {{scene: string, done?: () => void} | undefined} How things stood as speech began. */
  #speech;

  /** @param {import("./recogniser.js").Recogniser} recogniser */
  constructor(recogniser) {
    this.#recogniser = recogniser;
  }

  /** @param {Float32Array} block */
  hear(block) {
    const level = deviation(block);
    document.getElementById("level")?.setAttribute("value", (20 * Math.log10(level)).toFixed());
    if (this.#backlog >= MAX_BACKLOG) return;
    const scene = document.getElementById("app")?.dataset.scene ?? "";
    const facts = { level, line: audibleLine(), pushed: isPushed() };
    this.#backlog++;
    this.#queue = this.#queue.then(() => this.#take(block, facts, scene)).catch(reportError);
  }

  /**
   * @param {Float32Array} block
   * @param {object} facts
   * @param {string} scene
   */
  async #take(block, facts, scene) {
    this.#backlog--;
    const first = block.length !== this.#recent[0]?.length; // Or the microphone's rate has changed.
    this.#recent = [...(first ? [] : this.#recent.slice(1 - KEPT)), block];
    const { grammar, blocks, finish } = await step({ ...facts, first });
    if (!blocks && !finish) return;
    const sound = blocks ? this.#recent.slice(-blocks) : [];
    const replies = await this.#recogniser.decode({ grammar, sound, finish });
    const { heard = [], speaking, patient } = await step({ replies });
    const speech = this.#speech;
    if (heard.length) document.body.dataset.hearing = "ended";
    for (const said of heard) {
      await send("POST", "/voice/heard", {
        said: JSON.stringify(said),
        scene: speech?.scene ?? scene,
      });
    }
    if (speaking && speech && !heard.length) return;
    speech?.done?.();
    this.#speech = speaking ? { scene, done: patient ? breakSilence() : undefined } : undefined;
    if (speaking) document.body.dataset.hearing = "speech";
    else delete document.body.dataset.hearing;
  }
}

/** @param {Float32Array} block */
function deviation(block) {
  let [sum, squares] = [0, 0];
  for (let i = 0; i < block.length; i++) {
    sum += block[i];
    squares += block[i] ** 2;
  }
  return Math.sqrt(Math.max(squares / block.length - (sum / block.length) ** 2, 0));
}
