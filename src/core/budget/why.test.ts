import { describe, expect, it } from 'vitest';
import { chains } from '../../../e2e/support/budget-chains';
import { expectTrueEquation } from '../../../e2e/support/oracles';
import { edited } from '../edit';
import { traceOf } from '../kind';
import effectsHidden from './fixtures/effects-hidden.json';
import retryOn from './fixtures/retry-on.json';
import retryUnused from './fixtures/retry-unused.json';
import kind from './kind';
import report from './report';
import { stepsOf } from './steps';
import { whyOf } from './why';

const plain = (text) => text.replaceAll('\u00a0', ' ');
const requestOf = (json) => traceOf(kind, json).request;

function cardsOf(json) {
  const request = requestOf(json);
  return stepsOf(request).map((step) => {
    const why = whyOf(request, step);
    return { json, request, step, why, text: plain(`${why.title}. ${why.sentence}`) };
  });
}

describe('what follows a failure', () => {
  const failures = (hop) =>
    cardsOf({ version: 1, kind: 'budget', budget: '3s', calls: [hop] })
      .filter(({ why }) => why.title.endsWith('fails'))
      .map(({ text }) => text.split('. ').at(-1));
  const db = { name: 'db', work: '300ms', failureRate: 1 };

  it('is no retry when there is only a hedge', () => {
    expect(failures({ ...db, hedgeAfter: '100ms' })).toEqual([
      'No further attempt follows, but db (hedge) is still awaited.',
      'No further attempt follows.',
    ]);
  });

  it('may be a retry of the hop above', () => {
    expect(failures({ name: 'api', work: '50ms', retry: { attempts: 2 }, calls: [db] })).toEqual([
      'Another attempt follows at 400 ms, as client retries api.',
      'No further attempt follows.',
    ]);
  });
});

it('blames the clock that set a limit when that one is behind', () => {
  const calls = [{ name: 'api', skew: '-2s', calls: [{ name: 'db', timeout: '1s' }] }];
  const { text } = cardsOf({ version: 1, kind: 'budget', budget: '3s', calls }).at(-1);
  expect(text).toContain('The cause is the clock of api, which is 2000 ms behind.');
});

it.each([
  [
    retryUnused,
    /only 1 of 4 attempts: one deadline, 4000 ms after .* covers them all, and there is no per-try timeout/,
  ],
  [retryOn, /only 1 of 3 attempts: a timeout is not set to be retried/],
  [
    effectsHidden,
    /“email” happens 3 times at mailer for one request, yet the client sees a failure at 6000 ms/,
  ],
])('says what the outcome hides, in the table, the JSON and the card (%#)', (json, note) => {
  const trace = traceOf(kind, json);
  expect(plain(report.tables(trace)[0].note)).toMatch(note);
  expect(plain(report.reasons(trace).notes[0])).toMatch(note);
  expect(cardsOf(json).find(({ step }) => step.kind === 'outcome').text).toMatch(note);
});

describe('over generated chains', () => {
  const cards = chains(1000).flatMap(cardsOf);
  const about = ({ json, text }) => `${text}\n${JSON.stringify(json)}`;

  /** Which copy of which hop an attempt and its callers went to. Its retries and hedges share this. */
  const placeOf = ({ call, hop }) =>
    call ? `${placeOf(call.caller)}/${hop.id}:${call.slot - call.caller.hop.callees.indexOf(hop)}` : '';
  const lineOf = ({ call, number }) => (call ? `${lineOf(call.caller)}.${number}` : '');
  const alike = ({ attempts }, attempt) => attempts.filter((other) => placeOf(other) === placeOf(attempt));

  it('every sum is right, and every number is one', () => {
    for (const { why, text } of cards) {
      expect(text).not.toMatch(/NaN|undefined|Infinity|is \./);
      expectTrueEquation(why);
    }
  });

  function without({ field, hop }, { request }) {
    const set = (value, ...path) => [{ path: [...hop.path, ...path], value }];
    if (field === 'budget') return set('24h', field);
    if (field === 'spare') return set(`${Math.max(1, request.attempts[0].exitMs - 1)}ms`, 'budget');
    if (field === 'onCancel') return set('propagate', field);
    return field === 'deadlineAware' ? set(true, 'retry', field) : set(undefined, field);
  }

  /** How an attempt ended, and the failed calls that it ended on. Another failure at the same instant differs here. */
  function endingOf({ exitMs, status, reason, shortfall, calls, leftMs, leaving }) {
    const failed = calls.filter(({ status }) => status === 'error' || status === 'deadline-exceeded');
    const endings = failed.map(({ hop, slot, latest, hedge }) => [
      [hop.id, slot],
      [latest, hedge].map(
        (one) => one && [one.number, one.leaving ? [one.leftMs, one.leaving] : endingOf(one)],
      ),
    ]);
    return [exitMs, status, reason, shortfall, endings, reason === 'caller-left' && [leftMs, leaving]];
  }

  /** What a step tells of, as it stands in a run. */
  function happening(request, { kind, attempt }) {
    const twin = alike(request, attempt).find((other) => lineOf(other) === lineOf(attempt));
    if (!twin) return 'never called';
    if (kind === 'start') return [twin.startMs, twin.deadlineMs, /min-budget/.test(twin.reason)];
    if (kind === 'give-up') return [twin.leftMs, twin.leaving];
    if (kind === 'quiet') return twin.exitMs;
    if (kind === 'outcome') return twin.exitMs > request.design.budgetMs ? 'too late' : endingOf(twin);
    const upwards = (one) => [
      endingOf(one),
      /cancelled|not-needed/.test(one.leaving) && upwards(one.call.caller),
    ];
    return twin.reason === 'caller-left' ? upwards(twin) : endingOf(twin);
  }

  it('what a card explains changes when its cause is taken away', () => {
    const met = new Set();
    for (const card of cards) {
      const { json, request, step, why } = card;
      // No budget is too small for a request that takes no time.
      if (step.kind === 'send' || (step.atMs <= 1 && why.title === 'Outcome: ok')) continue;
      const changed = requestOf(
        edited(
          json,
          why.cause.flatMap((factor) => without(factor, card)),
        ),
      );
      expect(happening(changed, step), about(card)).not.toEqual(happening(request, step));
      for (const { field } of why.cause) met.add(field);
    }
    expect([...met].sort().join(' ')).toBe(
      'budget cancelAt deadlineAware delta failFirst failureRate hedgeAfter margin minBudget network onCancel ' +
        'onTimeout queue shardBudget skew spare timeout wireTimeout',
    );
  });

  const later = ({ request, step }) =>
    alike(request, step.attempt).filter(
      ({ index, sentMs }) => index > step.attempt.index && sentMs >= step.atMs,
    );
  const callsTo = ({ attempts }, name) =>
    attempts.flatMap(({ calls }) => calls).filter(({ hop }) => hop.name === name);
  const sentFor = ({ attempts }, call) =>
    attempts.filter((attempt) => attempt.call === call && attempt.number > 0);
  const calleesOf = ({ request, step }) =>
    request.attempts.filter(({ call }) => call?.caller === step.attempt);
  const clientLeftMs = ({ request: { attempts, design } }) => Math.min(attempts[0].exitMs, design.budgetMs);

  const CLAIMS = [
    [/No further attempt follows/, (card) => later(card).length === 0],
    [/Another attempt follows at (\d+) ms/, (card, ms) => later(card)[0].sentMs === +ms],
    [
      /, as (\w+) (retries|hedges) (\w+)/,
      (card, caller, verb, callee) => {
        const isIt = ({ call, hop, number }) =>
          call &&
          ((call.caller.hop.name === caller &&
            hop.name === callee &&
            (verb === 'hedges' ? number === 0 : number > 1)) ||
            isIt(call.caller));
        return isIt(later(card)[0]);
      },
    ],
    [
      /is still awaited/,
      ({ request, step }) =>
        alike(request, step.attempt).some(
          (other) => other !== step.attempt && (other.heardMs ?? other.leftMs) > step.atMs,
        ),
    ],
    [
      /though (\d+) are allowed/,
      ({ request, step }, most) => sentFor(request, step.attempt.call).length < +most,
    ],
    [
      /The call to (\w+) uses only (\d+) of (\d+)/,
      ({ request }, name, used, most) =>
        +used < +most &&
        callsTo(request, name).some(
          (call) => sentFor(request, call).length === +used && call.hop.attempts === +most,
        ),
    ],
    [
      /the next would start at (\d+) ms, and the time for the call ends at (\d+)/,
      (_, next, end) => +next >= +end,
    ],
    [/is still on its way/, ({ step: { attempt, atMs } }) => attempt.exitMs + attempt.networkMs >= atMs],
    [
      /The deadline falls in the work of (\w+)/,
      ({ request, step: { atMs } }, name) =>
        request.attempts.some(
          ({ hop, startMs, workEndMs, stints }) =>
            hop.name === name &&
            [{ fromMs: startMs + hop.sleepMs, toMs: workEndMs }, ...stints].some(
              ({ fromMs, toMs }) => fromMs < atMs && atMs <= toMs,
            ),
        ),
    ],
    [/is not told/, ({ step }) => step.attempt.cancelledMs === undefined],
    [
      /pays no heed and works on/,
      ({ step }) => step.attempt.status !== 'cancelled' && step.attempt.exitMs >= step.atMs,
    ],
    [
      /The cancellation reaches \w+ at (\d+)/,
      ({ step }, ms) => step.atMs + step.attempt.networkMs === +ms && step.attempt.exitMs >= +ms,
    ],
    [
      /passes the word on/,
      (card) =>
        calleesOf(card).some(
          ({ leftMs, cancelledMs, exitMs, networkMs }) =>
            leftMs === card.step.atMs &&
            (cancelledMs ?? Math.max(exitMs, leftMs + networkMs)) === leftMs + networkMs,
        ),
    ],
    [
      /does not tell its callees/,
      (card) => calleesOf(card).every(({ cancelledMs }) => cancelledMs === undefined),
    ],
    [
      /work before the call to (\w+) unfinished/,
      ({ step: { attempt } }, name) =>
        attempt.hop.callees.filter((hop) => hop.name === name).length >
        attempt.calls.filter(({ hop }) => hop.name === name).length,
    ],
    [/Its (\d+) ms are gone at (\d+)/, ({ step }, had, at) => step.attempt.startMs + +had === +at],
    [
      /The client has (\d+) ms left/,
      (card, ms) =>
        card.step.atMs <= clientLeftMs(card) && card.step.atMs + +ms === card.request.design.budgetMs,
    ],
    [/The client has already left/, (card) => card.step.atMs >= clientLeftMs(card)],
    [
      /was the last to stop, at (\d+)/,
      ({ request, step }, ms) =>
        step.attempt.call && request.attempts.slice(1).every(({ exitMs }) => exitMs <= +ms),
    ],
    [
      /“(\w+)” happens (\d+|twice)(?: times)? at (\w+)/,
      ({ request }, effect, times, name) =>
        request.attempts.some(
          (one) =>
            one.hop.name === name &&
            one.hop.effect === effect &&
            !one.hop.idempotent &&
            alike(request, one).filter((other) => other.effect).length === (+times || 2),
        ),
    ],
  ];

  it.each(CLAIMS)('the trace bears out %s', (claim, holds) => {
    const saying = cards.filter(({ text }) => claim.test(text));
    expect(saying.length).toBeGreaterThan(0);
    expect(
      saying
        .filter((card) => !holds(card, ...claim.exec(card.text).slice(1)))
        .map(about)
        .sort((a, b) => a.length - b.length)
        .slice(0, 2),
    ).toEqual([]);
  });

  it('the outcome tells of every request in which an effect was repeated', () => {
    for (const { request, text } of cards.filter(({ step }) => step.kind === 'outcome')) {
      expect(text.includes('is repeated')).toBe(request.attempts.some(({ effect }) => effect === 'repeated'));
    }
  });
});
