import { Option } from 'commander';

export const dataOption = () =>
  new Option('--data <folder>', 'where labs and classes are kept (default: your usual data folder)');
