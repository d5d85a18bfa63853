/** The panels that the lab on the page has open, for a link to carry. Undefined where they cannot be chosen. */
export const onShow: { panels?: () => readonly string[] } = {};
