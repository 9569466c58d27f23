// Lends Python threads: workers that make one call of the kernel at a time, on a shared memory.
// Python cannot hear a message while it runs, so the calls and their ends pass through shared cells.
// The page starts the workers. Within a worker, Firefox's `new Worker` blocks, and can hang.

/**
 * @typedef {{module: WebAssembly.Module, imports: WebAssembly.Imports, state: Int32Array,
 *   call: BigInt64Array}} Job `call` is the number of an export, and then its arguments.
 */

const [STARTING, IDLE, RUNNING, FAILED, ENDED] = [0, 1, 2, 3, 4];
const MOST_ARGUMENTS = 7;
/**
 * A call lasts milliseconds, so a thread that outlasts all these waits has been killed.
 * They are many, as one can end early, or span the hours for which a phone suspends the page.
 */
const [MOST_WAITS, WAIT_MS] = [30, 1000];

/** @param {WebAssembly.Module} module */
const exportedNames = (module) => WebAssembly.Module.exports(module).map(({ name }) => name);

/**
 * Python's side. A thread that cannot start is never ready, and the search does without it.
 * @param {WebAssembly.Module} module
 * @param {WebAssembly.Imports} imports
 */
export function startThread(module, imports) {
  const state = new Int32Array(new SharedArrayBuffer(4));
  const call = new BigInt64Array(new SharedArrayBuffer(8 * (1 + MOST_ARGUMENTS)));
  const names = exportedNames(module);
  // The page passes on only a port. Had it seen the memory, it would hold that until its own next
  // garbage collection, and Chromium does not count a shared memory towards one.
  const { port1, port2 } = new MessageChannel();
  port1.postMessage({ module, imports, state, call });
  postMessage(port2, { transfer: [port2] });
  const isRunning = () => Atomics.load(state, 0) === RUNNING;
  /** @param {number} next */
  const become = (next) => {
    Atomics.store(state, 0, next);
    Atomics.notify(state, 0);
  };
  return {
    port: port1, // Kept, so that it is not closed while its message is on the way.
    isReady: () => Atomics.load(state, 0) !== STARTING,
    isRunning,
    /** @type {(name: string, ...values: bigint[]) => void} */
    start(name, ...values) {
      call.set([BigInt(names.indexOf(name)), ...values]);
      become(RUNNING);
    },
    wait() {
      for (let waits = 0; waits < MOST_WAITS && isRunning(); waits++) {
        Atomics.wait(state, 0, RUNNING, WAIT_MS);
      }
      if (isRunning() || Atomics.load(state, 0) === FAILED) {
        throw new Error("a thread of the kernel failed");
      }
    },
    end: () => become(ENDED),
  };
}

/** The thread's own side. @param {Job} job */
function serve({ module, imports, state, call }) {
  const { exports } = new WebAssembly.Instance(module, imports);
  const functions = exportedNames(module).map((name) => /** @type {Function} */ (exports[name]));
  Atomics.compareExchange(state, 0, STARTING, IDLE);
  for (let now = Atomics.load(state, 0); now !== ENDED; now = Atomics.load(state, 0)) {
    if (now !== RUNNING) {
      Atomics.wait(state, 0, now);
      continue;
    }
    let outcome = FAILED;
    try {
      const [number, ...values] = call;
      functions[Number(number)](...values);
      outcome = IDLE;
    } finally {
      Atomics.compareExchange(state, 0, RUNNING, outcome); // Unless it has been ended meanwhile.
      Atomics.notify(state, 0);
    }
  }
}

if (self.name === "kernel") {
  self.onmessage = ({ ports: [port] }) => {
    port.onmessageerror = () => postMessage("lost");
    port.onmessage = ({ data }) => {
      serve(data);
      postMessage("ended");
    };
  };
}
