// Rooms are optional, so their code is fetched only when Python first asks for the server.

import { onEffect } from "./bridge.js";

/** @type {Promise<typeof import("./room/wire.js")> | undefined} */
let wire;

for (const name of /** @type {const} */ (["call", "follow", "unfollow"])) {
  onEffect(`room_${name}`, async (effect) => {
    wire ??= import("./room/wire.js");
    (await wire)[name](/** @type {any} */ (effect));
  });
}
