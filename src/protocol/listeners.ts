/** Listeners by name, for browser and server alike. */
export class Listeners<Value> {
  readonly #byName = new Map<string, Set<(value: Value) => void>>();

  add(name: string, listener: (value: Value) => void): () => void {
    const listeners = this.#byName.get(name) ?? new Set();
    this.#byName.set(name, listeners.add(listener));
    return () => {
      if (listeners.delete(listener) && listeners.size === 0) this.#byName.delete(name);
    };
  }

  tell(name: string, value: Value) {
    this.#byName.get(name)?.forEach((listener) => listener(value));
  }

  names = () => [...this.#byName.keys()];

  count = (name: string) => this.#byName.get(name)?.size ?? 0;
}
