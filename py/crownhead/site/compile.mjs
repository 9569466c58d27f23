// Usage: node compile.mjs PYODIDE_MJS STDLIB_ZIP ZIP. Replaces ZIP's sources with their bytecode,
// as `pyodide py-compile` does on a host that has Pyodide's version of Python.
import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [runtime, stdLibURL, archive] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(runtime));
const pyodide = await loadPyodide({ stdLibURL, env: { PYTHONNODEBUGRANGES: "1" } });
pyodide.FS.writeFile("sources.zip", readFileSync(archive));
try {
  pyodide.runPython(`
import marshal
from importlib.util import MAGIC_NUMBER
from zipfile import ZipFile

with ZipFile("sources.zip") as sources, ZipFile("bytecode.zip", "w") as bytecode:
    for name in sources.namelist():
        code = compile(sources.read(name), name, "exec", optimize=2)
        bytecode.writestr(name + "c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code))
`);
  writeFileSync(archive, pyodide.FS.readFile("bytecode.zip"));
} catch (error) {
  console.error(error.message); // Left to itself, Node would print a megabyte of Pyodide first.
  process.exitCode = 1;
}
