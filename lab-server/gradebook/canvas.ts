// Canvas's gradebook importer gives some text a meaning of its own, by rules that heed letter case.

export const CANVAS_STUDENT_COLUMNS = ['Student', 'ID', 'SIS User ID', 'SIS Login ID', 'Section'];
export const POINTS_ROW = 'Points Possible';

/** A column with one of these in its heading is dropped, and a row with the last in its name sets the points. */
const PHRASES = /(Current|Final) (Score|Points|Grade)|Override (Score|Grade|Status)|Points Possible/g;
/** A bracketed number at the end is read as an assignment's id, and a bare number is respelled. */
const MISREAD = /\s\(\d+\)$|^-?[\d.,]+%?$/;

/** The same words, with any phrase that Canvas would act on in sentence case. */
export const canvasText = (text: string) =>
  text.replace(PHRASES, (phrase) => phrase[0] + phrase.slice(1).toLowerCase());

/** A heading for each title that Canvas reads as an assignment of its own. Most titles stay as they are. */
export function canvasHeadings(titles: string[]) {
  const isSafe = (text: string) =>
    text === canvasText(text) && !MISREAD.test(text) && !CANVAS_STUDENT_COLUMNS.includes(text);
  const taken = new Set(titles.filter(isSafe));
  return titles.map((title) => {
    if (isSafe(title)) return title;
    let heading = canvasText(title);
    while (!isSafe(heading) || taken.has(heading)) heading += ' marks';
    taken.add(heading);
    return heading;
  });
}
