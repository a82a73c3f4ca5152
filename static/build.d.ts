// Values that scripts/site.py writes into the bundles.
declare const CATALOG: import("./protocol").Catalog;
declare const RUNTIME: { bytes: number; lock: string };
declare const RELEASE: { assets: string; integrity: Record<string, string> };
