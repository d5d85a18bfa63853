import { InputError } from '../../core/problem';
import type { Action, Response } from '../model';
import { atLine } from './fault';
import { extract, type Source } from './markup';
import { prose } from './prose';
import { known, type Stage } from './stage';
import type { Attributes } from './tags';

/** The tags inside a question, each turned into something with its line on any fault. */
export function partsOf(stage: Stage, node: Source, names: string[]) {
  const { found, rest } = extract(node.children, [...names, 'hint', 'solution']);
  const each = <Part>(name: string, make: (part: Source) => Part) =>
    found.filter(({ tag }) => tag === name).map((part) => atLine(part.line, () => make(part)));
  const help = () => ({
    hints: each('hint', ({ children }) => prose(stage, children)),
    solution: each('solution', ({ children }) => prose(stage, children)).flat(),
  });
  return { rest, each, help };
}

export function responseOf(stage: Stage, node: Source, given: Omit<Attributes<'wrong'>, 'blank'>): Response {
  const { belief, detour } = given;
  if (belief)
    known(stage.names.beliefs, belief, 'belief', 'Declare it under "beliefs:" at the top of lesson.md.');
  const feedback = prose(stage, node.children);
  if (feedback.length === 0)
    throw new InputError('This answer has no feedback. Say why it is right or wrong.');
  return { feedback, belief, detour, replay: stage.actionOf(given) };
}

/** Moves the stage on to what the prediction is about, so that answers and feedback speak of that run. */
export function revealOf(stage: Stage, given: Attributes<'predict'>): Action {
  const reveal = stage.actionOf(given) ?? { view: {} };
  stage.change(reveal.set);
  return reveal;
}
