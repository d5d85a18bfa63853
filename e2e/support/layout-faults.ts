import type { Page } from '@playwright/test';

/** What a lab has that runs off the screen, is cut off by its card, or lies over something else. */
export const layoutFaults = (page: Page) =>
  page.evaluate(async () => {
    await document.fonts.ready;
    // A plot is measured in one frame and drawn in the next.
    for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
    const SLACK = 2;
    const faults = [];
    const boxes = (root, selector) =>
      [...root.querySelectorAll(selector)]
        .filter((part) => part.checkVisibility({ opacityProperty: true }) && !part.closest('.unseen'))
        .map((part) => ({ part, box: part.getBoundingClientRect() }))
        .filter(({ box }) => box.width > SLACK && box.height > SLACK);
    const said = ({ part }) => `“${(part.ariaLabel ?? part.textContent).trim().slice(0, 30)}”`;
    const shared = (a, b, from, to) => Math.min(a[to], b[to]) - Math.max(a[from], b[from]);

    function overlaps(parts, leeway = () => SLACK) {
      parts.forEach((a, place) => {
        for (const b of parts.slice(place + 1)) {
          const nested = a.part.contains(b.part);
          const across = shared(a.box, b.box, 'left', 'right') > SLACK;
          if (!nested && across && shared(a.box, b.box, 'top', 'bottom') > leeway(a.box, b.box))
            faults.push(`${said(a)} lies over ${said(b)}`);
        }
      });
    }

    function scrolls(part, card) {
      for (let around = part; around !== card; around = around.parentElement)
        if (/auto|scroll/.test(getComputedStyle(around).overflowX)) return true;
      return false;
    }

    if (document.documentElement.scrollWidth > innerWidth) faults.push('The page scrolls sideways');
    const cards = boxes(document, '.shell section');
    if (cards.length === 0) faults.push('No lab is on the page');
    overlaps(cards);
    for (const card of cards) {
      for (const inner of boxes(card.part, 'button, input, select, label, h2, p, svg text')) {
        const out = inner.box.left < card.box.left - SLACK || inner.box.right > card.box.right + SLACK;
        if (out && !scrolls(inner.part, card.part)) faults.push(`${said(inner)} runs out of ${said(card)}`);
      }
      overlaps(boxes(card.part, '[data-control]'));
      // The box of a line of text is taller than its letters.
      overlaps(boxes(card.part, 'svg text'), (a, b) => 0.35 * Math.min(a.height, b.height));
    }
    return faults;
  });
