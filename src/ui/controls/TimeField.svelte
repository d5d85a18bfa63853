<!-- A time or duration typed as `58`, `2m` or an ISO instant. -->
<script lang="ts">
  import Field from './Field.svelte';
  import type { Refusal } from './refusal';
  import { acceptTyped, typedText, type Unit } from './typed-time';

  type Props = {
    label: string;
    hideLabel?: boolean;
    hint?: string;
    placeholder?: string;
    ms: number | undefined;
    /** What a bare number means. */
    unit?: Unit;
    onchange: (ms: number) => Refusal;
    /** Lets the field be emptied. */
    onclear?: () => Refusal;
  };
  let { label, ms, unit = 's', onchange, onclear, ...rest }: Props = $props();
</script>

<Field
  {...rest}
  {label}
  {unit}
  value={ms === undefined ? '' : typedText(ms, unit)}
  onchange={(text) => (onclear && !text.trim() ? onclear() : acceptTyped(text, unit, onchange))}
/>
