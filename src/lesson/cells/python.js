// Imports nothing: the browser loads this file as text into a worker that can fetch nothing.

const SIGINT = 2;

export function pythonRunner(pyodide, harness, limitMs) {
  const run = pyodide.runPython(harness);
  let untilMs = Infinity;
  // Python polls this for Ctrl+C. A getter needs no second thread, and so no shared memory.
  const interrupt = {
    get 0() {
      if (Date.now() < untilMs) return 0;
      untilMs = Date.now() + limitMs / 10;
      return SIGINT;
    },
    set 0(_cleared) {},
  };
  pyodide.setInterruptBuffer(interrupt);
  return (input) => {
    untilMs = Date.now() + limitMs;
    return run(input);
  };
}
