/**
 * When the control that has the focus is removed or disabled, browsers drop the focus to the page's body, and a
 * keyboard starts again from the top. This gives it back to whatever opened a card that has closed, or else to the
 * nearest thing around the control that is still there.
 */
export function keepFocus(): void {
  let path: HTMLElement[] = [];
  const openers = new WeakMap<HTMLElement, HTMLElement>();
  addEventListener("focusin", (event) => {
    path = event.composedPath().filter((node) => node instanceof HTMLElement);
    const [focused] = path;
    const from = event.relatedTarget;
    if (focused?.matches("section") && from instanceof HTMLElement && !focused.contains(from)) {
      openers.set(focused, from);
    }
  });
  const forget = () => {
    path = [];
  };
  addEventListener("pointerdown", ({ target }) => path[0]?.contains(target as Node) || forget(), true);

  new MutationObserver(() => {
    const [last, ...around] = path;
    if (!last || (last.isConnected && !last.matches(":disabled"))) return;
    forget();
    if (document.activeElement !== document.body && document.activeElement !== last) return;
    const opener = [last, ...around].flatMap((element) => (!element.isConnected && openers.get(element)) || []);
    const heir = [...opener, ...around].find((element) => element.isConnected && element.checkVisibility());
    if (!heir || heir === document.body) return;
    if (heir.tabIndex < 0) heir.tabIndex = -1;
    heir.focus({ preventScroll: true });
  }).observe(document.body, { childList: true, subtree: true, attributeFilter: ["disabled"] });
}
