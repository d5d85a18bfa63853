/**
 * Handlers that say when a mouse moves onto an element, and when it leaves. A finger or a drag is no hover,
 * and nor is an element that moves under a mouse at rest.
 */
export const onHover = (tell: (over: boolean) => void) => ({
  onpointermove: ({ pointerType, buttons }: PointerEvent) => tell(pointerType === 'mouse' && buttons === 0),
  onpointerleave: () => tell(false),
});
