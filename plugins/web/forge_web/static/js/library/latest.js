// Work of which only the newest matters, such as a preview while the user types.

/** Gives `start(delay)`, which calls `work(signal)` after that long. It ends earlier work, and so does `start.stop()`. */
export function latest(work, failed) {
  let timer, running;

  function stop() {
    clearTimeout(timer);
    running?.abort();
  }

  function start(delay = 0) {
    stop();
    const { signal } = (running = new AbortController());
    timer = setTimeout(() => work(signal).catch((error) => signal.aborted || failed(error)), delay);
  }

  return Object.assign(start, { stop });
}
