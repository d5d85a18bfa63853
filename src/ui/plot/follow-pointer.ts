export interface Point {
  x: number;
  y: number;
}

interface Gesture {
  /** Both points are in the pixels of the plot's SVG. */
  move(now: Point, pressed: Point): void;
  end?(moved: boolean): void;
}

const CLICK_SLACK = 3;

/** Follows a press inside a plot until it is let go, even if the mark that was pressed is drawn anew. */
export function followPointer(press: PointerEvent, { move, end }: Gesture): Point {
  const svg = (press.target as Element).closest('svg')!;
  const pointOf = ({ clientX, clientY }: PointerEvent) => {
    const { left, top } = svg.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  };
  const pressed = pointOf(press);
  const listening = new AbortController();
  let moved = false;

  function onmove(event: PointerEvent) {
    if (event.pointerId !== press.pointerId) return;
    const now = pointOf(event);
    moved ||= Math.hypot(now.x - pressed.x, now.y - pressed.y) > CLICK_SLACK;
    if (moved) move(now, pressed);
  }

  function onend() {
    listening.abort();
    end?.(moved);
  }

  if (press.button === 0) addEventListener('pointermove', onmove, listening);
  addEventListener('pointerup', onend, listening);
  addEventListener('pointercancel', onend, listening);
  return pressed;
}
