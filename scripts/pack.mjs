// Builds python.zip and catalog.json in the given folder, with Pyodide under Node.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { loadPyodide } from "pyodide";

// Node would print the line that threw, which is all of Pyodide.
process.on("uncaughtException", (error) => {
  console.error(error.message);
  process.exit(1);
});

const [folder] = process.argv.slice(2);
const pyodide = await loadPyodide({ packageBaseUrl: folder, env: { PYTHONHASHSEED: "0" } });
pyodide.mountNodeFS("/project", process.cwd());
pyodide.mountNodeFS("/output", folder);
const catalog = await pyodide.runPythonAsync(`
import sys
from glob import glob
from zipfile import ZipFile

sys.dont_write_bytecode = True
for wheel in glob("/output/build/*.whl"):
    ZipFile(wheel).extractall("/installer")
sys.path += ["/installer", "/project", "/project/runtime"]

# The newest micropip on PyPI uses private names that Pyodide has dropped. Its portable layer needs
# none of them and is enough for pure-Python wheels; it is chosen when this module is out of sight.
core = sys.modules.pop("_pyodide_core")
import micropip
sys.modules["_pyodide_core"] = core
await micropip.install(["file://" + wheel for wheel in glob("/output/site/*.whl")], deps=False)

import app, pack
pack.pack("/project", "/python.zip")
app.catalog()
`);
writeFileSync(join(folder, "python.zip"), pyodide.FS.readFile("/python.zip"));
const { info } = JSON.parse(readFileSync("node_modules/pyodide/pyodide-lock.json", "utf8"));
writeFileSync(join(folder, "catalog.json"), catalog);
writeFileSync(join(folder, "lock.json"), JSON.stringify({ info, packages: {} }));
