import { place } from '../shell/place.svelte';

/** The presenter's address with this on show, for the same class. */
export function presenting(what: Record<string, string> = {}) {
  const classId = place.url.searchParams.get('class');
  return `present?${new URLSearchParams({ ...(classId && { class: classId }), ...what })}`;
}
