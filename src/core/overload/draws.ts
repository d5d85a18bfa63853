import { seeded, type Random } from '../random';
import type { Scenario } from './scenario';

/**
 * A run's random numbers, as separate streams. Retries draw from their own, so under one seed every
 * defence meets the same calls with the same work.
 */
export function drawsFor({ seed, server }: Scenario) {
  const root = seeded(seed);
  const stream = () => seeded(root() * 2 ** 24);
  return {
    arrival: stream(),
    firstWorkMs: workFrom(stream(), server),
    laterWorkMs: workFrom(stream(), server),
    jitter: stream(),
  };
}

function workFrom(random: Random, { work, spread, slowShare, slowWork }: Scenario['server']) {
  // One draw decides both, so raising the slow share only adds to the requests that were slow.
  return () => {
    const draw = random();
    return draw < slowShare ? slowWork : work + spread * ((2 * (draw - slowShare)) / (1 - slowShare) - 1);
  };
}
