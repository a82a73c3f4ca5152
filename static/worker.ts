// Runs Python off the page's thread. It is started from a blob, so that the page's policy covers it.
import type { loadPyodide as Loader } from "pyodide";
import type { FromWorker, ToWorker } from "./protocol";

const here = new URL(".", import.meta.url).href;
const tell = (message: FromWorker) => postMessage(message);
const fail = () => tell({ kind: "failed" });

/** Pyodide reports no progress, and hangs where a download fails or has the wrong MIME type. */
function watchDownloads(): void {
  const download = fetch;
  let received = 0;
  const count = async (body: ReadableStream<Uint8Array>) => {
    for (const reader = body.getReader(); ; ) {
      const { value } = await reader.read();
      if (!value) return;
      received += value.length;
      tell({ kind: "progress", fraction: received / RUNTIME.bytes });
    }
  };
  globalThis.fetch = async (...request) => {
    const response = await download(...request).catch(() => Response.error());
    const body = response.ok && response.clone().body;
    if (body) count(body).catch(fail);
    else fail();
    const mislabelled = response.url.endsWith(".wasm") && response.headers.get("content-type") !== "application/wasm";
    return mislabelled ? new Response(response.body, { headers: { "content-type": "application/wasm" } }) : response;
  };
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = (...source) => {
    const instance = instantiate(...source);
    instance.catch(fail);
    return instance;
  };
}

async function start(): Promise<void> {
  watchDownloads();
  const { loadPyodide }: { loadPyodide: typeof Loader } = await import(`${here}pyodide.js`);
  const pyodide = await loadPyodide({
    indexURL: here,
    packageBaseUrl: here,
    stdLibURL: `${here}python.zip`,
    lockFileContents: RUNTIME.lock,
    createPyodideModule: (await import(`${here}pyodide.asm.js`)).default,
    stderr: () => {}, // a traceback could quote the text
  });
  const session = pyodide.pyimport("app").Session();
  globalThis.fetch = () => Promise.reject(new Error("The worker has no more use for the network."));

  self.onmessage = ({ data }: MessageEvent<ToWorker>) => {
    tell({ kind: "received" });
    try {
      if (data.kind === "grid") tell({ kind: "grid", ...JSON.parse(session.grid()) });
      else tell({ kind: "answer", answer: JSON.parse(session.answer(JSON.stringify(data.question))) });
    } catch {
      fail();
    }
  };
  tell({ kind: "ready" });
}

start().catch(fail);
