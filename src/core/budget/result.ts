import { requestTotals, summaryTotals } from './facts';
import { inStartOrder, receivedMs, remainingOnExitMs, wastedMs } from './measures';
import type { BudgetTrace, DesignTrace } from './trace';
import { headerSent } from './wire';

function manyOf(trace: DesignTrace) {
  const { hops, outcomes } = trace.summary;
  const byHop = (read: (hop: (typeof hops)[number]) => unknown) =>
    Object.fromEntries(hops.map((one) => [one.hop.id, read(one)]));
  return {
    ...summaryTotals(trace),
    outcomes,
    deadline_ms_received: byHop(({ received }) => received ?? null),
    deadline_ms_remaining_on_exit: byHop(({ remaining }) => remaining ?? null),
    deadline_exceeded_total: hops.flatMap(({ hop, exceeded }) =>
      Object.entries(exceeded).map(([reason, count]) => ({ hop: hop.id, reason, count })),
    ),
    budget_consumed_ratio: byHop(({ consumed }) => consumed),
  };
}

function designResult(trace: DesignTrace) {
  const { request, summary } = trace;
  const totals = requestTotals(request);
  return {
    ...totals,
    partial: totals.outcome === 'partial' ? request.attempts[0].shortfall : undefined,
    hops: inStartOrder(request).map((attempt) => ({
      name: attempt.hop.name,
      receivedMs: receivedMs(attempt),
      attempt: attempt.number || 'hedge',
      sentMs: attempt.sentMs,
      startMs: attempt.startMs,
      exitMs: attempt.exitMs,
      remainingMs: remainingOnExitMs(attempt),
      status: attempt.status,
      reason: attempt.reason,
      wastedMs: wastedMs(request, attempt),
      effect: attempt.effect,
      header: headerSent(request.design, attempt),
    })),
    summary: summary.requests > 1 ? manyOf(trace) : undefined,
  };
}

export const resultOf = (trace: BudgetTrace) => ({
  ...designResult(trace),
  baseline: trace.baseline && designResult(trace.baseline),
});
