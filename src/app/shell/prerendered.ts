/** The page's heading and all that holds it, out to the page itself: whatever may scroll its text. */
function aroundHeading() {
  const elements = [];
  for (let at = document.querySelector('main h1'); at && at.localName !== 'main'; at = at.parentElement)
    elements.push(at);
  return [document.documentElement, ...elements];
}

/** Removes the first step that came in the HTML. The page that is drawn in the same frame keeps the reader's place. */
export function removePrerendered() {
  const prerendered = document.getElementById('prerendered');
  if (!prerendered) return;
  const tops = aroundHeading().map(({ scrollTop }) => scrollTop);
  prerendered.remove();
  requestAnimationFrame(() =>
    aroundHeading().forEach((element, at) => tops[at] && element.scrollTo(0, tops[at])),
  );
}
