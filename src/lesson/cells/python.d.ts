import type { PyodideAPI } from 'pyodide';

/** Runs harness.py, and gives the function from its input to its outcome, both as JSON text. */
export function pythonRunner(
  pyodide: PyodideAPI,
  harness: string,
  limitMs: number,
): (input: string) => string;
