import { group } from 'd3-array';
import type { Panel } from './definition';
import type { AnyDefinition, LabState } from './state.svelte';

export interface Drawn extends Panel<LabState> {
  /** The first name of its component, under which its choice of Plot or Table is kept. */
  id: string;
  /** Those of its names that are on show, with spaces between. */
  names: string;
}

/** One entry for each component that has a name on show. */
export function panelsOnShow({ panels }: AnyDefinition, lab: LabState): Drawn[] {
  const drawable = Object.entries(panels).flatMap(([id, panel]) =>
    'component' in panel ? { id, ...panel } : [],
  );
  return [...group(drawable, ({ component }) => component).values()].flatMap((sharing) => {
    const names = sharing.map(({ id }) => id).filter((name) => lab.shows(name));
    return names.length > 0 ? { ...sharing[0], names: names.join(' ') } : [];
  });
}

/** The open names that have no component of their own. */
export const layersOnShow = ({ panels }: AnyDefinition, lab: LabState) =>
  lab.panels.filter((name) => name !== 'why' && !('component' in (panels[name] ?? {})) && lab.shows(name));
