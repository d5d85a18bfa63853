<!-- What each engine did at each arrival. -->
<script lang="ts">
  import { ENGINES, boundsText, rowsAt, type Trace } from '../../../core/streaming';
  import type { Comparison } from '../../../core/windows/compare/compare';
  import DataTable from '../../../ui/DataTable.svelte';
  import type { WindowsLab } from '../state.svelte';
  import { rowValue, shortened, stepName, stepTime, verdictWords } from '../../events/names';

  let { lab, runs }: { lab: WindowsLab; runs: Comparison['runs'] } = $props();

  const MOST_ROWS = 4;

  function outcome(trace: Trace, step: number): string {
    const { rows, settings } = trace;
    const first = rowsAt(trace, step);
    const count = rowsAt(trace, step + 1) - first;
    const emitted = Array.from({ length: Math.min(count, MOST_ROWS) }, (_, index) => first + index).map(
      (row) =>
        `emits ${boundsText(settings, { startMs: rows.startMs[row], endMs: rows.endMs[row] })}: ${rowValue(trace, row)}`,
    );
    const more = count > MOST_ROWS && `${count - MOST_ROWS} more rows`;
    return [verdictWords(trace, trace.verdict[step]), ...emitted, more].filter(Boolean).join('; ');
  }
</script>

<DataTable
  caption="Each arrival, by engine"
  columns={['Event', ...runs.map(({ engine }) => ENGINES[engine].title)]}
  count={lab.position}
  selected={lab.focused('step')}
  values={(step) => [
    `${shortened(stepName(lab.trace, step))} ${stepTime(lab.trace, step)}`,
    ...runs.map((run) => ('trace' in run ? outcome(run.trace, step) : 'refused')),
  ]}
/>
