import type { Feature } from '../context';
import { exerciseWorkers, fileWorkers } from './pool';

const workers: Feature = (app) => {
  app.addHook('onClose', () => Promise.all([exerciseWorkers.release(), fileWorkers.release()]));
};

export default workers;
