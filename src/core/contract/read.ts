import type * as z from 'zod/mini';
import { valueAt } from '../json';
import { ScenarioError } from '../problem';
import { parseWith } from '../schema';
import { schema } from './schema';

type Given = z.output<typeof schema>;

/** JSON is never changed in place and an edit shares all that it leaves alone, so a step is read only once. */
const readSteps = new WeakMap<object, Given['steps'][number]>();

/** Checks a contract against its schema. After an edit, that costs only the steps that changed. */
export function read(json: unknown): Given {
  const steps = valueAt(json, ['steps']);
  if (!Array.isArray(steps)) return parseWith(schema, json);
  const fresh = steps.filter((step) => !readSteps.has(step as object)) as object[];
  try {
    const given = parseWith(schema, { ...(json as object), steps: fresh });
    fresh.forEach((step, place) => readSteps.set(step, given.steps[place]));
    return { ...given, steps: steps.map((step) => readSteps.get(step as object)!) };
  } catch (error) {
    // A refusal must name each step by its place in the whole list.
    if (error instanceof ScenarioError && fresh.length < steps.length) parseWith(schema, json);
    throw error;
  }
}
