/** A lab's secret address, relative to the site. */
export const labPath = (secret: string) => `api/labs/${secret}`;

// The live socket's close codes.
export const NO_SUCH_LAB = 4404;
export const TOO_MANY_PAGES = 4429;
