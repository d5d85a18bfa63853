<script lang="ts" module>
  const lines = {
    restart: 'M4.5 4v4h4M5 8a6 6 0 1 1-.7 3',
    close: 'M5 5l10 10M15 5 5 15',
    check: 'M4.5 10.5 8 14l7.5-8',
    plus: 'M10 4v12M4 10h12',
    minus: 'M4 10h12',
    left: 'M12.5 4.5 7 10l5.5 5.5',
    right: 'M7.5 4.5 13 10l-5.5 5.5',
    up: 'M4.5 12.5 10 7l5.5 5.5',
    down: 'M4.5 7.5 10 13l5.5-5.5',
    undo: 'M7 4 3 8l4 4M3 8h9a4 4 0 0 1 0 8H9',
    redo: 'm13 4 4 4-4 4M17 8H8a4 4 0 0 0 0 8h3',
    menu: 'M4 6h12M4 10h12M4 14h12',
  };
  const solids = {
    play: 'M7 4.5v11l9-5.5z',
    pause: 'M6 5h2v10H6zM12 5h2v10h-2z',
    back: 'M5 5v10M15 5v10l-7-5z',
    forward: 'M15 5v10M5 5v10l7-5z',
  };
  const paths = { ...lines, ...solids };
</script>

<script lang="ts">
  let { name }: { name: keyof typeof paths } = $props();
</script>

<svg viewBox="0 0 20 20" aria-hidden="true" fill={name in solids ? 'currentColor' : 'none'}>
  <path d={paths[name]} />
</svg>

<style>
  svg {
    flex: none;
    width: 1.25rem;
    height: 1.25rem;
    vertical-align: middle;
    stroke: currentColor;
    stroke-width: 1.6;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
</style>
