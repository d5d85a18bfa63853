import interUrl from '@fontsource-variable/inter/files/inter-latin-wght-normal.woff2?url';
import { groups, max, min } from 'd3-array';
import { util } from 'zod/mini';
import { colour } from '../../ui/reading.svelte';

const MARGIN = 16;
const PNG_DENSITY = 2;
const DRAWING_STYLES = (
  'fill fill-opacity stroke stroke-width stroke-opacity stroke-dasharray stroke-linecap stroke-linejoin paint-order ' +
  'opacity display visibility font-size font-weight text-anchor dominant-baseline stop-color vector-effect'
).split(' ');

function element(name: string, attributes: Record<string, string | number>, ...children: (Node | string)[]) {
  const made = document.createElementNS('http://www.w3.org/2000/svg', name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, String(value));
  made.append(...children);
  return made;
}

const boxOf = ({ x, y, width, height }: DOMRect) => ({ x, y, width, height });

/** A copy of a drawing that no longer needs the page's style sheets. */
function frozen(drawing: SVGSVGElement) {
  const copy = drawing.cloneNode(true) as SVGSVGElement;
  const copies = copy.querySelectorAll('*');
  drawing.querySelectorAll('*').forEach((part, index) => {
    const style = getComputedStyle(part);
    for (const name of ['class', 'style', 'tabindex']) copies[index].removeAttribute(name);
    for (const name of DRAWING_STYLES) copies[index].setAttribute(name, style.getPropertyValue(name));
    // Marks that glide are placed by the translate property, for which SVG has no attribute.
    const moves = [`translate(${style.translate.replaceAll('px', '')})`, style.transform];
    const transform = moves.filter((move) => !move.includes('none')).join(' ');
    if (transform) copies[index].setAttribute('transform', transform);
  });
  const viewBox = drawing.getAttribute('viewBox');
  const frame = {
    ...boxOf(drawing.getBoundingClientRect()),
    overflow: getComputedStyle(drawing).overflowX,
    ...(viewBox && { viewBox }),
  };
  return element('svg', frame, ...copy.childNodes);
}

/** A run of text as the lines that the page broke it into. */
function linesOf(text: Text, style: CSSStyleDeclaration) {
  const range = new Range();
  const words = [...text.data.matchAll(/[^\s-]*-+|[^\s-]+/g)].flatMap(({ 0: word, index: start }) => {
    range.setStart(text, start);
    range.setEnd(text, start + word.length);
    const [box] = range.getClientRects();
    return box ? { start, end: start + word.length, x: box.x, y: box.y + box.height / 2 } : [];
  });
  const look = { fill: style.color, 'font-size': style.fontSize, 'font-weight': style.fontWeight };
  return groups(words, ({ y }) => y).map(([y, line]) =>
    element(
      'text',
      { x: line[0].x, y, 'dominant-baseline': 'central', ...look },
      text.data.slice(line[0].start, line.at(-1)!.end),
    ),
  );
}

/** A plot is SVG, canvas and some HTML labels; each becomes plain SVG at its place on the screen. */
function shapesOf(part: Element): Element[] {
  const box = part.getBoundingClientRect();
  const style = getComputedStyle(part);
  if (style.display === 'none' || part.matches('.unseen, .screen-only')) return [];
  if (part instanceof SVGSVGElement) return [frozen(part)];
  if (part instanceof HTMLCanvasElement) return [element('image', { ...boxOf(box), href: part.toDataURL() })];

  const painted = style.backgroundColor !== 'rgba(0, 0, 0, 0)';
  return [
    ...(painted
      ? [element('rect', { ...boxOf(box), rx: parseFloat(style.borderRadius), fill: style.backgroundColor })]
      : []),
    ...[...part.childNodes].flatMap<Element>((child) =>
      child instanceof Element ? shapesOf(child) : child instanceof Text ? linesOf(child, style) : [],
    ),
  ];
}

/** A plot as an SVG file that stands alone, with its font inside. */
export async function svgOf(plot: HTMLElement): Promise<string> {
  const font = util.uint8ArrayToBase64(new Uint8Array(await (await fetch(interUrl)).arrayBuffer()));
  // Away from the page, the marks mean nothing without their card's title and legend.
  const parts = [
    ...(plot.closest('section')?.querySelectorAll(':scope > header :is(h2, [aria-label=Legend])') ?? []),
    plot,
  ];
  const boxes = parts.map((part) => part.getBoundingClientRect()).filter(({ width }) => width);
  const [x, y] = [min(boxes, ({ left }) => left)! - MARGIN, min(boxes, ({ top }) => top)! - MARGIN];
  const width = Math.ceil(max(boxes, ({ right }) => right)! + MARGIN - x);
  const height = Math.ceil(max(boxes, ({ bottom }) => bottom)! + MARGIN - y);
  return new XMLSerializer().serializeToString(
    element(
      'svg',
      {
        width,
        height,
        viewBox: [x, y, width, height].join(' '),
        'font-family': 'Inter, system-ui, sans-serif',
      },
      element('title', {}, plot.dataset.plot ?? ''),
      element(
        'style',
        {},
        `@font-face{font-family:Inter;font-weight:100 900;src:url(data:font/woff2;base64,${font})}`,
      ),
      element('rect', { x, y, width, height, fill: colour('paper') }),
      ...parts.flatMap(shapesOf),
    ),
  );
}

export async function pngOf(plot: HTMLElement): Promise<Blob> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(await svgOf(plot))}`;
  await image.decode();
  const canvas = new OffscreenCanvas(image.width * PNG_DENSITY, image.height * PNG_DENSITY);
  canvas.getContext('2d')!.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
