// A room's log as it grows: by a stream, and by polling whenever the stream is not getting through.

import { attempt, backOff, chunksOf, nap, wakeAll } from "./http.js";

/** The server's heartbeats are ten seconds apart. */
const SILENCE_MS = 14_000;
const POLL_MS = 700;
/** A stream that is this late with what a reply has promised is taken for dead. */
const LATE_MS = 2000;

/**
 * @typedef {"connecting" | "streaming" | "polling" | "lost"} Reach
 * @typedef {{after: number, events: {version: number}[], heartbeat: unknown}} Delivery
 * @typedef {object} Listener
 * @property {(reach: Reach, delivery?: Delivery) => void} hear
 * @property {(text: string) => void} refused
 */

export class Feed {
  #request;
  #listener;
  #version;
  /** @type {Reach} */
  #reach = "connecting";
  #running = new AbortController();

  /**
   * @param {import("./http.js").Request} request
   * @param {number} after
   * @param {Listener} listener
   */
  constructor(request, after, listener) {
    this.#request = request;
    this.#version = after;
    this.#listener = listener;
  }

  /** Connect afresh, dropping any connection that there was. */
  start() {
    this.stop();
    this.#running = new AbortController();
    this.#keepStreaming(this.#running.signal);
    this.#keepPolling(this.#running.signal);
  }

  stop() {
    this.#running.abort();
    if (this.#reach !== "lost") this.#tell("connecting");
  }

  /** @param {number} version The server has said that its log has come this far. */
  expect(version) {
    if (version <= this.#version) return;
    if (!this.#streaming()) wakeAll();
    const { signal } = this.#running;
    const seen = this.#version;
    setTimeout(() => {
      if (!signal.aborted && this.#streaming() && this.#version === seen) this.start();
    }, LATE_MS);
  }

  /** @param {AbortSignal} signal */
  async #keepStreaming(signal) {
    for (let failures = 0; !signal.aborted; failures += 1) {
      await this.#stream(signal).catch(() => {});
      if (signal.aborted) return;
      if (this.#streaming()) {
        failures = 0;
        this.#tell("connecting");
      }
      await backOff(failures);
    }
  }

  /** @param {AbortSignal} signal */
  async #stream(signal) {
    const { url, headers } = this.#request;
    const after = this.#version;
    const request = {
      url: `${url}?after=${after}`,
      headers: { ...headers, Accept: "text/event-stream" },
    };
    let unread = "";
    for await (const chunk of chunksOf(request, { signal, silence: SILENCE_MS })) {
      const lines = (unread + chunk).split("\n");
      unread = lines.pop() ?? "";
      const data = lines
        .filter((line) => line.startsWith("data:"))
        .map((line) => JSON.parse(line.slice(5)));
      if (!data.length) continue;
      const events = data.filter(({ type }) => type !== "heartbeat");
      const heartbeat = data.findLast(({ type }) => type === "heartbeat") ?? null;
      // The first heartbeat ends the backlog, and shows that no proxy is holding the stream back.
      this.#tell(heartbeat ? "streaming" : this.#reach, { after, events, heartbeat });
    }
  }

  /**
   * Polling also finds out why a stream was refused.
   * @param {AbortSignal} signal
   */
  async #keepPolling(signal) {
    let failures = 0;
    while (true) {
      await (failures ? backOff(failures) : nap(POLL_MS));
      if (signal.aborted) return;
      const reached = this.#streaming() || (await this.#poll(signal));
      failures = reached ? 0 : failures + 1;
      if (failures > 1 && !signal.aborted && !this.#streaming()) this.#tell("lost");
    }
  }

  /** @param {AbortSignal} signal */
  async #poll(signal) {
    const { url, headers } = this.#request;
    const after = this.#version;
    const { answered, response, text, data } = await attempt(
      { url: `${url}?after=${after}`, headers },
      signal,
    );
    if (signal.aborted) return false;
    if (answered && !response.ok) this.#listener.refused(text);
    if (!answered || !Array.isArray(data?.events)) {
      if (this.#reach === "polling") this.#tell("connecting");
      return false;
    }
    const heartbeat = JSON.parse(response.headers.get("Wellplayed-Heartbeat") ?? "null");
    this.#tell(this.#streaming() ? "streaming" : "polling", {
      after,
      events: data.events,
      heartbeat,
    });
    return true;
  }

  #streaming() {
    return this.#reach === "streaming";
  }

  /**
   * @param {Reach} reach
   * @param {Delivery} [delivery]
   */
  #tell(reach, delivery) {
    const changed = reach !== this.#reach;
    this.#reach = reach;
    this.#version = Math.max(this.#version, delivery?.events.at(-1)?.version ?? 0);
    if (changed || delivery) this.#listener.hear(reach, delivery);
    if (changed && delivery) wakeAll();
  }
}
