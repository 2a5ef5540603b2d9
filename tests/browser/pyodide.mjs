// Run in_pyodide.py in Pyodide: node pyodide.mjs FOLDER, where FOLDER has the wheels and node_modules.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

// Node.js would print the whole of Pyodide's minified source above an error.
process.on("uncaughtException", (error) => {
  console.error(error.message);
  process.exit(1);
});

const folder = process.argv[2];
const require = createRequire(join(folder, "package.json"));

// With none of Pyodide's own packages listed, micropip takes everything from PyPI.
const { info } = require("pyodide/pyodide-lock.json");
const pyodide = await require("pyodide").loadPyodide({ lockFileContents: { info, packages: {} } });
pyodide.mountNodeFS("/mnt", folder);
await pyodide.runPythonAsync(readFileSync(new URL("in_pyodide.py", import.meta.url), "utf-8"));
