// Runs esbuild with the options on stdin, and prints the files that went in.
import { readFileSync } from "node:fs";
import { build } from "esbuild";

const options = JSON.parse(readFileSync(0, "utf8"));
const { metafile } = await build({ bundle: true, minify: true, metafile: true, target: "es2022", ...options });
console.log(JSON.stringify(Object.keys(metafile.inputs)));
