<script lang="ts">
  import { percent } from '../../core/words';

  /** `measured` marks a figure that is not from our simulation. */
  let { share, measured = false }: { share: number; measured?: boolean } = $props();
</script>

<i class={{ measured }} style:--share={percent(Math.round(share * 100) / 100)}></i>
{percent(share)}

<style>
  i {
    --fill: var(--on-time);
    display: inline-block;
    width: 2.5rem;
    height: 0.5rem;
    margin-right: 0.125rem;
    border-radius: 0.125rem;
    background: linear-gradient(to right, var(--fill) var(--share), var(--line) 0);
  }
  .measured {
    --fill: var(--ink);
  }
</style>
