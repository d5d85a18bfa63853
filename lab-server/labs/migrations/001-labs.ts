import type { Kysely } from 'kysely';

export async function up({ schema }: Kysely<unknown>) {
  await schema
    .createTable('settings')
    .addColumn('name', 'text', (column) => column.primaryKey())
    .addColumn('value', 'text', (column) => column.notNull())
    .execute();
  await schema
    .createTable('labs')
    .addColumn('id', 'text', (column) => column.primaryKey())
    .addColumn('secret', 'text', (column) => column.notNull().unique())
    .addColumn('guest', 'integer', (column) => column.notNull())
    .addColumn('seenMs', 'integer', (column) => column.notNull())
    .execute();
}
