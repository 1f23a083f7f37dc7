// The shared worker that holds a browser's one connection, for all of its tabs.

import { Connection } from "./live-connection.js";

const tabs = new Map(); // port → its topics; the tab that was last in front comes last

const connection = new Connection((event) => {
  for (const [port, topics] of tabs) if (topics.includes(event.topic)) port.postMessage(event);
});

self.addEventListener("connect", ({ ports: [port] }) => {
  port.onmessage = ({ data: topics }) => {
    tabs.delete(port);
    if (topics.length) tabs.set(port, topics);
    if (connection.follow([...tabs.values()].reverse().flat(), topics)) {
      for (const topic of topics) port.postMessage({ topic, kind: "open", data: {} });
    }
  };
});
