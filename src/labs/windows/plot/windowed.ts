// What a plot needs beyond a bare timeline, which is all that the course's first steps show.
export { slotsOf } from './bands';
export { LANE_HEIGHT } from './brackets';
export { sceneOf } from './scene';
export { default as Windows } from './Windows.svelte';
