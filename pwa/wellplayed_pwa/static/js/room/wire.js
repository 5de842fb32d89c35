// Carries Python's requests to the room API, and brings back replies and the room's log.

import { send } from "../bridge.js";
import { Feed } from "./feed.js";
import { attempt, backOff, wakeAll } from "./http.js";

/** A full room's events are gathered for this long, so that they never crowd out a tap. */
const GATHER_MS = 40;

/** @typedef {import("./http.js").Request & {tag: string}} Tagged */

/** @type {Map<string, Promise<void>>} */
const queues = new Map();
/** @type {Feed | null} */
let feed = null;

/** @param {Tagged & {tries: number, queue: string}} request */
export function call(request) {
  const turn = (queues.get(request.queue) ?? Promise.resolve()).then(() => persist(request));
  if (request.queue) queues.set(request.queue, turn);
}

/** @param {Tagged & {after: number}} request */
export function follow({ tag, after, ...request }) {
  unfollow();
  feed = new Feed(request, after, courier(tag));
  if (!document.hidden) feed.start();
}

export function unfollow() {
  feed?.stop();
  feed = null;
}

/** @param {Tagged & {tries: number}} request */
async function persist({ tag, tries, ...request }) {
  let reply = await attempt(request);
  for (let failures = 1; !reply.answered && failures < tries; failures += 1) {
    await backOff(failures - 1);
    reply = await attempt(request);
  }
  if (typeof reply.data?.version === "number") feed?.expect(reply.data.version);
  if (tag) send("POST", "/wire/reply", { tag, text: reply.text });
}

/**
 * Hands Python one batch at a time, so a slow phone draws fewer screens and never falls behind.
 * @param {string} tag
 * @returns {import("./feed.js").Listener}
 */
function courier(tag) {
  /** @type {{reach: string, deliveries: import("./feed.js").Delivery[]}[]} */
  const batches = [];
  let busy = false;

  async function deliver() {
    busy = true;
    for (let batch = batches.shift(); batch; batch = batches.shift()) {
      const deliveries = JSON.stringify(batch.deliveries);
      await send("POST", "/wire/news", { tag, reach: batch.reach, deliveries });
      // A hidden page's timers are slowed, and it has nothing more to gather.
      if (!document.hidden) await new Promise((resolve) => setTimeout(resolve, GATHER_MS));
    }
    busy = false;
  }

  return {
    hear(reach, delivery) {
      if (batches.at(-1)?.reach !== reach) batches.push({ reach, deliveries: [] });
      if (delivery) batches.at(-1)?.deliveries.push(delivery);
      if (!busy) deliver();
    },
    refused: (text) => send("POST", "/wire/refusal", { tag, text }),
  };
}

/** After a sleep or a change of network, no connection from before can be trusted. */
function reconnect() {
  if (document.hidden) feed?.stop();
  else feed?.start();
  wakeAll();
}

document.addEventListener("visibilitychange", reconnect);
addEventListener("online", reconnect);
addEventListener("offline", reconnect);
