import { expect, it } from 'vitest';
import { canvasHeadings, canvasText } from './canvas';

const IGNORED = ['Current', 'Final']
  .flatMap((when) => ['Score', 'Points', 'Grade'].map((what) => `${when} ${what}`))
  .concat('Override Score', 'Override Grade');

/** What Canvas makes of a heading, going by its lib/gradebook_importer.rb and Assignment.title_and_id. */
function readByCanvas(heading, at, all) {
  const header = ['Student', 'ID', 'SIS User ID', 'SIS Login ID', 'Section', ...all];
  if (IGNORED.some((phrase) => heading.includes(phrase))) return 'dropped';
  if (/^(.*)\s\((\d+)\)$/.test(heading)) return 'an id';
  if (/^-?[0-9.,]+%?$/.test(heading)) return 'a number';
  return header.indexOf(heading) === 5 + at ? 'an assignment' : 'an earlier column';
}

it('gives every title a heading that Canvas imports as its own assignment', () => {
  const titles = [
    ...IGNORED.map((phrase) => `Week 9: ${phrase}s`),
    ...[
      'Quiz (2)',
      'Quiz (2) marks',
      'Final Score',
      'Final score',
      'Final Grade (3)',
      'Section',
      'ID',
      '1,2',
    ],
  ];
  expect(new Set(titles.map(readByCanvas)).size).toBe(5);
  expect(canvasHeadings(titles).map(readByCanvas)).toEqual(titles.map(() => 'an assignment'));
});

it('changes as little as it can', () => {
  expect(canvasHeadings(['Week 1', 'Final (part 2)', 'Final Score', 'Quiz (2)'])).toEqual([
    'Week 1',
    'Final (part 2)',
    'Final score',
    'Quiz (2) marks',
  ]);
});

it('lets no student’s name pass for the row of points', () => {
  expect(canvasText('Bobby Points Possible')).toBe('Bobby Points possible');
});
