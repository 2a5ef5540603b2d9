// One gesture makes one move: the second half of a double click, or of a double Enter, does nothing.

const ONE_GESTURE_MS = 450;

let lastAt = -Infinity;

/** An event has the time of the press, however late a busy machine delivers it. */
export const tooSoon = event => event.timeStamp - lastAt < ONE_GESTURE_MS;

/** Ignore presses for a moment, since they were not meant for what is now on the screen. */
export const ignorePresses = () => (lastAt = performance.now());

/** Make `action` a handler that runs at most once for each gesture. */
export const gesture = action => event => {
  if (tooSoon(event) || (event.type === "click" && event.detail > 1)) return;
  ignorePresses();
  action();
};
