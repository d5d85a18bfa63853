import { labs } from '../../labs/labs';

const HEIGHT = 750;
const HEIGHT_OF_A_PANEL = 150;

/** What an embed shows of a lab that had these panels open, and how tall its frame should be. */
export function embeddingOf(kind: string, panels: readonly string[] = []) {
  const { title, compact, embeds } = labs.find((lab) => lab.kind === kind)!;
  const further = panels.filter((panel) => embeds?.includes(panel.split(':')[0]));
  return {
    title,
    view: { ...compact, panels: compact?.panels?.concat(further) },
    height: HEIGHT + (further.length && HEIGHT_OF_A_PANEL),
  };
}
