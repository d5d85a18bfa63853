import { untrack } from 'svelte';
import type { Showing } from '../../protocol/lecture';
import { LabHost } from '../lesson/lab-host.svelte';

/**
 * A host that holds a copy of the projector's lab. Made while a component is set up.
 * A free one offers its controls, and starts afresh whenever `copies` changes.
 */
export function mirror(showing: () => Showing | undefined, isFree = () => false, copies = () => 0) {
  const host = new LabHost();
  const lab = $derived(showing()?.lab);
  const position = $derived(showing()?.position);

  $effect(() => {
    void [isFree(), copies()];
    const setup = lab?.scenario ? { scenario: lab.scenario, view: lab.view } : undefined;
    untrack(() => void host.show(setup));
  });
  $effect(() => {
    if (host.setup) host.view = { ...host.setup.view, position, ...(!isFree() && { controls: [] }) };
  });
  $effect(() => () => host.close());
  return host;
}
