"""What procrastinate lacks: a fair order, and rescue. Only the two that rescue read the whole queue."""

# A priority is a round, counted down from 0. A turn joins the round after the one that is being served, which
# could otherwise go on for ever; one later for each that its user has running; and after that user's others.
ROUND = """
SELECT least(
    coalesce((
        SELECT priority - 1 FROM procrastinate_jobs
        WHERE status = 'todo' AND queue_name = %(queue)s AND priority <= 0 ORDER BY priority DESC LIMIT 1
    ), 0) - (SELECT count(*) FROM (
        SELECT FROM procrastinate_jobs
        WHERE args->>'user' = %(user)s AND status = 'doing' AND args->>'session' <> %(session)s
        ORDER BY priority LIMIT 100
    ) running),
    (
        SELECT priority - 1 FROM procrastinate_jobs
        WHERE args->>'user' = %(user)s AND status = 'todo' AND args->>'session' <> %(session)s
        ORDER BY priority LIMIT 1
    )
) AS priority
"""
# Every full worker asks at every new turn, so it looks only at the front, where such a user's turn is put.
TAKE_FOR_AN_IDLE_USER = """
UPDATE procrastinate_jobs SET status = 'doing', worker_id = %(worker)s WHERE id = (
    SELECT free.id FROM (
        SELECT id, args->>'user' AS sender FROM procrastinate_jobs
        WHERE status = 'todo' AND queue_name = %(queue)s AND (scheduled_at IS NULL OR scheduled_at <= now())
        ORDER BY priority DESC, id LIMIT 500
    ) front, LATERAL (
        SELECT id FROM procrastinate_jobs WHERE id = front.id AND status = 'todo' AND (
            SELECT id FROM procrastinate_jobs WHERE args->>'user' = sender AND status = 'doing'
            ORDER BY priority LIMIT 1
        ) IS NULL FOR UPDATE SKIP LOCKED
    ) free LIMIT 1
) RETURNING id, args
"""
HELD = "SELECT id, args FROM procrastinate_jobs WHERE status = 'doing' AND worker_id = %(worker)s"
FINISH = "DELETE FROM procrastinate_jobs WHERE id = %(id)s"
# As a new job: that wakes the workers, and its last one can no longer finish it.
PUT_BACK = """
WITH old AS (DELETE FROM procrastinate_jobs WHERE id = %(id)s RETURNING task_name, args)
INSERT INTO procrastinate_jobs (queue_name, task_name, priority, args, scheduled_at)
SELECT %(queue)s, task_name, %(priority)s, args || %(args)s, now() + %(delay)s::interval FROM old RETURNING id
"""
REPLACE = """
INSERT INTO procrastinate_jobs (queue_name, task_name, priority, args)
SELECT %(queue)s, %(task)s, %(priority)s, %(args)s
WHERE NOT EXISTS (SELECT FROM procrastinate_jobs WHERE args->>'session' = %(session)s)
"""
# procrastinate's own heartbeat does nothing for a worker that was pruned while it was frozen.
BEAT = """
INSERT INTO procrastinate_workers (id) OVERRIDING SYSTEM VALUE VALUES (%(worker)s)
ON CONFLICT (id) DO UPDATE SET last_heartbeat = now()
"""
VOLUNTEER = """
INSERT INTO forge_rescues AS last VALUES (%(queue)s, now())
ON CONFLICT (queue) DO UPDATE SET began = now() WHERE last.began <= now() - %(every)s RETURNING queue
"""
# The claim decides: it ends at once with a killed worker, and lasts through a slow spell or an outage.
STALLED = """
SELECT id, args FROM procrastinate_jobs
WHERE status = 'doing' AND queue_name = ANY(%(queues)s) AND CASE WHEN worker_id IS NULL OR worker_id IN (
    SELECT id FROM procrastinate_workers WHERE last_heartbeat < now() - %(silence)s AND id <> %(worker)s
) THEN NOT forge_is_claimed(args->>'session') END
"""
JOBLESS = """
SELECT id, user_id, updated FROM forge_sessions session
WHERE status = 'running' AND CASE WHEN NOT EXISTS (
    SELECT FROM procrastinate_jobs WHERE args->>'session' = session.id COLLATE "default" OFFSET 0
) THEN NOT forge_is_claimed(id) END
ORDER BY updated, id
"""
