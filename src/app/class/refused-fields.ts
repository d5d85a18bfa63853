import { createContext } from 'svelte';
import type { Problem } from '../../core/problem';

/** A Form tells its Inputs which fields the server has refused. */
export const [getRefusedFields, setRefusedFields] = createContext<() => Problem[]>();

/** An input's `name` is the path of its field in the request. */
export const nameOf = ({ path }: Problem) => path.join('.');
