import { untrack } from 'svelte';
import { connect } from '../../client/connect';
import type { FollowedTopic } from '../../client/connection';
import { partitionFor } from '../../core/join/partitioners';
import { SIDES, type JoinEventJson, type JoinJson } from '../../core/join/scenario';
import type { ScenarioJson } from '../../core/kind';
import { isCalendarTime } from '../../core/time';
import { once } from '../../core/cache';
import type { EventJson } from '../../core/streaming';
import { inArrivalOrder } from '../../protocol/arrival';
import { LAB_LIMITS } from '../../protocol/limits';
import type { LogRecord } from '../../protocol/log';
import type { LabProps } from '../lab';
import { Feed } from '../windows/topic/feed.svelte';
import { recordOf, type Recast } from '../windows/topic/records';

/** Two topics are read as one, whose partitions from this number on are the right side's. */
const RIGHT_FROM = 1000;

/** The log stamps whole milliseconds, and only its stamps order two topics. */
const STAMP_GAP_MS = 2;

const onRight = once((record: LogRecord) => ({ ...record, partition: RIGHT_FROM + record.partition }));
export const sideOf = ({ partition }: LogRecord) => Number(partition >= RIGHT_FROM);

/** The log's stamps say nothing about a clock on which it is 58 s. There an event arrives as soon as it can. */
const onOwnClock: Recast = ({ arrival, ...event }, timeMs) =>
  isCalendarTime(timeMs) ? { ...event, arrival } : event;

const onItsSide: Recast = ({ partition = 0, ...event }, timeMs) => ({
  ...onOwnClock(event, timeMs),
  side: SIDES[Number(partition >= RIGHT_FROM)],
});

/** Feeds a scenario from its topic or, if it is a join, from `TOPIC-left` and `TOPIC-right`. */
export class TopicFeed extends Feed {
  readonly names: string[];
  #followed = $state.raw<FollowedTopic[]>([]);

  constructor(bench: object, topic: string, joins: boolean) {
    super(bench as Feed['bench'], topic, joins ? onItsSide : onOwnClock);
    this.names = joins ? SIDES.map((side) => `${topic}-${side}`) : [topic];
  }

  /** Follows the topics until the effect that calls this ends. */
  follow() {
    const followed = untrack(() => this.names.map((name) => connect().follow(name)));
    this.#followed = followed;
    // A lesson may load another scenario, and other settings may let a refused topic in.
    const restart = $derived(this.bench.json.events && !this.problem ? this.bench.start : this.bench.json);
    $effect(() => {
      const [left, right] = followed;
      const records = right ? inArrivalOrder([left.records, right.records.map(onRight)]) : left.records;
      const [caughtUp, partitions] = [followed.every((topic) => topic.caughtUp), right ? 1 : left.partitions];
      void restart;
      untrack(() => this.take(caughtUp ? records : undefined, partitions));
    });
    return () => followed.forEach((topic) => topic.stop());
  }

  /** One of the topics on its own. */
  part(side: number) {
    const topic = this.names[side];
    return {
      topic,
      busy: this.busy,
      partitions: this.#followed[side]?.partitions ?? 0,
      entries: this.entries
        .filter(({ record }) => sideOf(record) === side)
        .map((entry) => ({
          ...entry,
          record: { ...entry.record, partition: entry.record.partition % RIGHT_FROM },
        })),
      clear: () => this.attempt(() => connect().deleteTopic(topic)),
    };
  }

  override send(events: readonly EventJson[]) {
    if (this.names.length === 1) return super.send(events);
    return this.attempt(async () => {
      for (const event of events as JoinEventJson[]) {
        const side = SIDES.indexOf(event.side);
        const { partitions: wanted = 1, partitioner = 'murmur2' } =
          (this.bench.json as unknown as JoinJson).partitioning?.[event.side] ?? {};
        const made = this.#followed[side].partitions;
        const partitions = made || Math.min(wanted, LAB_LIMITS.partitionsPerTopic);
        if (!made) await connect().ensureTopic(this.names[side], partitions);
        const partition = partitionFor(event.key ?? '', { partitions, partitioner });
        await connect().send(this.names[side], [recordOf({ ...event, partition })]);
        await new Promise((resolve) => setTimeout(resolve, STAMP_GAP_MS));
      }
    });
  }
}

// A bench outlives its page, and so does what is known of its topics.
const feedsOf = once((_bench: object): Record<string, TopicFeed> => ({}));

/** Follows the view's topic, if it has one, for as long as the calling component is mounted. */
export function followTopics<Json extends ScenarioJson, Trace>(
  props: () => LabProps<Json, Trace>,
  onfeed: (feed: TopicFeed | undefined) => void,
) {
  const { bench, view } = $derived(props());
  const topic = $derived(view.topic);
  const joins = $derived('join' in bench.json);
  $effect(() => {
    const feed = topic
      ? (feedsOf(bench)[`${topic} ${joins}`] ??= new TopicFeed(bench, topic, joins))
      : undefined;
    onfeed(feed);
    return feed?.follow();
  });
}
