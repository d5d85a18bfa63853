import { edited } from '../edit';
import { finish, type Finding, type ScenarioJson } from '../kind';
import { ScenarioError } from '../problem';
import { seconds } from '../time';
import { counted, percent } from '../words';
import { recoveryMsOf, stalledSpanOf } from './recovery';
import {
  abortExpired,
  backlogRemedies,
  capacityRemedy,
  loadRemedies,
  queueRemedies,
  type Remedy,
} from './remedies';
import { capacityPerSecond, meanWorkMs, parse, requestsAtMost, type Scenario } from './scenario';
import { simulate } from './simulate';
import { totalsOf } from './totals';
import type { Trace } from './trace';
import { lengthText } from './why';

const NOTABLE_WASTE = 0.05;
const NOTABLE_REQUESTS_PER_CALL = 1.25;
/** A larger run is not repeated to try a remedy, as the page would stand still. */
const MOST_REQUESTS_TO_TRY = 150_000;

type Run = Pick<Trace, 'scenario' | 'totals'>;

interface Fault extends Omit<Finding, keyof Remedy> {
  /** The mildest first. */
  remedies: Remedy[];
  /** No formula says whether a remedy is enough, so each is run. */
  needsTrial?: true;
}

type Check = (run: Run) => Fault | false;

const rateText = (perSecond: number) => `${Math.round(perSecond * 10) / 10} a second`;

const overCapacity: Check = ({ scenario, scenario: { load } }) =>
  load.arrivals !== 'closed' &&
  load.perSecond > capacityPerSecond(scenario) && {
    fault: 'over-capacity',
    title: 'More calls arrive than the server can do',
    evidence: `Calls arrive at ${rateText(load.perSecond)}, and the server can do ${rateText(capacityPerSecond(scenario))}.`,
    remedies: [capacityRemedy(scenario, load.perSecond)],
    path: ['load', 'perSecond'],
  };

const queueOutlastsTimeout: Check = ({ scenario, scenario: { server, client }, totals }) => {
  const waitMs = (totals.peakQueue * meanWorkMs(scenario)) / server.workers;
  return (
    server.order === 'fifo' &&
    waitMs >= client.timeout &&
    totals.wastedShare >= NOTABLE_WASTE && {
      fault: 'queue-outlasts-timeout',
      title: 'The queue is longer than anyone will wait',
      evidence: `It reached ${counted(totals.peakQueue, 'request')}, about ${lengthText(waitMs)} of work. Clients wait ${lengthText(client.timeout)}.`,
      remedies: queueRemedies(scenario),
      path: ['server', 'queueLimit'],
    }
  );
};

const workForNobody: Check = ({ scenario, totals }) =>
  totals.late > 0 &&
  totals.wastedShare >= NOTABLE_WASTE && {
    fault: 'work-for-nobody',
    title: 'The server answers clients that have left',
    evidence: `${counted(totals.late, 'reply', 'replies')} came too late, and ${percent(totals.wastedShare)} of all work was wasted.`,
    remedies: [abortExpired(scenario)],
    path: ['server', 'expired'],
  };

const multipliedLoad: Check = ({ scenario, scenario: { client }, totals }) =>
  totals.requestsPerCall >= NOTABLE_REQUESTS_PER_CALL && {
    fault: 'multiplied-load',
    title: `${client.attempts === 1 ? 'Hedges' : client.hedge ? 'Retries and hedges' : 'Retries'} multiply the load`,
    evidence: `${counted(totals.calls, 'call')} became ${counted(totals.requests, 'request')}.`,
    remedies: loadRemedies(scenario),
    needsTrial: true,
    path: ['client'],
  };

function holdsUpWithNoStall(scenario: Scenario) {
  const twin = { ...scenario, stalls: [] };
  return recoveryMsOf(twin, finish(simulate(twin))) !== null;
}

const neverRecovers: Check = ({ scenario, totals }) => {
  const { toMs } = stalledSpanOf(scenario);
  return (
    toMs > 0 &&
    toMs < scenario.duration / 2 &&
    !totals.recovered &&
    holdsUpWithNoStall(scenario) && {
      fault: 'never-recovers',
      title: 'The failure outlasts its cause',
      evidence: `The last stall ended at ${seconds(toMs)}, and goodput had not come back to stay by ${seconds(scenario.duration)}. With no stall, it holds up.`,
      remedies: backlogRemedies(scenario),
      needsTrial: true,
      path: ['stalls'],
    }
  );
};

const checks = [overCapacity, queueOutlastsTimeout, workForNobody, multipliedLoad, neverRecovers];

/** A remedy can be refused: clients that are turned away sooner may call more often than a run allows. */
function works(check: Check, { needsTrial }: Fault, json: ScenarioJson): boolean {
  try {
    const scenario = parse(json);
    if (!needsTrial || requestsAtMost(scenario) > MOST_REQUESTS_TO_TRY) return true;
    return !check({ scenario, totals: totalsOf(scenario, finish(simulate(scenario))) });
  } catch (error) {
    if (error instanceof ScenarioError) return false;
    throw error;
  }
}

export const review = (trace: Trace, json: ScenarioJson): Finding[] =>
  checks.flatMap((check) => {
    const found = check(trace);
    if (!found) return [];
    const { fault, title, evidence, path, remedies } = found;
    const remedy = remedies.find(({ edit }) => works(check, found, edited(json, edit))) ?? remedies[0];
    return { fault, title, evidence, ...remedy, path };
  });
