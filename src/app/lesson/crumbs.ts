import type { Lesson } from '../../lesson/model';

export const crumbsOf = ({ module, title }: Lesson) => [{ title: module, href: './#course' }, { title }];
