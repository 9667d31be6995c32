"""Workers that die, freeze, stop, or lose the database."""

import json
import signal

import pytest

from postgres_server import Postgres


def outcomes(cluster, session):
    return [
        event["result"]["outcome"] for event in cluster.events(session) if event["type"] == "tool.finished"
    ]


def begin(cluster, message):
    session = cluster.servers[0].session()
    return session, cluster.servers[0].send(session, message)


def test_a_killed_workers_turn_goes_on_elsewhere_and_repeats_no_write(cluster):
    first = cluster.worker(FORGE_DATABASE_URL=f"{cluster.database}?lease_seconds=3600")
    session, turn = begin(cluster, "!note one? | !note two | Done.")
    cluster.reached("one")
    second = cluster.worker(FORGE_LOG_FORMAT="json")
    first.kill()
    assert cluster.servers[1].ending(session, turn).output.content == "Done. "
    assert (cluster.ledger, outcomes(cluster, session)) == (["one", "two"], ["unknown", "ok"])
    [news] = [json.loads(line) for line in second.said.splitlines() if "is gone" in line]
    assert (news["session"], news["turn"]) == (session, cluster.events(session)[-1]["turn"])
    cluster.until(lambda: not cluster.jobs())


def test_a_frozen_worker_that_wakes_appends_nothing_starts_nothing_and_works_again(cluster):
    frozen = cluster.worker(FORGE_DATABASE_URL=f"{cluster.database}?lease_seconds=2")
    session, turn = begin(cluster, "!note one? | !note two | last? Done.")
    cluster.reached("one")
    frozen.send_signal(signal.SIGSTOP)
    other = cluster.worker()
    cluster.reached("last")
    cluster.query(  # As after ten minutes.
        "DELETE FROM procrastinate_workers WHERE id = (SELECT min(id) FROM procrastinate_workers)"
    )
    before, jobs = cluster.events(session), cluster.jobs()
    cluster.open("one")
    frozen.send_signal(signal.SIGCONT)
    cluster.until(lambda: f"{session!r} is left to another worker. Another writer" in frozen.said)
    assert (cluster.events(session), cluster.ledger, cluster.jobs()) == (before, ["one", "two"], jobs)
    cluster.open("last")
    assert cluster.servers[1].ending(session, turn).status == "done"
    other.kill()
    assert cluster.servers[1].ending(*begin(cluster, "Awake.")).output.content == "Awake. "


def test_a_turn_that_keeps_killing_workers_fails_and_its_neighbours_do_not(cluster):
    worker = cluster.worker()
    neighbours = [begin(cluster, "calm? Fine.") for _ in range(3)]
    cluster.reached("calm", times=3)
    session, turn = begin(cluster, "!crash now")
    deaths = 0

    def has_ended():
        nonlocal worker, deaths
        if worker.poll() is not None:
            worker, deaths = cluster.start("worker"), deaths + 1
        if deaths >= 2 and any(cluster.types(each).count("turn.resumed") >= 2 for each, _ in neighbours):
            cluster.open("calm")
        return "turn.ended" in cluster.types(session)

    cluster.until(has_ended, seconds=110)
    assert (cluster.events(session)[-1]["reason"], deaths) == ("crashes", 6)
    assert "stopped 6 times" in cluster.servers[1].ending(session, turn).message
    cluster.open("calm")
    assert [cluster.servers[1].ending(*each).status for each in neighbours] == ["done"] * 3


def test_a_worker_runs_one_suspect_at_a_time_and_other_turns_beside_it(cluster):
    suspects = [begin(cluster, "held? Fine.") for _ in range(2)]
    # As their second worker leaves them when it dies.
    cluster.query("UPDATE procrastinate_jobs SET args = jsonb_set(args, '{deaths}', '1'), status = 'doing'")
    cluster.worker()
    cluster.reached("held")
    cluster.until(
        lambda: cluster.query("SELECT sum((args->>'deaths')::int) FROM procrastinate_jobs") == [(4,)]
    )
    assert cluster.servers[0].ending(*begin(cluster, "Hello.")).status == "done"
    cluster.until(lambda: sorted(status for _, status in cluster.jobs()) == ["doing", "todo"])
    cluster.open("held")
    assert [cluster.servers[1].ending(*each).status for each in suspects] == ["done"] * 2


def test_sigterm_hands_a_turn_over_between_steps(cluster):
    first = cluster.worker()
    session, turn = begin(cluster, "!note one? | !note two | Done.")
    cluster.reached("one")
    first.terminate()
    cluster.until(lambda: "Stopping" in first.said)
    late, _ = begin(cluster, "Late.")
    beat = cluster.query("SELECT max(last_heartbeat) FROM procrastinate_workers")
    cluster.until(lambda: cluster.query("SELECT max(last_heartbeat) FROM procrastinate_workers") > beat)
    cluster.open("one")
    assert first.wait(60) == 0
    assert (cluster.ledger, sorted(cluster.jobs())) == (["one"], sorted([(session, "todo"), (late, "todo")]))
    cluster.worker()
    assert cluster.servers[1].ending(session, turn).status == "done"
    assert (cluster.ledger, outcomes(cluster, session)) == (["one", "two"], ["ok", "ok"])


def test_a_second_signal_hands_it_over_at_once(cluster):
    first = cluster.worker("--drain-seconds", "600")
    session, turn = begin(cluster, "held? Done.")
    cluster.reached("held")
    first.send_signal(signal.SIGINT)
    cluster.until(lambda: "Stopping" in first.said)
    first.send_signal(signal.SIGINT)
    assert (first.wait(60), cluster.jobs()) == (0, [(session, "todo")])
    cluster.open("held")
    cluster.worker()
    assert cluster.servers[1].ending(session, turn).status == "done"


def test_a_turn_whose_job_is_lost_is_swept_up(cluster):
    session, turn = begin(cluster, "Found.")
    cluster.query("DELETE FROM procrastinate_jobs")
    cluster.worker()
    assert cluster.servers[1].ending(session, turn).output.content == "Found. "


def test_a_log_that_cannot_be_loaded_is_tried_ever_more_slowly_until_it_is_mended(cluster):
    session, turn = begin(cluster, "Mended.")
    where = "WHERE session_key = (SELECT key FROM forge_sessions WHERE id = %s) AND type = 'user.said'"
    cluster.query(f"UPDATE forge_events SET version = version + 100 {where}", session)
    worker = cluster.worker()
    cluster.until(lambda: "to go on in 3 s" in worker.said)
    assert worker.said.count(session) == 3
    cluster.query(f"UPDATE forge_events SET version = version - 100 {where}", session)
    assert cluster.servers[1].ending(session, turn).status == "done"


@pytest.fixture
def own_postgres(tmp_path_factory):
    with Postgres(tmp_path_factory.mktemp("postgres")) as server:
        yield server


def test_a_worker_outlives_an_outage_in_few_words_and_can_be_stopped_during_one(own_postgres, own_cluster):
    cluster = own_cluster(own_postgres.new_database())
    worker = cluster.start("worker", FORGE_DATABASE_URL=f"{cluster.database}?lease_seconds=8")
    cluster.serve(1)
    session, turn = begin(cluster, "!note one? | !note two | Done.")
    cluster.reached("one")
    own_postgres.stop("immediate")
    cluster.until(lambda: "keeps trying" in worker.said)
    cluster.open("one")
    own_postgres.start()
    cluster.until(lambda: "works again" in worker.said)
    assert cluster.servers[0].ending(session, turn).status == "done"
    assert cluster.servers[0].ending(*begin(cluster, "Next.")).status == "done"
    assert (cluster.ledger, worker.said.count("keeps trying")) == (["one", "two"], 1)
    assert "psycopg" not in worker.said
    cluster.until(lambda: not cluster.jobs())

    begin(cluster, "held? Never.")
    cluster.reached("held")
    own_postgres.stop("immediate")
    worker.terminate()
    cluster.until(lambda: "Stopping" in worker.said)
    worker.terminate()
    assert worker.wait(60) == 0
