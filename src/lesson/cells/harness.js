// Runs inside QuickJS, around a cell's code. harness.py is its counterpart.
/* eslint-disable @typescript-eslint/no-unused-expressions */
(input) => {
  const job = JSON.parse(input);
  const { stringify } = JSON;
  let output = '';
  let room = job.mostOutput;

  function plain(_key, value) {
    if (value instanceof Map) return Object.fromEntries(value);
    if (value instanceof Set || ArrayBuffer.isView(value)) return [...value];
    if (typeof value === 'bigint') return Number(value);
    return typeof value === 'number' && !Number.isFinite(value) ? String(value) : value;
  }

  function shown(value, depth = 0) {
    if (typeof value === 'string') return depth ? stringify(value) : value;
    if (typeof value !== 'object' || value === null || value instanceof Error) return String(value);
    if (value instanceof Date) return value.toISOString();
    if (depth > 5) return '…';
    const inner = (item) => shown(item, depth + 1);
    if (value instanceof Map)
      return `Map { ${[...value].map((pair) => pair.map(inner).join(' => ')).join(', ')} }`;
    if (Symbol.iterator in value) return `[${Array.from(value, inner).join(', ')}]`;
    const fields = Object.entries(value).map(([key, item]) => `${key}: ${inner(item)}`);
    return fields.length > 0 ? `{ ${fields.join(', ')} }` : '{}';
  }

  function log(...values) {
    if (room <= 0) return;
    const text = `${values.map((value) => shown(value)).join(' ')}\n`;
    output += text.length < room ? text : `${text.slice(0, room)}\n… and more, which is not shown.\n`;
    room -= text.length;
  }

  function printed() {
    const text = output;
    output = '';
    return text;
  }

  Object.assign(globalThis, {
    topic: job.topic,
    console: { log, info: log, warn: log, error: log, debug: log, table: log },
    exports: {},
    require() {
      throw new Error('A cell cannot import anything.');
    },
  });

  const outcome = { output: '', returned: [] };
  let calling = false;

  return {
    callAll(subject) {
      outcome.output = printed();
      if (typeof subject !== 'function') throw `There is no function named ${job.name}. Keep that name.`;
      calling = true;
      for (const args of job.calls) {
        const value = subject(...args);
        const simple = typeof value !== 'object' && typeof value !== 'bigint';
        const copy = simple ? plain('', value) : JSON.parse(stringify(value, plain));
        outcome.returned.push({ value: copy ?? null, output: printed() });
      }
    },
    /** Called even after an interrupt, which no `catch` in here would see. */
    report(failureJson) {
      const failure = JSON.parse(failureJson) ?? undefined;
      if (!failure) return stringify(outcome);
      if (calling) outcome.returned.push({ value: null, output: printed(), failure });
      else Object.assign(outcome, { output: outcome.output + printed(), failure });
      return stringify(outcome);
    },
  };
};
