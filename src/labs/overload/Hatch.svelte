<!-- The fill of wasted work, for use inside an SVG. -->
<script lang="ts">
  let { id }: { id: string } = $props();
</script>

<pattern {id} width="5" height="5" patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
  <rect width="5" height="5" fill="var(--dropped-wash)" />
  <rect width="1.5" height="5" fill="var(--dropped)" />
</pattern>
