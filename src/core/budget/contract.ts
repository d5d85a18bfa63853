import type { Contract, ScenarioJson } from '../kind';
import { markdownTable, markdownText } from '../markdown';
import { millis } from '../time';
import { counted, percent } from '../words';
import { contractTests } from './contract-tests';
import type { Design } from './design';
import { summaryTotals } from './facts';
import { receivedMs } from './measures';
import { patternsFor } from './patterns';
import { firstAttempts, leastMarginMs, leastWireTimeoutMs, review, typicalRequest } from './review';
import type { BudgetJson } from './schema';
import type { BudgetTrace } from './trace';

const MECHANISMS = {
  timeout: 'Nothing is handed on: each hop starts a timeout of its own.',
  remaining:
    'Each call carries the time left when it is sent. The callee subtracts its delta for network and queue.',
  deadline:
    'Each call carries the deadline as Unix epoch milliseconds. Clocks must agree to well within the margins.',
};
const POLICY_TERMS = {
  'hard-fail': 'fails the request',
  'best-effort': 'returns what has arrived, flagged partial',
  checkpoint: 'returns its progress and a token to resume',
  degraded: 'returns a cached or cheaper answer, flagged',
};
const CANCEL_TERMS = {
  propagate: 'stops, and cancels its calls',
  stop: 'stops, and leaves its calls running',
  swallow: 'treats it as an error and goes on',
  ignore: 'works on',
};

const finite = (ms: number) => (ms < Infinity ? ms : null);

function termsOf(trace: BudgetTrace) {
  const { budgetMs, propagation, header, hops } = trace.scenario.design;
  const typical = firstAttempts(typicalRequest(trace.scenario));
  const { requests, successRate, answeredRate, p99Ms } = summaryTotals(trace);
  return {
    budgetMs,
    propagation,
    header: header ?? null,
    hops: hops.slice(1).map((hop) => {
      const attempt = typical[hop.index];
      const calls = hop.callees.length > 0;
      return {
        name: hop.id,
        caller: hop.caller!.id,
        receivedMs: attempt ? receivedMs(attempt) : null,
        marginMs: hop.marginMs,
        leastMarginMs: calls ? leastMarginMs(hop) : null,
        minBudgetMs: hop.minBudgetMs,
        timeoutMs: finite(hop.timeoutMs),
        attempts: hop.attempts,
        retryOn: hop.attempts > 1 ? hop.retryOn : [],
        workBeforeMs: hop.workBeforeMs,
        workAfterMs: hop.workAfterMs,
        wireTimeoutMs: finite(hop.wireTimeoutMs),
        leastWireTimeoutMs: attempt ? leastWireTimeoutMs(attempt) : null,
        policy: calls ? hop.policy : null,
        onCancel: hop.onCancel,
      };
    }),
    targets: {
      requests,
      successRate,
      answeredRate,
      p99Ms,
      hops: trace.summary.hops.map(({ hop, calls, received, remaining, exceeded, consumed }) => ({
        name: hop.id,
        leastReceivedMs: received?.p1 ?? null,
        leastRemainingOnExitMs: remaining?.p1 ?? null,
        mostExceededShare: Object.values(exceeded).reduce((a, b) => a + b, 0) / (calls || 1),
        mostConsumedTopTenthShare: consumed.at(-1)! / (calls || 1),
      })),
    },
  };
}

const table = (columns: string[], rows: (string | number | null)[][]) =>
  markdownTable({ columns, rows: rows.map((row) => row.map((cell) => cell ?? '–')) });

const patternMarginMs = ({ hops }: Design) =>
  Math.max(
    ...hops
      .filter(({ callees }) => callees.length > 0)
      .map((hop) => Math.max(hop.marginMs, leastMarginMs(hop))),
  );

export function contractOf(trace: BudgetTrace, json: ScenarioJson): Contract {
  const { design } = trace.scenario;
  const terms = termsOf(trace);
  const { hops, targets } = terms;
  const tests = contractTests(json as BudgetJson, design);
  const findings = review(trace.scenario);
  const sections = [
    `# Deadline contract${json.title ? `: ${markdownText(json.title)}` : ''}`,
    '## Budget',
    `The client waits ${millis(design.budgetMs)}. Times are milliseconds, with every latency at its median.`,
    table(
      [
        'Hop',
        'Called by',
        'Receives',
        'Work after calls',
        'Margin',
        'Least margin',
        'Least budget to start',
        'Timeout',
        'Attempts',
        'Retried after',
      ],
      hops.map((hop) => [
        hop.name,
        hop.caller,
        hop.receivedMs,
        hop.workAfterMs,
        hop.marginMs,
        hop.leastMarginMs,
        hop.minBudgetMs,
        hop.timeoutMs,
        hop.attempts,
        hop.retryOn.join(', ') || null,
      ]),
    ),
    '## Propagation',
    MECHANISMS[design.propagation] + (design.header ? ` The header is \`${design.header}\`.` : ''),
    '## Partial progress and the cancel path',
    table(
      ['Hop', 'When a callee runs out of time', 'When its caller leaves'],
      hops.map(({ name, policy, onCancel }) => [
        name,
        policy && POLICY_TERMS[policy],
        CANCEL_TERMS[onCancel],
      ]),
    ),
    '## Wire timeouts',
    'A socket must outlast the deadline of its call by a margin, so that the deadline fires first.',
    table(
      ['Call to', 'At least', 'Set to'],
      hops.map((hop) => [hop.name, hop.leastWireTimeoutMs, hop.wireTimeoutMs]),
    ),
    '## Metric targets',
    `What this design achieves over ${counted(targets.requests, 'simulated request')}: ${percent(targets.successRate)} complete answers, ` +
      `${percent(targets.answeredRate)} with partial ones, and 99% within ${millis(targets.p99Ms)}. Alert when a hop does worse than its row.`,
    table(
      [
        'Hop',
        'deadline_ms_received, p1',
        'deadline_ms_remaining_on_exit, p1',
        'deadline_exceeded_total ÷ calls',
        'budget_consumed_ratio ≥ 0.9',
      ],
      targets.hops.map((hop) => [
        hop.name,
        hop.leastReceivedMs,
        hop.leastRemainingOnExitMs,
        percent(hop.mostExceededShare),
        percent(hop.mostConsumedTopTenthShare),
      ]),
    ),
    '## Tests',
    'The JSON form of this contract holds these scenarios, and `tidemark run` on it plays them.',
    table(
      ['Test', 'Outcome', 'After', 'Wasted work', 'Calls', 'Effects'],
      tests.map(({ name, expect }) => [name, ...(Object.values(expect) as (string | number)[])]),
    ),
    '## Open findings',
    findings
      .map(({ title, evidence, fix }) => `- **${title}.** ${markdownText(`${evidence} ${fix}`)}`)
      .join('\n') || 'None.',
    '## The pattern in code',
    ...patternsFor(patternMarginMs(design)).flatMap(({ title, language, code }) => [
      `### ${title}`,
      `\`\`\`${language}\n${code}\n\`\`\``,
    ]),
  ];
  return {
    markdown: `${sections.join('\n\n')}\n`,
    json: { contract: 'deadline', scenario: json, terms, tests },
  };
}
