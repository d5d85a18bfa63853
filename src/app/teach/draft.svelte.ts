import { tick, untrack } from 'svelte';
import { session } from '../../client/session.svelte';
import { stored } from '../../client/stored';

/** By field: what was typed, and the saved value that it was typed over. */
type Changes = Record<string, { typed: unknown; over: unknown }>;

const PREFIX = 'tidemark.draft.';

/** Drafts hold students' names and marks, which the next user of the tab must not find. */
export function forgetDrafts() {
  try {
    for (const key of Object.keys(sessionStorage)) if (key.startsWith(PREFIX)) sessionStorage.removeItem(key);
  } catch {
    // A browser that withholds storage has none.
  }
}

const differ = (a: unknown, b: unknown) => JSON.stringify(a) !== JSON.stringify(b);

/** A form's values. Those that differ from what is saved outlive a reload and Back, in this tab. */
export class Draft<Values extends object> {
  values: Values;
  /** Whether the form opened with unsaved changes, and whether someone has saved those fields since. */
  restored = $state<'unsaved' | 'overtaken'>();
  readonly #saved: () => Values;
  readonly #kept: ReturnType<typeof stored<Changes>>;

  constructor(name: string, saved: () => Values) {
    const before = untrack(saved);
    this.#saved = saved;
    this.#kept = stored(`${PREFIX}${session.instructor?.id}.${name}`, 'sessionStorage');
    const changes = Object.entries(this.#kept.get() ?? {});
    const typed = Object.fromEntries(changes.map(([field, change]) => [field, change.typed]));
    this.values = $state({ ...structuredClone(before), ...typed });
    if (changes.length > 0)
      this.restored = changes.some(([field, { over }]) => differ(over, before[field as keyof Values]))
        ? 'overtaken'
        : 'unsaved';

    $effect(() => {
      const now = saved();
      const changed = Object.entries(this.values)
        .map(([field, typed]) => [field, { typed, over: now[field as keyof Values] }] as const)
        .filter(([, { typed, over }]) => differ(typed, over));
      this.#kept.set(changed.length > 0 ? Object.fromEntries(changed) : undefined);
    });
  }

  discard() {
    this.values = structuredClone(this.#saved());
    this.restored = undefined;
  }

  /** For a form that has been saved or cancelled. */
  async forget() {
    await tick();
    this.#kept.set(undefined);
    this.restored = undefined;
  }
}
