import type { PhoneNews } from '../../src/protocol/lecture';
import type { Switches } from '../../src/protocol/room';
import type { Line } from './line';

/** A student's place in the hall, with each of their screens. */
export interface Seat {
  till: string;
  switches: Switches;
  lines: Set<Line<PhoneNews>>;
}

/** Who is connected, known by till alone. */
export class Hall {
  readonly seats = new Map<string, Seat>();

  get lines() {
    return [...this.seats.values()].flatMap(({ lines }) => [...lines]);
  }

  enter(till: string, line: Line<PhoneNews>): Seat {
    const seat = this.seats.get(till) ?? { till, switches: { offline: false, skewMs: 0 }, lines: new Set() };
    this.seats.set(till, seat);
    seat.lines.add(line);
    return seat;
  }

  leave({ till, lines }: Seat, line: Line<PhoneNews>) {
    lines.delete(line);
    if (lines.size === 0) this.seats.delete(till);
  }

  tell(till: string, news: Partial<PhoneNews>) {
    for (const line of this.seats.get(till)?.lines ?? []) line.post(news);
  }

  /** Returns about how many bytes went out. */
  tellAll(news: Partial<PhoneNews>) {
    const [json, { lines }] = [JSON.stringify(news), this];
    for (const line of lines) line.post(json);
    return json.length * lines.length;
  }
}
