/**
 * In the order that settles a tie: a reply exactly on its deadline is too late, a stall covers its
 * first instant, and a worker that finishes frees a place for a request that arrives at that moment.
 */
export const Event = { Timeout: 0, Stall: 1, Resume: 2, Finish: 3, Hedge: 4, Retry: 5, Call: 6 } as const;
