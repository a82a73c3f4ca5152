// Values that scripts/site.py writes into the bundles.
declare const CATALOG: import("./protocol").Catalog;
declare const RUNTIME: { bytes: number; lock: string };
declare const RELEASE: { assets: string; integrity: Record<string, string> };

interface Window {
  /** From start.ts: the worker that it started, and after that a new one each time. */
  takeWorker(receive: (message: import("./protocol").FromWorker) => void): Worker;
}
