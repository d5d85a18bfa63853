export { default as starter } from '../../core/windows/starter';
export { default as Lab } from './Lab.svelte';
