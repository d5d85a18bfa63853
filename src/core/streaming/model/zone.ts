/** A place as the time zone database writes it, such as Asia/Kolkata. */
const PLACE = /^(Africa|America|Asia|Atlantic|Europe|Pacific)(\/[A-Z][a-z]+(_[A-Z][a-z]+)*)+$/;

/** A time zone in the spelling that every engine takes, or undefined if there is no such zone. */
export function canonicalZone(zone: string): string | undefined {
  try {
    const known = new Intl.DateTimeFormat('en', { timeZone: zone }).resolvedOptions().timeZone;
    // Some browsers answer with a place's former name, such as Asia/Calcutta.
    return known.toLowerCase() !== zone.toLowerCase() && PLACE.test(zone) ? zone : known;
  } catch {
    return undefined;
  }
}
