import { MediaQuery } from 'svelte/reactivity';

export const themes = ['system', 'light', 'dark', 'cream', 'blue', 'green', 'rose', 'contrast'] as const;
export type Theme = (typeof themes)[number];

const KEY = 'tidemark.reading';
/** A projector is laid out as if it had at least these pixels, so type is the same size on any wall. */
const STAGE_WIDTH = 960;
const STAGE_HEIGHT = 540;

const prefersDark = new MediaQuery('prefers-color-scheme: dark');
const prefersContrast = new MediaQuery('prefers-contrast: more');
const prefersStill = new MediaQuery('prefers-reduced-motion: reduce');

/** The reading preferences, chosen once for every page. */
class Reading {
  theme = $state<Theme>('system');
  textSize = $state(1);
  projector = $state(false);
  #projectorScale = $state(1);

  get shownTheme(): Exclude<Theme, 'system'> {
    if (this.theme !== 'system') return this.theme;
    if (prefersDark.current) return 'dark';
    return prefersContrast.current ? 'contrast' : 'light';
  }

  /** How many times larger than usual everything is. Plots multiply their pixel sizes by it. */
  get scale() {
    return this.projector ? this.#projectorScale : this.textSize;
  }

  get reducedMotion() {
    return prefersStill.current;
  }

  fitScreen() {
    this.#projectorScale = Math.max(1, Math.min(innerWidth / STAGE_WIDTH, innerHeight / STAGE_HEIGHT));
  }

  restore() {
    try {
      const { version, theme, textSize } = JSON.parse(localStorage.getItem(KEY) ?? '');
      if (version !== 1 || !themes.includes(theme) || !Number.isFinite(textSize)) return;
      this.theme = theme;
      this.textSize = textSize;
    } catch {
      // Nothing is saved yet, or the browser withholds storage: follow the system.
    }
  }

  choose(choice: { theme?: Theme; textSize?: number }) {
    Object.assign(this, choice);
    localStorage.setItem(KEY, JSON.stringify({ version: 1, theme: this.theme, textSize: this.textSize }));
  }

  apply() {
    const { dataset, style } = document.documentElement;
    dataset.theme = this.shownTheme;
    style.setProperty('--scale', String(this.scale));
    document.documentElement.toggleAttribute('data-projector', this.projector);
  }
}

export const reading = new Reading();

/** A token's colour, for canvases and Monaco. An effect that calls this runs again when the theme changes. */
export function colour(token: string): string {
  void reading.shownTheme;
  return getComputedStyle(document.documentElement).getPropertyValue(`--${token}`).trim();
}
