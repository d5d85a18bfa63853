<script lang="ts">
  import { lastHop } from '../../core/budget/design';
  import { requestTotals } from '../../core/budget/facts';
  import type { Request } from '../../core/budget/request';
  import { millis } from '../../core/time';
  import Card from '../../ui/Card.svelte';
  import Figures from './Figures.svelte';
  import type { BudgetLab } from './state.svelte';

  let { lab }: { lab: BudgetLab } = $props();

  const { request } = $derived(lab);
  const baseline = $derived(lab.shows('baseline') ? lab.trace.baseline : undefined);

  function figuresOf(run: Request): Record<string, string> {
    const { elapsedMs, wastedMs, effects } = requestTotals(run);
    // A baseline may end in another hop, and its figure stands under this one's name.
    const last = lastHop(request.design);
    const told = (figure: string | number) => (lab.isOver ? String(figure) : '?');
    return {
      'Client waited': told(millis(elapsedMs)),
      'Wasted work': told(millis(wastedMs)),
      ...(request.design.hops.some(({ effect }) => effect)
        ? { Effects: told(effects) }
        : { [`Calls to ${last.name}`]: told(run.attempts.filter(({ hop }) => hop.id === last.id).length) }),
    };
  }
</script>

<Card title="In all" hint={baseline && `(${baseline.title})`}>
  <Figures
    figures={figuresOf(request)}
    other={baseline && figuresOf(baseline.request)}
    --figure-width="5.5rem"
  />
</Card>
