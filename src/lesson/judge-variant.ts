import { loadKind } from '../core/kinds';
import { judge } from './judge';
import type { Mark, Submission, Variant } from './model';
import { loadReviewer } from './scope';

/** Marks an answer to an exercise, once its model has loaded, and the reviewer whose findings a goal may name. */
export async function judgeVariant(
  { shown: { ask, scene }, key }: Variant,
  given: Submission,
): Promise<Mark> {
  if (!scene) return judge({ ask, key }, given);
  const start = scene.scenario;
  const [kind] = await Promise.all([loadKind(start.kind), loadReviewer(start.kind)]);
  return judge({ ask, key }, given, { kind, start });
}
