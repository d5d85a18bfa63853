import { untrack } from 'svelte';
import type { Showing } from '../../protocol/lecture';
import { Desk } from '../lesson/desk.svelte';

/**
 * A desk that holds a copy of the projector's lab. Made while a component is set up.
 * A free one offers its controls, and starts afresh whenever `copies` changes.
 */
export function mirror(showing: () => Showing | undefined, isFree = () => false, copies = () => 0) {
  const desk = new Desk();
  const lab = $derived(showing()?.lab);
  const position = $derived(showing()?.position);

  $effect(() => {
    void [isFree(), copies()];
    const scene = lab?.scenario ? { scenario: lab.scenario, view: lab.view } : undefined;
    untrack(() => void desk.show(scene));
  });
  $effect(() => {
    if (desk.scene) desk.view = { ...desk.scene.view, position, ...(!isFree() && { controls: [] }) };
  });
  $effect(() => () => desk.close());
  return desk;
}
