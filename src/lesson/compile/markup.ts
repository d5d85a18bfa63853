import Markdoc, { type Node } from '@markdoc/markdoc';
import { LineCounter, parseDocument } from 'yaml';
import type * as z from 'zod/mini';
import { InputError, ScenarioError } from '../../core/problem';
import { parseWith } from '../../core/schema';
import { jsonOf } from '../../core/yaml';
import { LineError } from './fault';

/** Markdoc's tree as plain JSON, with an exact line on every node. */
export interface Source {
  /** A Markdown node's type, or `tag`. */
  type: string;
  tag?: string;
  attributes: Record<string, unknown>;
  children: Source[];
  line: number;
}

export const HOLE = /\{\{(\s.+?\s|[^{}\s][^{}\n]*)\}\}/g;
const PARKED = /\uE000(\d+)\uE001/g;
const tokenizer = new Markdoc.Tokenizer({ typographer: true });

export function parseMarkup(text: string): { frontmatter: string; nodes: Source[] } {
  // Expressions are parked while Markdown is read, so that their `*`, `_`, `|` and quotes stay theirs.
  const holes: string[] = [];
  const parked = text.replace(HOLE, (hole) => `\uE000${holes.push(hole) - 1}\uE001`);
  const document = Markdoc.parse(tokenizer.tokenize(parked));
  const restored = (attributes: object) =>
    JSON.parse(JSON.stringify(attributes), (_, value) =>
      typeof value === 'string' ? value.replace(PARKED, (_, index) => holes[index]) : value,
    ) as Record<string, unknown>;

  let line = 1;
  function convert(node: Node): Source {
    if (!node.inline && node.lines.length > 0) line = node.lines[0] + 1;
    const source = { type: node.type, tag: node.tag, attributes: restored(node.attributes), line };
    if (node.type === 'softbreak' || node.type === 'hardbreak') line += 1;
    const children = node.type === 'fence' ? [] : node.children.map(convert);
    const [error] = node.errors;
    if (error && node.type !== 'fence') {
      const message = error.id.startsWith('missing-')
        ? `${error.message}. Pair {% name %} with {% /name %}, both on one line or each on its own, or write {% name /%}.`
        : `This tag cannot be read. ${error.message}`;
      throw new LineError(source.line, message);
    }
    return { ...source, children };
  }
  const { attributes, children } = convert(document);
  return { frontmatter: String(attributes.frontmatter ?? ''), nodes: children };
}

/** Reads YAML or JSON against a schema. `linesAbove` is for front matter. */
export function readYaml<Schema extends z.ZodMiniType>(
  schema: Schema,
  text: string,
  linesAbove = 0,
  file?: string,
) {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false, logLevel: 'error' });
  const fail = (offset: number, message: string) =>
    new LineError(lineCounter.linePos(offset).line + linesAbove, message, file);
  const [error] = document.errors;
  if (error) throw fail(error.pos[0], `${error.message}. Text with ": " in it needs quotes.`);
  try {
    return parseWith(schema, jsonOf(document) ?? {});
  } catch (problem) {
    if (!(problem instanceof InputError)) throw problem;
    if (!(problem instanceof ScenarioError)) throw fail(text.indexOf('*'), problem.message);
    const node = document.getIn(problem.problems[0].path, true) as { range?: number[] } | undefined;
    throw fail(node?.range?.[0] ?? 0, problem.message);
  }
}

const isSpace = ({ type, attributes }: Source) =>
  type === 'softbreak' || (type === 'text' && String(attributes.content).trim() === '');

/** Takes the named tags out of a list of nodes, also from paragraphs, where one-line tags land. */
export function extract(nodes: Source[], names: readonly string[]): { found: Source[]; rest: Source[] } {
  const found: Source[] = [];
  const sift = (list: Source[]): Source[] =>
    list.flatMap((node) => {
      if (node.tag && names.includes(node.tag)) return (found.push(node), []);
      if (node.type !== 'paragraph' && node.type !== 'inline') return [node];
      const children = sift(node.children);
      return children.every(isSpace) ? [] : [{ ...node, children }];
    });
  return { rest: sift(nodes), found };
}

export const textOf = (nodes: Source[]): string =>
  nodes.map(({ attributes, children }) => String(attributes.content ?? textOf(children))).join('');
