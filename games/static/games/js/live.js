// Calls `refresh` whenever the server has news on a topic. The slow beat in between says that
// this player is here, and keeps the page true even if the stream is down.

import { listen } from "../../fiweb/live.js";

const HEARTBEAT = 10_000; // ms, as in games/together/clock.py

export function follow(topic, refresh) {
  listen(topic, (kind) => kind !== "chat" && refresh());
  setInterval(refresh, HEARTBEAT);
  document.addEventListener("table-changed", refresh);
  document.addEventListener("visibilitychange", refresh);
}
