/**
 * Throttles `work`: any number of calls lead to one run, as soon as the last rest is over.
 * `work` returns how long to rest before it may run again.
 */
export function paced(work: () => number) {
  let resting = false;
  let due = false;

  function run() {
    resting = due;
    if (!due) return;
    due = false;
    setTimeout(run, work());
  }

  return () => {
    due = true;
    if (resting) return;
    resting = true;
    setTimeout(run);
  };
}

/** Remembers a state that was sent, to tell which of its parts have changed since. */
export class Changes<State extends object> {
  readonly #sent = new Map<string, { value: unknown; json: string }>();

  in(state: State): Partial<State> {
    const changed = Object.entries(state).filter(([part, value]) => {
      const before = this.#sent.get(part);
      if (before?.value === value) return false;
      const json = JSON.stringify(value);
      this.#sent.set(part, { value, json });
      return json !== before?.json;
    });
    return Object.fromEntries(changed) as Partial<State>;
  }
}
