/** A lab's secret address, relative to the site. */
export const labPath = (secret: string) => `api/labs/${secret}`;

/** The socket's close code for a lab that the server does not have. */
export const NO_SUCH_LAB = 4404;
