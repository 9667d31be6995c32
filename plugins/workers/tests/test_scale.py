"""What the queue's statements read, when 10,000 turns are running and as many are waiting."""

from forge_core import Runtime, SessionInfo
from forge_core.plugin import LogEntry

FILL = """
INSERT INTO forge_sessions
SELECT -n, 'n' || n, 'a', '', '', '', '', '', 'running', false, 0, n, false, '{}'
FROM generate_series(1, 20000) n;
INSERT INTO procrastinate_workers (id) OVERRIDING SYSTEM VALUE SELECT generate_series(101, 200);
SET LOCAL session_replication_role = replica; -- No triggers.
INSERT INTO procrastinate_jobs (queue_name, task_name, priority, args, status, worker_id)
SELECT queue_name, task_name, -n, args || jsonb_build_object('session', 'n' || n),
    CASE WHEN n <= 10000 THEN 'doing' ELSE 'todo' END::procrastinate_job_status,
    CASE WHEN n <= 10000 THEN 101 + n % 100 END
FROM (SELECT * FROM procrastinate_jobs LIMIT 1) job, generate_series(1, 20000) n
"""
READ = """
SELECT sum(pg_stat_get_tuples_returned(oid))::int FROM pg_class WHERE oid = 'procrastinate_jobs'::regclass
OR oid IN (SELECT indexrelid FROM pg_index WHERE indrelid = 'procrastinate_jobs'::regclass)
"""


async def test_only_one_workers_rescue_reads_the_whole_queue(postgres_url):
    async with Runtime(store=f"{postgres_url}?pool_size=1", dispatch="workers") as runtime:
        store, queue, names = await runtime.store(), await runtime.dispatcher(), map(str, range(1000))
        worker = await queue.join()

        async def sql(statement):
            async with store.connection() as connection:
                cursor = await connection.execute(statement)
                return cursor.description and (await cursor.fetchone())[0]

        async def send():
            claim = await store.claim(name := next(names), print)
            info = SessionInfo(id=name, user="a", status="done")
            await queue.hand_over("t", claim, [LogEntry(1, "x", 1, "{}")], info)

        async def often():
            await send()
            await queue.put_back(await queue.take(worker, suspects=True))
            await queue.finish(await queue.take(worker, suspects=False))
            await send()
            await queue.take_for_an_idle_user(worker)
            await queue.held_by(worker)

        async def rescue():
            assert (await queue.stalled(3600, but_for=worker), await queue.jobless()) == ([], [])

        async def rows_read_by(work):
            await sql("SELECT pg_stat_force_next_flush()")
            before = await sql(READ)
            await work()
            await sql("SELECT pg_stat_force_next_flush()")
            return await sql(READ) - before

        await send()
        await sql(FILL)
        await sql("ANALYZE")  # As autovacuum does within a minute.
        assert 500 < await rows_read_by(often) < 2_000
        assert 20_000 <= await rows_read_by(rescue) < 50_000
        assert [await queue.volunteer(3600) for _ in range(3)] == [True, False, False]
