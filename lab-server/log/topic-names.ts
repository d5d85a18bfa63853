const PREFIX = /tidemark-[\da-f]{12}-/g;

/** What the names of a lab's topics start with, in the log. */
export const prefixOfLab = (labId: string) => `tidemark-${labId}-`;

export const labOfPrefix = (prefix: string) => prefix.split('-')[1];

export const prefixesIn = (text: string) => new Set(text.match(PREFIX));

/** Undefined for a topic that is no lab's. */
export const prefixOfTopic = (topic: string) => [...prefixesIn(topic)].find((one) => topic.startsWith(one));
