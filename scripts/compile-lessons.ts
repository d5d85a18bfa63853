// Run inside Vite by course-files.ts, since the core finds its kinds with import.meta.glob.
import { readFolder } from '../lab-server/lesson-folder.ts';
import { compileCourse } from '../src/lesson/compile/course.ts';
import { faultText } from '../src/lesson/compile/fault.ts';
import { publish } from '../src/lesson/compile/publish.ts';

const { course, faults, misnamed } = await compileCourse(readFolder('lessons').files);
faults.push(...misnamed);
if (faults.length > 0) throw new Error(faults.map((fault) => `lessons/${faultText(fault)}`).join('\n'));

const files: Record<string, string> = {};
for (const [path, make] of publish(course)) files[`course/${path}`] = JSON.stringify(await make());

export default { course, files };
