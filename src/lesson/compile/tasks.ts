import { InputError } from '../../core/problem';
import { quoted } from '../../core/schema';
import { judge } from '../judge';
import type { Action, Blank, Element, Response, Rich, Task } from '../model';
import { strayChange } from '../patch';
import { atLine, LineError } from './fault';
import { extract, type Source } from './markup';
import { html, lessonNamed, prose } from './prose';
import { known, type Stage } from './stage';
import type { Attributes } from './tags';

export const TASK_TAGS = ['predict', 'choice', 'number', 'fill', 'goal', 'write', 'cell'] as const;

/** The tags inside a question, each turned into something with its line on any fault. */
function partsOf(stage: Stage, node: Source, names: string[]) {
  const { found, rest } = extract(node.children, [...names, 'hint', 'solution']);
  const each = <Part>(name: string, make: (part: Source) => Part) =>
    found.filter(({ tag }) => tag === name).map((part) => atLine(part.line, () => make(part)));
  const help = () => ({
    hints: each('hint', ({ children }) => prose(stage, children)),
    solution: each('solution', ({ children }) => prose(stage, children)).flat(),
  });
  return { rest, each, help };
}

function responseOf(stage: Stage, node: Source, given: Omit<Attributes<'wrong'>, 'blank'>): Response {
  const { belief, detour } = given;
  if (belief)
    known(stage.names.beliefs, belief, 'belief', 'Declare it under "beliefs:" at the top of lesson.md.');
  const feedback = prose(stage, node.children);
  if (feedback.length === 0)
    throw new InputError('This answer has no feedback. Say why it is right or wrong.');
  return { feedback, belief, detour, replay: stage.actionOf(given) };
}

/** Moves the stage on to what the prediction is about, so that answers and feedback speak of that run. */
function revealOf(stage: Stage, given: Attributes<'predict'>): Action {
  const reveal = stage.actionOf(given) ?? { view: {} };
  stage.change(reveal.set);
  return reveal;
}

function choice(stage: Stage, node: Source): Task {
  const { rest, each, help } = partsOf(stage, node, ['option']);
  const prompt = prose(stage, rest);
  const predict = node.tag === 'predict';
  const reveal = predict ? revealOf(stage, stage.attributes('predict', node)) : undefined;
  const written = each('option', (option) => {
    const given = stage.attributes('option', option);
    const correct = stage.holds(given.correct ?? false);
    const response = responseOf(
      stage,
      option,
      correct ? { ...given, belief: undefined, detour: undefined } : given,
    );
    return { label: String(given.primary), correct, response };
  });
  const options = stage.draws?.shuffle(written) ?? written;
  const labels = options.map(({ label }) => label);
  const right = options.filter(({ correct }) => correct);
  if (options.length < 2) throw new InputError('A choice needs at least two options.');
  if (right.length !== 1)
    throw new InputError(`Exactly one option must be correct, and ${right.length} are.`);
  const twin = labels.find((label, index) => labels.indexOf(label) < index);
  if (twin) throw new InputError(`Two options read "${twin}".`);
  const { hints, solution } = help();
  return {
    ask: { type: 'choice', prompt, predict, options: labels },
    key: {
      type: 'choice',
      option: options.indexOf(right[0]),
      responses: options.map(({ response }) => response),
      hints,
      solution: solution.length > 0 ? solution : right[0].response.feedback,
    },
    reveal,
  };
}

function fill(stage: Stage, node: Source): Task {
  const { rest, each, help } = partsOf(stage, node, ['wrong']);
  const single = node.tag === 'number' ? stage.attributes('number', node) : undefined;
  const given = single ?? stage.attributes('fill', node);
  const gaps: (Attributes<'blank'> & { line: number })[] = [];
  const gap = (attributes: Attributes<'blank'>, line: number): Element => ({
    tag: 'blank',
    index: gaps.push({ ...attributes, line }) - 1,
    children: [],
  });
  const prompt: Rich = single
    ? [...prose(stage, rest), html('p', [gap({ label: 'Your answer', ...single }, node.line)])]
    : prose(stage, rest, (blank) => gap(stage.attributes('blank', blank), blank.line));
  if (gaps.length === 0) throw new InputError('There is nothing to fill in. Add {% blank answer="…" /%}.');
  if (!given.predict && stage.actionOf(given))
    throw new InputError(
      'Only a prediction acts on the lab. Add predict=true, or move these to the lab tag.',
    );
  const reveal = given.predict ? revealOf(stage, given) : undefined;

  function answerOf(expression: string | number | boolean) {
    const value = stage.value(expression);
    if (typeof value === 'string' || (typeof value === 'number' && Number.isFinite(value))) return value;
    throw new InputError(`"${expression}" gives ${quoted(value)}, not a number or text.`);
  }
  const answers = gaps.map(({ answer, options, tolerance, line }) =>
    atLine(line, () => {
      const value = options ? String(answerOf(answer)) : answerOf(answer);
      if (options && !options.includes(String(value)))
        throw new InputError(`"${value}" is not among the options.`);
      return { value, tolerance };
    }),
  );
  const mistakes = each('wrong', (wrong) => {
    const { blank, ...attributes } = stage.attributes('wrong', wrong);
    if (attributes.when !== undefined) throw new InputError('"when" is for goals. Write value="…" here.');
    if (blank && blank > gaps.length) throw new InputError(`There are only ${gaps.length} blanks.`);
    const value = attributes.value === undefined ? undefined : answerOf(attributes.value);
    return { ...responseOf(stage, wrong, attributes), blank: blank && blank - 1, value };
  });
  const blanks = gaps.map(({ label, unit, options }, at): Blank => ({
    label: label ?? `Blank ${at + 1}`,
    unit,
    options,
  }));
  return {
    ask: { type: 'fill', prompt, predict: given.predict, blanks },
    key: { type: 'fill', answers, mistakes, ...help() },
    reveal,
  };
}

function goal(stage: Stage, node: Source): Task {
  const { rest, each, help } = partsOf(stage, node, ['check', 'wrong']);
  const may = stage.attributes('goal', node).may ?? stage.view.controls ?? [];
  const setting = { kind: stage.lab.kind, start: stage.lab.json, topic: stage.topic };
  const prompt = prose(stage, rest);
  // A send button in the prompt is for the learner to press: the solution stands for it.
  if (stage.view.topic && setting.topic)
    stage.topics = { ...stage.topics, [stage.view.topic]: setting.topic };
  const checks = each('check', (check) => ({
    line: check.line,
    text: stage.attributes('check', check).primary,
    label: prose(stage, check.children),
  }));
  if (checks.length === 0) throw new InputError('A goal needs a {% check "expression" %}.');
  const mistakes = each('wrong', (wrong) => {
    const attributes = stage.attributes('wrong', wrong);
    if (attributes.when === undefined) throw new InputError('Say when this applies: when="expression".');
    stage.holds(attributes.when);
    return { ...responseOf(stage, wrong, attributes), when: stage.parse(attributes.when) };
  });
  const [solution] = each('solution', (part) => ({ line: part.line, ...stage.attributes('solution', part) }));
  if (!solution) throw new InputError('A goal needs a {% solution set={…} %} that meets it.');
  const { line, set, send, partitions } = solution;
  const delivery =
    send || partitions ? atLine(line, () => stage.deliveryOf(send ?? [], partitions)) : undefined;
  const expressions = checks.map((check) => atLine(check.line, () => stage.parse(check.text)));
  const task: Task = {
    ask: { type: 'goal', prompt, checks: checks.map(({ label }) => label), may },
    key: {
      type: 'goal',
      checks: expressions,
      may,
      mistakes,
      set: delivery ? undefined : set,
      delivery,
      definitions: stage.assets.definitions,
      ...help(),
    },
  };

  if (judge(task, { type: 'goal', scenario: setting.start }, setting).correct)
    throw new InputError('This goal is met before the learner acts.');
  atLine(line, () => {
    stage.change(set);
    if (delivery) stage.deliver(delivery);
  });
  for (const check of checks)
    if (!atLine(check.line, () => stage.holds(check.text)))
      throw new LineError(line, `This solution fails the check "${check.text}".`);
  // Beside `send`, `set` only says what the lab will hold once it has read those records.
  const stray = delivery ? undefined : strayChange(setting.start, stage.lab.json, may);
  if (stray !== undefined)
    throw new LineError(
      line,
      `This solution changes ${stray}, which is not on offer. Add it to the goal's "may".`,
    );
  return task;
}

function open(stage: Stage, node: Source): Task {
  const { rest, help } = partsOf(stage, node, []);
  const prompt = prose(stage, rest);
  if (node.tag === 'write') return { ask: { type: 'write', prompt }, key: { type: 'write', ...help() } };
  const name = stage.attributes('cell', node).primary;
  const cell = known(stage.assets.cells, name, 'working cell', `Its files go in cells/${name}/.`);
  return { ask: { type: 'code', prompt, cell }, key: { type: 'code', cell, ...help() } };
}

const BUILDERS = { predict: choice, choice, number: fill, fill, goal, write: open, cell: open };

export function taskOf(stage: Stage, node: Source): Task {
  return atLine(node.line, () => {
    const name = node.tag as (typeof TASK_TAGS)[number];
    const { from, review } = stage.attributes(name, node);
    const task = BUILDERS[name](stage, node);
    return { ...task, ask: { ...task.ask, from: from ? lessonNamed(stage, from) : undefined }, review };
  });
}

export function responsesOf({ key }: Pick<Task, 'key'>): Response[] {
  if (key.type === 'choice') return key.responses;
  return 'mistakes' in key ? key.mistakes : [];
}
