/** An attachment: when what has the focus is removed or disabled by its own use, the part around it takes the focus. */
export function keepFocus(root: HTMLElement) {
  function watch() {
    const used = document.activeElement;
    if (!used || !root.contains(used)) return;
    const part = used.closest<HTMLElement>('[data-panel], section');
    setTimeout(() => {
      const lost = !used.isConnected || used.matches(':disabled');
      if (!lost || ![document.body, used].includes(document.activeElement!)) return;
      const heir = part?.isConnected ? part : root;
      heir.tabIndex = -1;
      heir.focus({ preventScroll: true });
    });
  }
  for (const type of ['click', 'keydown', 'change']) root.addEventListener(type, watch, true);
}
