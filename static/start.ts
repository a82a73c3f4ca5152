// Python takes longest to load, so this small script starts its worker before the page is even parsed.
import type { FromWorker } from "./protocol";

const script = new URL("worker.js", (document.currentScript as HTMLScriptElement).src).href;

function spawn(receive: (message: FromWorker) => void): Worker {
  // Firefox sends a blob's static imports past the service worker, so they would fail offline.
  const source = `import(${JSON.stringify(script)}).catch(() => postMessage({ kind: "failed" }));`;
  const worker = new Worker(URL.createObjectURL(new Blob([source], { type: "text/javascript" })), { type: "module" });
  worker.onmessage = ({ data }) => receive(data);
  worker.onerror = () => receive({ kind: "failed" });
  return worker;
}

const missed: FromWorker[] = [];
let deliver = (message: FromWorker): void => void missed.push(message);
const unclaimed = [spawn((message) => deliver(message))];

window.takeWorker = (receive) => {
  deliver = receive;
  for (const message of missed.splice(0)) queueMicrotask(() => receive(message));
  return unclaimed.pop() ?? spawn(receive);
};
