import type { PhoneNews } from '../../src/protocol/lecture';
import type { Switches } from '../../src/protocol/room';
import type { LectureSocket } from './socket';

/** A connected student, with a socket for each of their screens. */
export interface Attendee {
  till: string;
  switches: Switches;
  sockets: Set<LectureSocket<PhoneNews>>;
}

/** Who is connected, known by till alone. */
export class Audience {
  readonly attendees = new Map<string, Attendee>();

  get sockets() {
    return [...this.attendees.values()].flatMap(({ sockets }) => [...sockets]);
  }

  enter(till: string, socket: LectureSocket<PhoneNews>): Attendee {
    const attendee = this.attendees.get(till) ?? {
      till,
      switches: { offline: false, skewMs: 0 },
      sockets: new Set(),
    };
    this.attendees.set(till, attendee);
    attendee.sockets.add(socket);
    return attendee;
  }

  leave({ till, sockets }: Attendee, socket: LectureSocket<PhoneNews>) {
    sockets.delete(socket);
    if (sockets.size === 0) this.attendees.delete(till);
  }

  post(till: string, news: Partial<PhoneNews>) {
    for (const socket of this.attendees.get(till)?.sockets ?? []) socket.post(news);
  }

  /** Returns about how many bytes went out. */
  postAll(news: Partial<PhoneNews>) {
    const [json, { sockets }] = [JSON.stringify(news), this];
    for (const socket of sockets) socket.post(json);
    return json.length * sockets.length;
  }
}
