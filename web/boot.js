// Starts Python in the worker, with the crownhead package ready to import.
import { bundles, dataFiles, lockFile, runtime } from "./site.js";

/** @typedef {import("./site.js").SiteFile} SiteFile */
/** @typedef {import("pyodide").PyodideAPI} Pyodide */

/** @param {SiteFile} file */
const address = (file) => new URL(file.url, import.meta.url).href;

/** @param {SiteFile} file */
async function download(file) {
  const response = await fetch(address(file));
  if (!response.ok) throw new Error(`${file.url}: HTTP ${response.status}`);
  return response;
}

/**
 * @param {string} path under crownhead/data/
 * @returns {Promise<ArrayBuffer | null>} null if the site has no such file
 */
export async function fetchData(path) {
  const file = dataFiles[path];
  return file ? (await download(file)).arrayBuffer() : null;
}

/**
 * Returns a `download` that reports what share of the files' bytes has arrived.
 * @param {SiteFile[]} files
 * @param {(fraction: number) => void} onProgress
 */
function metered(files, onProgress) {
  const total = files.reduce((sum, file) => sum + file.size, 0);
  let arrived = 0;
  /** @param {Uint8Array} chunk */
  const write = (chunk) => {
    arrived += chunk.length;
    onProgress(Math.min(1, arrived / total));
  };
  return async (/** @type {SiteFile} */ file) => {
    const response = await download(file);
    // Count a clone: a browser caches compiled code only for the response that it fetched itself.
    const counting = response.clone().body?.pipeTo(new WritableStream({ write }));
    counting?.catch(() => {}); // Whoever reads the response hears of the same failure.
    return response;
  };
}

/** @param {Promise<Response>} response */
async function gunzipped(response) {
  const { body } = await response;
  return new Response(body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

/**
 * Python's import statement cannot wait for a promise, so this request blocks the worker.
 * @param {Pyodide} pyodide
 */
function loadBundlesOnImport(pyodide) {
  /** @param {string} name */
  const downloadNow = (name) => {
    const request = new XMLHttpRequest();
    request.open("GET", address(bundles[name]), false);
    request.responseType = "arraybuffer";
    request.send();
    if (request.status !== 200) throw new Error(`HTTP ${request.status}`);
    return new Uint8Array(request.response);
  };
  const contents = Object.entries(bundles).map(([name, { modules }]) => [name, modules]);
  pyodide.pyimport("on_demand").install(pyodide.toPy(Object.fromEntries(contents)), downloadNow);
}

/**
 * Pyodide has no option for files that are already on their way, and waits for ever if its own
 * download or compilation fails. So, while it loads, it gets ours through the two globals it calls.
 * @param {Promise<WebAssembly.Module>} interpreter
 * @param {Promise<ArrayBuffer>} library
 * @returns {Promise<Pyodide>}
 */
async function startPyodide(interpreter, library) {
  /** @type {[typeof import("pyodide"), unknown, WebAssembly.Module, ArrayBuffer]} */
  const [{ loadPyodide }, , module, stdlib] = await Promise.all([
    import(address(runtime["pyodide.mjs"])),
    import(address(runtime["pyodide.asm.mjs"])),
    interpreter,
    library,
  ]);
  const { fetch } = globalThis;
  const { instantiateStreaming } = WebAssembly;
  const indexURL = new URL(".", address(runtime["pyodide.mjs"])).href;
  return new Promise((resolve, reject) => {
    globalThis.fetch = async (url, options) =>
      `${url}`.startsWith(indexURL) ? new Response(stdlib) : fetch(url, options);
    WebAssembly.instantiateStreaming = async (_, imports) => {
      Object.assign(globalThis, { fetch });
      Object.assign(WebAssembly, { instantiateStreaming });
      const instance = WebAssembly.instantiate(module, imports);
      instance.catch(reject);
      return { module, instance: await instance };
    };
    loadPyodide({ indexURL, lockFileContents: lockFile }).then(resolve, reject);
  });
}

/**
 * @param {(fraction: number) => void} onProgress
 * @returns {Promise<Pyodide>}
 */
export async function bootPython(onProgress) {
  const files = [runtime["pyodide.asm.wasm"], bundles.stdlib, bundles.crownhead];
  const [interpreter, ...archives] = files.map(metered(files, onProgress));
  const [stdlib, crownhead] = archives.map(gunzipped);
  const [pyodide, ours] = await Promise.all([
    startPyodide(WebAssembly.compileStreaming(interpreter), stdlib),
    crownhead,
  ]);
  pyodide.FS.writeFile("/crownhead", new Uint8Array(ours));
  pyodide.runPython("import sys; sys.path.insert(0, '/crownhead')");
  loadBundlesOnImport(pyodide);
  return pyodide;
}
