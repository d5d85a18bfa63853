<!-- A column of text beside a lab; one column on a phone, or when there is no lab. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  type Props = { text: Snippet; footer?: Snippet; lab?: Snippet };
  let { text, footer, lab }: Props = $props();
</script>

<div class="frame">
  <div class={['split', { alone: !lab }]}>
    <div class="column">
      <div class="text">{@render text()}</div>
      {#if footer}<div class="footer screen-only">{@render footer()}</div>{/if}
    </div>
    {#if lab}<div class="lab">{@render lab()}</div>{/if}
  </div>
</div>

<style>
  .frame {
    container-type: inline-size;
  }
  .split,
  .column,
  .text,
  .lab {
    display: flex;
    flex-direction: column;
    min-width: 0;
  }
  .split {
    min-height: calc(100dvh - var(--bar-height));
  }
  .column {
    background: var(--paper);
  }
  .alone .column {
    flex: 1;
  }
  .text,
  .footer {
    padding-inline: max(1rem, 50% - 19rem);
  }
  .text {
    position: relative;
    flex: 1;
    gap: 1rem;
    padding-block: 1.5rem;
    font-variant-numeric: normal;
  }
  .footer {
    padding-block: 0.625rem;
    border-block: 1px solid var(--line);
  }
  .lab {
    position: relative;
    flex: 1;
    gap: 0.75rem;
    padding: 0.5rem;
  }
  @media screen {
    @container (width >= 56rem) {
      .split {
        flex-direction: row;
        height: calc(100dvh - var(--bar-height));
      }
      .split:not(.alone) .column {
        flex: none;
        width: 26.25rem;
        border-right: 1px solid var(--line);
      }
      .split:not(.alone) :is(.text, .footer) {
        padding-inline: 2rem;
      }
      .alone .text {
        padding-top: 3rem;
      }
      .text,
      .lab {
        overflow-y: auto;
      }
      /* With the lab beside the text, only the keyboard needs a way across. */
      .split :global(.shortcut:not(:focus)) {
        position: absolute;
        clip-path: inset(50%);
      }
      .footer {
        border-bottom: 0;
      }
      .lab {
        padding: 1rem 1.5rem;
      }
    }
    /* On a projector the lab comes first and fills the screen; the text is below it. */
    :global([data-projector]) .split:not(.alone) {
      flex-direction: column-reverse;
      height: auto;
    }
    :global([data-projector]) .split:not(.alone) .column {
      width: auto;
    }
    :global([data-projector]) .lab {
      min-height: calc(100dvh - var(--bar-height));
      padding: 0.375rem;
    }
  }
</style>
