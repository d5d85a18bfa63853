import { cumsum, quickselect, sum } from 'd3-array';
import { Fate, wasServed, type RequestLog } from './request-log';
import { meanWorkMs, type Scenario } from './scenario';

const MOST_BUCKETS = 120;
const ROUND_MS = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1e3, 2e3, 5e3, 1e4, 3e4, 6e4, 12e4, 3e5, 6e5, 9e5];

export const roundedUpMs = (leastMs: number) => ROUND_MS.find((ms) => ms >= leastMs) ?? leastMs;

/** Wide enough to hold several replies, or a rate would flicker between none and all. */
const bucketWidthMs = (scenario: Scenario) =>
  roundedUpMs(
    Math.max(
      scenario.duration / MOST_BUCKETS,
      Math.min(10 * meanWorkMs(scenario), 1000, scenario.duration / 5),
    ),
  );

/** The latencies that half, and 99%, of each bucket's replies stayed within. */
function latencies(log: RequestLog, served: number[], bucketMs: number, duration: number) {
  const { sentMs, endMs, fate } = log.requests;
  // Each bucket has a stretch of one list, which is filled from its end.
  const ends = Array.from(cumsum(served), Math.round);
  const starts = [...ends];
  const tookMs = new Float64Array(ends.at(-1)!);
  for (let request = 0; request < log.requestCount; request++) {
    if (endMs[request] < duration && wasServed(fate[request]))
      tookMs[--starts[Math.floor(endMs[request] / bucketMs)]] = endMs[request] - sentMs[request];
  }
  const rankOf = (bucket: number, share: number) => starts[bucket] + Math.ceil(served[bucket] * share) - 1;
  const select = (bucket: number, share: number, from: number) =>
    served[bucket] === 0
      ? NaN
      : quickselect(tookMs, rankOf(bucket, share), from, ends[bucket] - 1)[rankOf(bucket, share)];
  return {
    medianMs: served.map((_, bucket) => select(bucket, 0.5, starts[bucket])),
    // Finding the median has left all that is slower to its right.
    p99Ms: served.map((_, bucket) => select(bucket, 0.99, rankOf(bucket, 0.5))),
  };
}

/** The most that waited at once in each bucket. The last also has the retries that came while the server drained. */
function longestQueues({ requests, requestCount }: RequestLog, bucketMs: number, length: number): number[] {
  const { sentMs, takenMs, found } = requests;
  const longest = new Array<number>(length).fill(0);
  // How many more wait across the start of a bucket than across the start of the one before.
  const carried = new Int32Array(length + 1);
  for (let request = 0; request < requestCount; request++) {
    const bucket = Math.min(length - 1, Math.floor(sentMs[request] / bucketMs));
    if (takenMs[request] === sentMs[request]) continue;
    longest[bucket] = Math.max(longest[bucket], found[request] + 1);
    carried[bucket + 1]++;
    carried[Math.min(length, Math.ceil(takenMs[request] / bucketMs))]--;
  }
  let waiting = 0;
  return longest.map((most, bucket) => Math.max(most, (waiting += carried[bucket])));
}

/** Shares each stretch of work among the buckets that it covers. */
function spread(buckets: number[], bucketMs: number, fromMs: number, toMs: number) {
  for (let at = Math.floor(fromMs / bucketMs); at < buckets.length && at * bucketMs < toMs; at++)
    buckets[at] += Math.min(toMs, (at + 1) * bucketMs) - Math.max(fromMs, at * bucketMs);
}

/** The run in slices of time, up to `duration`. Rates are per second; a latency is NaN where nothing was served. */
export function seriesOf(scenario: Scenario, log: RequestLog) {
  const { requests, requestCount } = log;
  const { sentMs, takenMs, endMs, fate } = requests;
  const { duration, server } = scenario;
  const bucketMs = bucketWidthMs(scenario);
  const length = Math.ceil(duration / bucketMs);
  const [sent, answered, served, shed, usefulMs, wastedMs] = Array.from({ length: 6 }, () =>
    new Array<number>(length).fill(0),
  );

  for (let request = 0; request < requestCount && sentMs[request] < duration; request++) {
    sent[Math.floor(sentMs[request] / bucketMs)]++;
    if (takenMs[request] >= duration) continue;
    const useful = fate[request] === Fate.Answered;
    spread(useful ? usefulMs : wastedMs, bucketMs, takenMs[request], Math.min(endMs[request], duration));
    if (endMs[request] >= duration) continue;
    const bucket = Math.floor(endMs[request] / bucketMs);
    if (useful) answered[bucket]++;
    if (wasServed(fate[request])) served[bucket]++;
    else shed[bucket]++;
  }

  const endsMs = sent.map((_, bucket) => Math.min(duration, (bucket + 1) * bucketMs));
  const perMs = (total: number, bucket: number) => total / (endsMs[bucket] - bucket * bucketMs);
  const perSecond = (count: number, bucket: number) => perMs(count * 1000, bucket);
  const ofWorkers = (ms: number, bucket: number) => perMs(ms / server.workers, bucket);
  return {
    bucketMs,
    endsMs,
    sent: sent.map(perSecond),
    goodput: answered.map(perSecond),
    shed: shed.map(perSecond),
    queue: longestQueues(log, bucketMs, length),
    ...latencies(log, served, bucketMs, duration),
    useful: usefulMs.map(ofWorkers),
    wasted: wastedMs.map(ofWorkers),
  };
}

/** The mean of the plotted goodput from an instant on. */
export function meanGoodput({ goodput, endsMs, bucketMs }: Series, fromMs: number): number {
  const coveredMs = endsMs.map((endMs, bucket) => Math.max(0, endMs - Math.max(fromMs, bucket * bucketMs)));
  return sum(goodput, (rate, bucket) => rate * coveredMs[bucket]) / sum(coveredMs);
}

export type Series = ReturnType<typeof seriesOf>;
