import type { Scenario } from '../scenario';
import type { Timeline } from '../trace';
import { placeAnchored } from './place-anchored';
import { placeFixed } from './place-fixed';
import { placeSessions } from './place-sessions';
import type { Parts, Placer } from './placer';
import { runSteps } from './steps';

function placerOf(parts: Parts): Placer {
  const shape = parts.settings.window;
  if (shape.type === 'session') return placeSessions(parts, shape.gap);
  return shape.type === 'anchored' ? placeAnchored(parts, shape.size) : placeFixed(parts);
}

export const runWindows = (scenario: Scenario, timeline?: Timeline) => runSteps(scenario, placerOf, timeline);
