import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';

const css = readFileSync(new URL('tokens.css', import.meta.url), 'utf8');
const blocks = [...css.matchAll(/^:root(?:\[data-theme='(\w+)'\])?,[^{]*\{([^}]*)\}/gm)];
const colours = (body) =>
  Object.fromEntries([...body.matchAll(/--([\w-]+): #(\w{6});/g)].map((m) => [m[1], m[2]]));
const themes = blocks.map(([, name = 'light', body]) => [
  name,
  { ...colours(blocks[0][2]), ...colours(body) },
]);

function luminance(hex) {
  const [r, g, b] = hex.match(/../g).map((pair) => {
    const channel = parseInt(pair, 16) / 255;
    return channel <= 0.04045 ? channel / 12.92 : ((channel + 0.055) / 1.055) ** 2.4;
  });
  return 0.2126 * r + 0.7152 * g + 0.0722 * b;
}

const tones = ['on-time', 'late', 'dropped', 'shed', 'watermark'];
const grounds = ['page', 'paper', 'sunken', 'closed-wash', ...tones.map((tone) => `${tone}-wash`)];

it('finds all seven themes', () => expect(themes).toHaveLength(7));

describe.each(themes)('the %s theme', (name, theme) => {
  const pairsBelow = (least, inks) =>
    inks.flatMap((ink) =>
      grounds.flatMap((ground) => {
        const [dark, light] = [luminance(theme[ink]), luminance(theme[ground])].sort((a, b) => a - b);
        const ratio = (light + 0.05) / (dark + 0.05);
        return ratio >= least ? [] : [`${ink} on ${ground}: ${ratio.toFixed(2)}`];
      }),
    );

  it('sets text off from every ground', () => {
    const texts = ['ink', 'quiet', ...tones.map((tone) => `${tone}-text`)];
    expect(pairsBelow(name === 'contrast' ? 7 : 4.5, texts)).toEqual([]);
  });

  it('sets marks and field edges off from every ground', () =>
    expect(pairsBelow(3, [...tones, 'edge'])).toEqual([]));
});
