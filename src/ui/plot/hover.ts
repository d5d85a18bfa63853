/** Handlers that say when a mouse comes to rest on an element, and when it leaves. A finger or a drag is no hover. */
export const onHover = (tell: (over: boolean) => void) => ({
  onpointerenter: ({ pointerType, buttons }: PointerEvent) => tell(pointerType === 'mouse' && buttons === 0),
  onpointerleave: () => tell(false),
});
