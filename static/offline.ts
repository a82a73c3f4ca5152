// The page's side of the offline copy. A new release never reloads a tab: the next visit gets it.
export async function keepOffline(): Promise<void> {
  const workers = navigator.serviceWorker;
  try {
    await workers.register("sw.js", { updateViaCache: "none" }).catch((error) => {
      if (!workers.controller) throw error;
    });
    // On a shared origin another tool's worker may control this page at first, so ours is asked.
    const ask = () => workers.controller?.postMessage(new URL(".", import.meta.url).href);
    workers.onmessage = ({ data }) => {
      if (data === "tool-converter:offline") document.documentElement.dataset.offline = "ready";
    };
    workers.oncontrollerchange = ask;
    if (workers.controller) ask();
    else (await workers.ready).active?.postMessage("");
  } catch {
    // Without service workers, as in some private windows, the page still works online.
  }
}
