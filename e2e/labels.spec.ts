import budget from '../src/labs/budget/presets';
import contract from '../src/labs/contract/presets';
import freshness from '../src/labs/freshness/presets';
import join from '../src/labs/join/presets';
import overload from '../src/labs/overload/presets';
import query from '../src/labs/query/presets';
import windows from '../src/labs/windows/presets';
import { expect, test } from './support/fixtures';

test.use({ reducedMotion: 'reduce' });

const SCREENS = [
  [1, { width: 1366, height: 657 }],
  [1, { width: 360, height: 740 }],
  [2, { width: 1440, height: 900 }],
] as const;

for (const [kind, presets] of Object.entries({ budget, windows, join, query, overload, freshness, contract }))
  test(`no label of a ${kind} preset is covered, crossed by a watermark or cut off`, async ({ page }) => {
    const errors = [];
    page.on('console', (message) => /^Error: </.test(message.text()) && errors.push(message.text()));
    await page.goto(`lab/${kind}?preset=${presets.at(-1).id}`);
    for (const [textSize, size] of SCREENS) {
      await page.evaluate((saved) => localStorage.setItem('tidemark.reading', JSON.stringify(saved)), {
        version: 1,
        theme: 'light',
        textSize,
      });
      await page.setViewportSize(size);
      await page.reload();
      for (const { id } of presets.filter(({ view }) => !view?.topic)) {
        const list = page.getByLabel('Preset', { exact: true });
        await list.selectOption(id);
        await expect(list).toHaveValue(id);
        await page.locator('[data-plot] text').first().waitFor();
        expect.soft(await page.evaluate(labelFaults), `${id} at ${size.width} px`).toEqual([]);
      }
    }
    expect(errors, 'SVG attributes that the browser refused').toEqual([]);
  });

async function labelFaults() {
  // A plot is drawn in the frame after it is measured.
  for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  const faults = document.documentElement.scrollWidth > innerWidth ? ['the page scrolls sideways'] : [];
  const holds = (box, { x, y }) => x > box.left && x < box.right && y > box.top && y < box.bottom;
  for (const svg of document.querySelectorAll('[data-plot] svg:has(text)')) {
    const card = svg.closest('[data-panel]').getBoundingClientRect();
    const plates = [...svg.querySelectorAll('rect[rx]:not(.marked)')].map((rect) =>
      rect.getBoundingClientRect(),
    );
    const points = [...svg.querySelectorAll('path')].flatMap((path) => {
      const { stroke } = getComputedStyle(path);
      if (stroke !== 'rgb(8, 112, 98)' || path.closest('[role=option]')) return [];
      const toScreen = path.getScreenCTM();
      const along = Array.from({ length: Math.ceil(path.getTotalLength() / 4) }, (_, at) => 4 * at);
      return along.map((length) => path.getPointAtLength(length).matrixTransform(toScreen));
    });
    const labels = [...svg.querySelectorAll('text')]
      .filter((text) => text.textContent.trim())
      .map((text) => {
        // A text's box has more room above and below than its letters use.
        const { left, right, top, bottom } = text.getBoundingClientRect();
        const spare = 0.25 * parseFloat(getComputedStyle(text).fontSize);
        const onPlate = plates.some((plate) =>
          holds(plate, { x: (left + right) / 2, y: (top + bottom) / 2 }),
        );
        return { name: text.textContent, left, right, top: top + spare, bottom: bottom - spare, onPlate };
      });
    labels.forEach((a, place) => {
      if (a.left < card.left || a.right > card.right) faults.push(`${a.name} is cut off`);
      if (!a.onPlate && points.some((point) => holds(a, point))) faults.push(`${a.name} is crossed`);
      for (const b of labels.slice(place + 1))
        if (a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom)
          faults.push(`${a.name} covers ${b.name}`);
    });
  }
  return faults;
}
