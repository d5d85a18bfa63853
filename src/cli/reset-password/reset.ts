import { setPassword } from '../../../lab-server/auth/instructors';
import { hashPassword, randomCode } from '../../../lab-server/auth/secrets';
import { codeText } from '../../protocol/classes';
import { withInstructors } from '../instructors';

export const reset = (name: string | undefined, { data }: { data?: string }) =>
  withInstructors(data, async (named, transact) => {
    const instructor = named(name);
    const password = codeText(randomCode(16)).toLowerCase();
    const hash = await hashPassword(password);
    await transact((db) => setPassword(db, instructor.id, hash));
    console.log(`${instructor.name} is signed out everywhere. The new password is ${password}`);
  });
