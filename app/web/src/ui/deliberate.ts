/**
 * Handlers for a button whose meaning may change under the finger. The second half of a double click does nothing,
 * and neither does a key that is held down.
 */
export function deliberate(act: () => void) {
  return {
    onClick: (click: MouseEvent) => click.detail < 2 && act(),
    onKeyDown: (press: KeyboardEvent) => press.repeat && press.key === "Enter" && press.preventDefault(),
  };
}
