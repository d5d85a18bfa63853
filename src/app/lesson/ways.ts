// The ways between a text and its lab. Each takes the eye and the keyboard, and scrolls no further than it must.

const labPane = () => document.querySelector<HTMLElement>('.split > .lab');

/** The question, or the text of a step that has none. */
export const questionPane = () =>
  document.querySelector<HTMLElement>('.split .text form') ??
  document.querySelector<HTMLElement>('.split .text');

export function goTo(part: HTMLElement, focused = part) {
  if (focused.tabIndex < 0) focused.tabIndex = -1;
  part.scrollIntoView({ block: 'nearest' });
  focused.focus({ preventScroll: focused === part });
}

/** After a button in the text has changed the lab. On a phone the lab is below the text, out of sight. */
export const scrollToLab = () => document.querySelector('[data-lab]')?.scrollIntoView({ block: 'nearest' });

/** Goes to what a goal lets the learner change: a control, or else the plot. */
export function enterLab() {
  const lab = labPane();
  const controls = lab?.querySelectorAll<HTMLElement>('input:not([type=radio]), input:checked, select');
  const control = [...(controls ?? [])].find((field) => !field.closest('header, .transport'));
  scrollToLab();
  (control ?? lab?.querySelector<HTMLElement>('[tabindex="0"]'))?.focus();
}

export function backToQuestion() {
  const question = questionPane();
  if (question) goTo(question, question.querySelector<HTMLElement>(':scope > .primary:enabled') ?? question);
}

/** The cards of a lab pane, each with its name. */
export function partsOf(lab: Element) {
  const cards = [...lab.querySelectorAll<HTMLElement>('section[aria-label], .cell')];
  return cards
    .filter((card) => !cards.some((other) => other !== card && other.contains(card)))
    .map((card) => ({ card, name: card.matches('.cell') ? 'Code' : card.ariaLabel! }));
}
