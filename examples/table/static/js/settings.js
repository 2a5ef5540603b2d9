// The player's preferences, which the browser keeps, and the pauses that follow from the pace.

const KEY = "tarot-table";
const PACES = { slow: 1.7, normal: 1, fast: 0.5, instant: 0 };
const MOVE_MS = 380;

function stored() {
  try {
    return JSON.parse(localStorage.getItem(KEY));
  } catch {
    return {}; // The browser forbids storage.
  }
}

export const settings = { pace: "normal", ...stored() };

export function remember(changes) {
  Object.assign(settings, changes);
  document.documentElement.style.setProperty("--move", `${paced(MOVE_MS)}ms`);
  try {
    localStorage.setItem(KEY, JSON.stringify(settings));
  } catch {
    // They last until the page is closed.
  }
}

/** Whether a card takes a second tap. By default it does where a finger could miss it. */
export const confirming = () => settings.confirm ?? matchMedia("(pointer: coarse), (max-width: 699px)").matches;

const paced = milliseconds => milliseconds * (PACES[settings.pace] ?? 1);

/** Wait for so long at the normal pace. Reduced motion stops the movement, and keeps the pauses. */
export async function pause(milliseconds) {
  if (paced(milliseconds)) await new Promise(resolve => setTimeout(resolve, paced(milliseconds)));
}

remember({});
