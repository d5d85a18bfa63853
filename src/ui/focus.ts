/** An attachment for what the keyboard should be on when it appears. */
export const focus = (element: HTMLElement) => element.focus();
