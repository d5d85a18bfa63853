import type manifest from '../../core/contract/manifest';
import type { Definition } from '../shell/definition';
import AuditCard from './AuditCard.svelte';
import { controls } from './controls';
import Registry from './Registry.svelte';
import { ContractLab } from './state.svelte';
import StepsCard from './StepsCard.svelte';

export default {
  State: ContractLab,
  panels: {
    registry: { component: Registry, place: 'above', projector: 'named' },
    plot: { component: StepsCard, place: 'stage' },
    audit: { component: AuditCard, place: 'deck', wide: true, projector: 'named' },
  },
  why: {
    prompt: 'Step forward, or point at a mark, to see what the contract makes of it.',
    followsPlayhead: true,
  },
  controls,
  sandbox: { side: () => [{ controls: ['sources', 'projections', 'steps'] }] },
} satisfies Definition<ContractLab, typeof manifest>;
