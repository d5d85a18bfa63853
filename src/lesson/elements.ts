import type { Element, Rich } from './model';

export const elementsOf = (rich: Rich): Element[] =>
  rich.flatMap((part) => (typeof part === 'string' ? [] : [part, ...elementsOf(part.children)]));
