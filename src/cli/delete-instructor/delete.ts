import { deleteInstructor } from '../../../lab-server/accounts/deletion';
import { withInstructors } from '../instructors';

export const deleteAccount = (name: string, { data, handTo }: { data?: string; handTo?: string }) =>
  withInstructors(data, async (named, transact) => {
    const [instructor, heir] = [named(name), handTo === undefined ? undefined : named(handTo)];
    await transact((db) => deleteInstructor(db, instructor, 'Name another instructor with --hand-to.', heir));
    console.log(
      `${instructor.name} is deleted, and open invitations are withdrawn. The marks that they gave stay.`,
    );
  });
