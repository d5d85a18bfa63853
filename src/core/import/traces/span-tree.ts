import { group, least, max, min } from 'd3-array';
import { LIMITS } from '../../budget/schema';
import type { Span } from './spans';

export interface Interval {
  startUs: number;
  endUs: number;
}

/** A call as its caller saw it: on the root's clock, from the start of the trace, and inside its caller. */
export interface Call extends Interval {
  name: string;
  /** The network time in each direction. */
  networkUs: number;
  calls: Call[];
}

/** Calls that overlap may need a hop to hold them, which takes up to half of the levels. */
export const MOST_DEPTH = LIMITS.depth / 2 - 1;

export const lengthUs = ({ startUs, endUs }: Interval) => endUs - startUs;
const nameOf = ({ service, operation }: Span) =>
  `${service} ${operation}`.trim().slice(0, 60).trim() || 'unnamed';
export const extentOf = (spans: Interval[]): Interval => ({
  startUs: min(spans, ({ startUs }) => startUs)!,
  endUs: max(spans, ({ endUs }) => endUs)!,
});

/** Zipkin gives both sides of a remote call one id. The server's side gets its own, and keeps its service's calls. */
function withOwnIds(spans: Span[]): Span[] {
  const clients = new Map(spans.filter(({ kind }) => kind === 'client').map((span) => [span.id, span]));
  const isShared = ({ kind, id }: Span) => kind === 'server' && clients.has(id);
  const servers = new Map(spans.filter(isShared).map((span) => [span.id, span]));
  const renamed = spans.map((span) => {
    if (isShared(span)) return { ...span, id: `${span.id} served`, parent: span.id };
    const isServed = servers.get(span.parent)?.service === span.service;
    return isServed ? { ...span, parent: `${span.parent} served` } : span;
  });
  return [...new Map(renamed.map((span) => [span.id, span])).values()];
}

/** Whether a span is the far side of a call. Some tracers name no kinds, and then the service tells. */
const answers = (span: Span, caller: Span) =>
  !span.follows &&
  (span.kind === 'server' ||
    (span.kind === 'internal' && caller.kind === 'client' && span.service !== caller.service));

/** How far to move a service's spans: not at all if they lie in the wait for them, else to its middle. */
function skewUs(served: Interval, wait: Interval) {
  const slackUs = lengthUs(wait) - lengthUs(served);
  const isInside = served.startUs >= wait.startUs && served.endUs <= wait.endUs;
  return isInside || slackUs < 0 ? 0 : wait.startUs + slackUs / 2 - served.startUs;
}

/** One trace's spans as a tree of the calls that were waited for, with a count of the spans that are not in it. */
export function callsOf(recorded: Span[]) {
  const spans = withOwnIds(recorded);
  const ids = new Set(spans.map(({ id }) => id));
  const orphans = spans.filter(({ id, parent }) => !ids.has(parent) || parent === id);
  // Spans that are each other's parents have no root but the first of them.
  const roots = new Set(orphans.length > 0 ? orphans : [least(spans, ({ startUs }) => startUs)!]);
  const children = group(
    spans.filter((span) => !roots.has(span)),
    ({ parent }) => parent,
  );
  const childrenOf = (span: Span) => children.get(span.id) ?? [];
  const tally = { unused: spans.length, clipped: 0, transport: 0 };

  /** `shiftUs` takes the span from its own clock to the trace's. */
  function callOf(span: Span, shiftUs: number, wait: Interval, depth: number): Call[] {
    const startUs = Math.max(span.startUs + shiftUs, wait.startUs);
    const endUs = Math.min(span.endUs + shiftUs, wait.endUs);
    if ((span.follows && depth > 0) || endUs < startUs || depth === MOST_DEPTH) return [];
    tally.clipped += +(endUs - startUs < lengthUs(span) - 1000);

    // The two sides of a remote call are one hop. Their clocks differ, so only their lengths are compared.
    const farSides = span.kind === 'client' ? childrenOf(span).filter((one) => answers(one, span)) : [];
    const served = farSides.length === 1 ? farSides[0] : span;
    const networkUs = Math.max(0, (endUs - startUs - lengthUs(served)) / 2);
    const transport = served === span ? 0 : childrenOf(span).filter((one) => !one.follows).length - 1;
    tally.transport += transport;
    tally.unused -= (served === span ? 1 : 2) + transport;

    const inside = { startUs: startUs + networkUs, endUs: endUs - networkUs };
    const ownShiftUs = served === span ? shiftUs : inside.startUs - served.startUs;
    const remote = childrenOf(served).filter((one) => answers(one, served));
    const skews = new Map(
      Array.from(
        group(remote, ({ service }) => service),
        ([service, some]) => [service, skewUs(extentOf(some), served)],
      ),
    );
    const calls = childrenOf(served).flatMap((child) =>
      callOf(child, ownShiftUs + (answers(child, served) ? skews.get(child.service)! : 0), inside, depth + 1),
    );
    return [{ name: nameOf(served), startUs, endUs, networkUs, calls }];
  }
  const zeroUs = extentOf([...roots]).startUs;
  const calls = [...roots].flatMap((root) => callOf(root, -zeroUs, { startUs: 0, endUs: Infinity }, 0));
  return { calls, ...tally };
}
