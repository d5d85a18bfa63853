import type { Kysely } from 'kysely';

export async function up({ schema }: Kysely<unknown>) {
  await schema
    .createTable('deletedLabs')
    .addColumn('id', 'text', (column) => column.primaryKey())
    .execute();
}
