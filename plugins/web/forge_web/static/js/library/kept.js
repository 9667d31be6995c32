// Unsaved work that outlasts a reload of its tab. A browser may forbid storage, or have no room; editing goes on without it.

export function kept(key) {
  try {
    return JSON.parse(sessionStorage.getItem(key));
  } catch {
    return null;
  }
}

/** Whether it worked. Null forgets what was kept. */
export function keep(key, value) {
  try {
    sessionStorage.removeItem(key);
    if (value !== null) sessionStorage.setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
