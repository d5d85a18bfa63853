// Each summary, against a sum over the rows and lines that are printed beside it.
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { reported, windowsScenarios } from '../../../e2e/support/windows-scenarios';
import { arrivalsOf, run } from '../../../e2e/support/windows-what-if';
import { readersAt, totalsOf } from '../streaming';
import { percent } from '../words';
import kind from './kind';
import report from './report';

const plain = (value) => JSON.parse(JSON.stringify(value).replaceAll('\u00a0', ' '));
const sum = (values) => values.reduce((total, value) => total + value, 0);

/** The printed tables by title, each with its lines as objects. */
const printed = (json) =>
  Object.fromEntries(
    plain(report.tables(run(json))).map(({ title, columns, rows, note }) => [
      title,
      { note, lines: rows.map((cells) => Object.fromEntries(columns.map((name, at) => [name, cells[at]]))) },
    ]),
  );
const check = (test) => fc.assert(fc.property(windowsScenarios(), test), { numRuns: 300 });
const cut = (json, position) => ({ ...json, events: json.events.slice(0, position) });

describe('over generated scenarios', () => {
  it('the totals count the lines above them', () =>
    check((json) => {
      const { Events, Rows, Totals } = printed(json);
      const totals = Object.fromEntries(Totals.lines.map(({ Measure, Value }) => [Measure, Value]));
      const events = Events.lines.filter(({ Verdict }) => Verdict);
      const count = (words) => events.filter(({ Verdict }) => words.test(Verdict)).length;
      const times = events
        .filter(({ Verdict }) => Verdict !== 'set aside')
        .map(({ Step }) => parseInt(json.events[Step].time));
      const dropped = count(/^(dropped|side output)/);
      expect(totals).toMatchObject({
        Events: events.length,
        Rows: Rows.lines.length,
        'Late but counted': count(/^late/),
        'Out of order': times.filter((time, at) => time < Math.max(...times.slice(0, at))).length,
      });
      expect(totals['Set aside by the clock guard'] ?? 0).toBe(count(/^set aside/));
      expect(totals.Dropped ?? totals['Sent to the side output']).toBe(
        `${dropped} (${percent(dropped && dropped / times.length)})`,
      );
    }));

  it('the totals at a position are those of the run that stops there', () =>
    check((json) => {
      const trace = run(json);
      // Stopping a Spark run early would end its batch.
      const stops = [...json.events.keys(), json.events.length].filter(
        (at) => json.events[at]?.batch === undefined || json.events[at].batch !== json.events[at - 1]?.batch,
      );
      const held = stops.map((position) => {
        const shorter = run(cut(json, position));
        const open = kind.facts(shorter).windowList.filter(({ closed }) => !closed).length;
        expect(totalsOf(trace, position)).toEqual({ ...totalsOf(shorter), held: open });
        expect(readersAt(trace, position)).toEqual(readersAt(shorter));
        return open;
      });
      if (stops.length > json.events.length) expect(kind.facts(trace).mostHeld).toBe(Math.max(...held));
    }));

  it('the downstream totals add up the rows', () =>
    check((json) => {
      const trace = run(json);
      const { outputs } = report.result(trace);
      const amountOf = (ids) =>
        sum(
          ids.map((id) => (json.aggregate === 'sum' ? json.events.find((step) => step.id === id).value : 1)),
        );
      const { rowList, ...facts } = kind.facts(trace);
      const amount = (row) =>
        row.change === 'retraction' ? 0 : json.aggregate === 'sum' ? row.value : row.count;
      const latest = new Map(rowList.map((row) => [[row.key, row.startMs, row.endMs].join(), amount(row)]));
      // An event is in one session however that grows, and otherwise counts once in each window.
      const session = json.window.type === 'session';
      const reportedIn = outputs.flatMap((row) =>
        row.events.map((id) => [id, session ? '' : [row.startMs, row.endMs]].join()),
      );
      expect(facts.downstreamSum).toBe(
        sum(outputs.map(({ events, retraction }) => amountOf(events) * (retraction ? -1 : 1))),
      );
      expect(facts.upsertedSum).toBe(sum([...latest.values()]));
      expect(facts.correctSum).toBe(amountOf([...new Set(reportedIn)].map((name) => name.split(',')[0])));
      expect(/Rows replace each other/.test(printed(json).Rows.note)).toBe(
        facts.downstreamSum !== facts.correctSum,
      );
    }));

  it('the waits are the means of the rows’ own', () =>
    check(({ replay, ...json }) => {
      const trace = run(json);
      const { rowList, firstRowWaitMs, finalRowWaitMs } = kind.facts(trace);
      const waits = new Map();
      rowList.forEach(({ after, timing, change }, row) => {
        if (timing === 'early' || change === 'retraction' || change === 'tombstone') return;
        const waitMs = Math.max(0, arrivalsOf(json)[after] - trace.rows.endMs[row]);
        waits.set(trace.rows.window[row], [...(waits.get(trace.rows.window[row]) ?? []), waitMs]);
      });
      const mean = (at) =>
        waits.size ? Math.round(sum([...waits.values()].map((own) => own.at(at))) / waits.size) : null;
      expect([firstRowWaitMs, finalRowWaitMs]).toEqual([mean(0), mean(-1)]);
    }));
});

describe('a printed run', () => {
  it('says why there is no row', () => {
    const json = reported('no-row-why');
    const { note, lines } = printed(json)['Why is there no row?'];
    expect(lines).toEqual([
      { Key: '', Window: '[0, 30)', Events: 2, 'Stream time': '11 s', 'Must reach': '45 s' },
    ]);
    expect(note).toBe(
      '[0, 30) holds 2 events and waits for the stream time to reach 30 + 15 = 45 s. The stream time is at 11 s. Waiting does not get it there. An event at 45 s or later would release it.',
    );
    expect(report.reasons(run(json)).noRow).toMatchObject({
      why: note,
      windows: [{ startMs: 0, endMs: 30_000, count: 2, dueMs: 45_000, watermarkMs: 11_000 }],
      release: { send: [{ type: 'event', timeMs: 45_000 }] },
    });
  });

  it('gives both totals when rows replace each other', () => {
    const json = reported('rows-replace');
    expect(printed(json).Rows.note).toContain('adding them up gives 10, but the true total is 4');
    expect(report.reasons(run(json)).totals).toEqual({ added: 10, upserted: 4, correct: 4 });
  });

  it('says where the edges of a week come from', () =>
    expect(printed(reported('edges-why')).Rows.note).toMatch(
      /1970-01-01.*starts on Thursday 2026-05-07; an offset of 4 d gives Monday 2026-05-11/,
    ));

  it('notices seconds that were read as milliseconds', () =>
    expect(printed(reported('seconds-as-ms')).Events.note).toContain('falls on 1970-01-21'));

  it('keeps each partition’s stream time apart, and says so', () => {
    const tables = printed(reported('stream-time-per-partition'));
    expect(tables.Events.note).toContain('its own stream time');
    expect(tables['Why is there no row?'].note).toMatch(
      /Partition 0’s stream time is at 12 s.*30 s or later in partition 0/,
    );
  });

  it('names the batch of each of Spark’s rows', () => {
    const batchOf = (fields) => printed({ ...reported('spark-busy'), ...fields }).Rows.lines[0].Batch;
    expect([batchOf({}), batchOf({ emptyBatches: false })]).toEqual(['empty, after 2', '3']);
  });
});
