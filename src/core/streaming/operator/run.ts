import type { Scenario } from '../model/settings';
import type { Timeline } from '../model/trace';
import { placeAnchored } from './anchored';
import { placeFixed } from './fixed';
import { placeSessions } from './sessions';
import type { Parts, Placer } from './placer';
import { runSteps } from './steps';

function placerOf(parts: Parts): Placer {
  const shape = parts.settings.window;
  if (shape.type === 'session') return placeSessions(parts, shape.gap);
  return shape.type === 'anchored' ? placeAnchored(parts, shape.size) : placeFixed(parts);
}

export const runWindows = (scenario: Scenario, timeline?: Timeline) => runSteps(scenario, placerOf, timeline);
