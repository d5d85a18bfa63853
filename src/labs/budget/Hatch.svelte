<!-- The pattern of wasted work. -->
<script lang="ts">
  let { id, unit = 1 }: { id: string; unit?: number } = $props();
</script>

<pattern {id} width="6" height="6" patternUnits="userSpaceOnUse" patternTransform="rotate(45) scale({unit})">
  <rect width="6" height="6" fill="var(--dropped-wash)" />
  <rect width="2" height="6" fill="var(--dropped)" />
</pattern>
