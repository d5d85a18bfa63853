import { isPollable } from '../../src/lesson/question';
import {
  LECTURE_CHANNEL,
  LECTURE_LIMITS,
  phoneMessage,
  presenterMessage,
  type Answer,
  type PhoneMessage,
  type PhoneNews,
  type PresenterMessage,
  type PresenterNews,
  type Showing,
} from '../../src/protocol/lecture';
import { Changes, paced } from '../../src/protocol/pacing';
import { ROOM_LIMITS } from '../../src/protocol/room';
import { studentsOf } from '../classes/students';
import type { Context } from '../context';
import type { HostedLab } from '../labs/hosted-lab';
import { libraryOf } from '../lessons/library';
import { Audience, type Attendee } from './audience';
import type { LectureSocket } from './socket';
import { Poll } from './poll';
import { forgetPolls, savePoll, type Rounds } from './poll-store';
import { Projector } from './projector';
import { Room } from './room';
import { saveRoom, type SavedRoom } from './store';

const NOTHING: Showing = { slide: { type: 'lobby' }, lab: null, position: 0, following: true };
/** A little above what the page allows, and enough for all that an offline till has kept. */
const SALES = { perSecond: 1500 / ROOM_LIMITS.saleEveryMs, burst: 2 * ROOM_LIMITS.held };
const LEAST_REST_MS = 150;
/** The Wi-Fi bandwidth that one lecture may use. */
const BYTES_PER_MS = 1000;

interface Saved {
  room: SavedRoom;
  polls: Map<string, Rounds>;
}

/** A failed save must not stop the lecture: the class may have been deleted, or the disk may be full. */
const bestEffort = (saving: Promise<unknown>) => saving.catch(() => {});

/** One class's live lecture: what its projector shows, its polls and its room. Phones may wait in it before it starts. */
export class Lecture {
  readonly #audience = new Audience();
  readonly #polls = new Map<string, Poll>();
  readonly #posted = new Changes<Partial<PhoneNews>>();
  readonly #heartbeat = setInterval(() => this.#beat(), LECTURE_LIMITS.heartbeatMs);
  #savedPolls: Saved['polls'] = new Map();
  #showing = NOTHING;
  #poll: Poll | undefined;
  /** There for as long as the lecture is live. */
  #room: Room | undefined;
  #projector: Projector | undefined;
  #grace: NodeJS.Timeout | undefined;

  /** Throttled: phones get only the latest state, and a larger update is followed by a longer pause. */
  readonly #broadcast = paced(() => {
    const news = this.#posted.in(this.#shared);
    if (Object.keys(news).length === 0) return LEAST_REST_MS;
    return Math.max(
      LEAST_REST_MS,
      this.#audience.postAll({ ...news, clockMs: this.#room?.clockMs }) / BYTES_PER_MS,
    );
  });

  constructor(
    private readonly context: Context,
    private readonly classId: string,
    private readonly onempty: () => void,
  ) {}

  get live() {
    return this.#room !== undefined;
  }

  /** The latest projector to connect takes the lecture over. */
  present(socket: LectureSocket<PresenterNews>, lab: HostedLab, saved: Saved) {
    clearTimeout(this.#grace);
    this.#projector?.socket.dismiss('This class is now being presented from another window.');
    const room = this.#room ?? this.#start(lab, saved);
    const projector = (this.#projector = new Projector(socket, room, () => this.#status(room)));
    socket.listen(
      presenterMessage,
      (message) => this.#fromPresenter(message, room),
      () => {
        if (this.#projector !== projector) return;
        this.#projector = undefined;
        this.#grace = setTimeout(() => this.end(), LECTURE_LIMITS.graceMs).unref();
      },
    );
    this.#changed();
  }

  attend(socket: LectureSocket<PhoneNews>, lab: HostedLab, till: string) {
    const attendee = this.#audience.enter(till, socket);
    socket.listen(
      phoneMessage,
      (message) => this.#fromPhone(message, attendee, lab),
      () => {
        this.#audience.leave(attendee, socket);
        this.#projector?.update();
        this.#closeIfEmpty();
      },
    );
    socket.post({
      ...this.#shared,
      ...this.#ownSales(till),
      till,
      vote: this.#voteOf(till),
      clockMs: this.#room?.clockMs,
    });
    this.#changed();
  }

  forgetVotes(tills: string[]) {
    for (const till of tills) {
      for (const poll of this.#polls.values()) poll.forget(till);
      for (const votes of [...this.#savedPolls.values()].flat()) votes.delete(till);
    }
    this.#changed();
  }

  async end() {
    if (!this.#room) return;
    this.#room.show(false);
    this.#projector?.socket.dismiss('The lecture has ended.');
    this.#audience.postAll({ vote: null });
    await Promise.all([
      this.suspend(),
      bestEffort(forgetPolls(this.context, this.classId)),
      this.#announce(),
    ]);
  }

  /** For a server shutdown. The votes stay stored and the room's clock runs on, so the projector can resume the lecture. */
  async suspend() {
    if (!this.#room) return;
    const saving = this.#save();
    clearTimeout(this.#grace);
    this.#room.close();
    [this.#room, this.#projector, this.#poll, this.#showing] = [undefined, undefined, undefined, NOTHING];
    this.#polls.clear();
    this.#changed();
    this.#closeIfEmpty();
    await saving;
  }

  get #shared() {
    const room = this.#showing.slide.type === 'room' ? this.#room?.state : undefined;
    return { ...this.#showing, live: this.live, poll: this.#poll?.state ?? null, room: room ?? null };
  }

  #status(room: Room) {
    const attendees = [...this.#audience.attendees.values()];
    const real = attendees.map(({ till, switches }) => ({ till, ...switches }));
    return {
      following: this.#showing.following,
      present: attendees.length,
      poll: this.#poll?.state ?? null,
      voted: this.#poll?.votes.size ?? 0,
      tills: [...real, ...room.simulated.map(({ till, offline, skewMs }) => ({ till, offline, skewMs }))],
      trouble: this.context.log.trouble ?? room.topic.trouble,
    };
  }

  #ownSales(till: string) {
    const receipts = { afresh: true, added: this.#room?.sales.receiptsOf(till) ?? [] };
    return { receipts, removed: this.#room?.removed.has(till) ?? false };
  }

  #voteOf(till: string) {
    const answer = this.#poll?.votes.get(till);
    return answer ? { poll: this.#poll!.id, answer } : null;
  }

  #start(lab: HostedLab, saved: Saved) {
    this.#savedPolls = saved.polls;
    const room = (this.#room = new Room(lab, this.context.log, saved.room));
    room.on('changed', () => this.#changed());
    room.on('clocked', () => void this.#save());
    room.on('read', (receipts) =>
      receipts.forEach((added, till) => this.#audience.post(till, { receipts: { added } })),
    );
    room.on('recounted', () =>
      this.#audience.attendees.forEach(({ till }) => this.#audience.post(till, this.#ownSales(till))),
    );
    void this.#announce();
    return room;
  }

  #fromPresenter(message: PresenterMessage, room: Room) {
    if (message.type === 'end') return void this.end();
    if (message.type === 'revote') this.#revote();
    else if (message.type === 'clear') room.clear();
    else if (message.type === 'remove') room.remove(message.till, message.removed);
    else {
      const { type: _type, room: settings, ...showing } = message;
      this.#showing = { ...this.#showing, ...showing };
      if (settings) room.tune(settings);
      if (showing.slide) this.#turnTo(showing.slide, room);
    }
    if (message.type !== 'show' || message.room) void this.#save();
    this.#changed();
  }

  #turnTo(slide: Showing['slide'], room: Room) {
    room.show(slide.type === 'room');
    const before = this.#poll;
    this.#poll = undefined;
    if (slide.type !== 'lesson' || !['ask', 'votes', 'answer'].includes(slide.stage)) return;
    const { lesson } = libraryOf(this.context).course.lessons[slide.lesson] ?? {};
    const ask = lesson?.steps.find(({ id }) => id === slide.step)?.task?.ask;
    if (!isPollable(ask)) return;
    const question = `${slide.lesson}/${slide.step}`;
    this.#poll = this.#polls.get(question) ?? new Poll(question, ask, this.#savedPolls.get(question));
    this.#polls.set(question, this.#poll);
    this.#poll.open = slide.stage === 'ask';
    if (this.#poll === before) return;
    for (const till of this.#poll.votes.keys()) this.#audience.post(till, { vote: this.#voteOf(till) });
  }

  #fromPhone(message: PhoneMessage, attendee: Attendee, lab: HostedLab) {
    if (message.type === 'sell')
      return this.#room?.sell(attendee.till, message.round, message.sales, () => lab.bucket(SALES).tryTake());
    if (message.type === 'switch') attendee.switches = { offline: message.offline, skewMs: message.skewMs };
    else void this.#vote(attendee.till, message.poll, message.answer);
    this.#projector?.update();
  }

  /** A phone is told that its vote is in only once it is on disk. */
  async #vote(till: string, pollId: string, answer: Answer) {
    const poll = this.#poll;
    if (poll?.open && poll.id === pollId) {
      poll.votes.set(till, answer);
      await bestEffort(savePoll(this.context, this.classId, poll, { till, answer }));
      // A later vote of this till is answered in its own time.
      if (poll.votes.get(till) !== answer) return;
    }
    this.#audience.post(till, { vote: this.#voteOf(till) });
  }

  #revote() {
    if (!this.#poll) return;
    this.#poll.again();
    void bestEffort(savePoll(this.context, this.classId, this.#poll));
  }

  #changed() {
    this.#broadcast();
    this.#projector?.update();
  }

  /** The heartbeat that pages can see. It also keeps each phone's clock in step with the room's. */
  #beat() {
    this.#audience.postAll({ clockMs: this.#room?.clockMs });
    this.#projector?.socket.post({});
    if (this.#room?.isClockRunning) void this.#save();
    this.#projector?.update();
  }

  #save() {
    return bestEffort(saveRoom(this.context, this.classId, this.#room!.saved));
  }

  async #announce() {
    const { storage, labs } = this.context;
    const students = await studentsOf(storage, this.classId)
      .select('labId')
      .execute()
      .catch(() => []);
    for (const { labId } of students) labs.byId(labId ?? '')?.push(LECTURE_CHANNEL, this.live);
  }

  #closeIfEmpty() {
    if (this.live || this.#audience.attendees.size > 0) return;
    clearInterval(this.#heartbeat);
    this.onempty();
  }
}
