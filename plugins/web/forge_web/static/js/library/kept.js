// Unsaved work that outlasts a reload of its tab. A browser may forbid storage, or have no room; editing goes on without it.

// The next user of the tab must not be shown it.
const own = (key) => `${key} ${document.body.dataset.visitor}`;

export function kept(key) {
  try {
    return JSON.parse(sessionStorage.getItem(own(key)));
  } catch {
    return null;
  }
}

/** Whether it worked. Null forgets what was kept. */
export function keep(key, value) {
  try {
    sessionStorage.removeItem(own(key));
    if (value !== null) sessionStorage.setItem(own(key), JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
