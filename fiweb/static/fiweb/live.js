// Live updates for a page. A browser allows a site about six connections, so its tabs share one.

import { Connection } from "./live-connection.js";

const listeners = new Map(); // topic → callbacks
let follow = null;
let asking = false;
let isShared = true;

/**
 * Call `callback(kind, data)` for each event on `topic`. The kind "open" means that events may
 * have been missed, so the page should catch up. Returns a function that stops listening.
 */
export function listen(topic, callback) {
  if (!listeners.has(topic)) listeners.set(topic, new Set());
  listeners.get(topic).add(callback);
  ask();
  return () => {
    if (listeners.get(topic)?.delete(callback) && !listeners.get(topic).size) listeners.delete(topic);
    ask();
  };
}

function deliver({ topic, kind, data }) {
  // Each in a task of its own, so that one that throws stops no other.
  for (const callback of listeners.get(topic) ?? []) queueMicrotask(() => callback(kind, data));
}

function ask() {
  if (asking || !(follow || listeners.size)) return;
  asking = true;
  queueMicrotask(() => {
    asking = false;
    follow ??= throughWorker() ?? onItsOwn();
    follow([...listeners.keys()]);
  });
}

function throughWorker() {
  try {
    const worker = new SharedWorker(new URL("live-worker.js", import.meta.url), { type: "module" });
    worker.port.onmessage = ({ data }) => deliver(data);
    worker.onerror = () => {
      follow = onItsOwn();
      ask();
    };
    return (topics) => worker.port.postMessage(topics);
  } catch {
    return null;
  }
}

// Without shared workers, only the tabs that can be seen hold a connection.
function onItsOwn() {
  isShared = false;
  const connection = new Connection(deliver);
  return (topics) => {
    const shown = document.hidden ? [] : topics;
    if (connection.follow(shown, shown)) {
      for (const topic of shown) deliver({ topic, kind: "open", data: {} });
    }
  };
}

let left = false;
document.addEventListener("visibilitychange", () => left || (isShared && document.hidden) || ask());
addEventListener("online", ask);
addEventListener("pagehide", () => {
  left = true;
  follow?.([]);
});
addEventListener("pageshow", () => {
  if (left) ask();
  left = false;
});
