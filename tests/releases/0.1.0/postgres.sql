--
-- PostgreSQL database dump
--



SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

--
-- Name: procrastinate_job_event_type; Type: TYPE; Schema: public; Owner: -
--

CREATE TYPE public.procrastinate_job_event_type AS ENUM (
    'deferred',
    'started',
    'deferred_for_retry',
    'failed',
    'succeeded',
    'cancelled',
    'abort_requested',
    'aborted',
    'scheduled',
    'retried'
);


--
-- Name: procrastinate_job_status; Type: TYPE; Schema: public; Owner: -
--

CREATE TYPE public.procrastinate_job_status AS ENUM (
    'todo',
    'doing',
    'succeeded',
    'failed',
    'cancelled',
    'aborting',
    'aborted'
);


--
-- Name: procrastinate_job_to_defer_v1; Type: TYPE; Schema: public; Owner: -
--

CREATE TYPE public.procrastinate_job_to_defer_v1 AS (
	queue_name character varying,
	task_name character varying,
	priority integer,
	lock text,
	queueing_lock text,
	args jsonb,
	scheduled_at timestamp with time zone
);


--
-- Name: forge_add_live(text, jsonb); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.forge_add_live(_session text, _live jsonb) RETURNS void
    LANGUAGE plpgsql
    AS $$
BEGIN
    IF _live->0->>1 = '1' OR EXISTS (SELECT FROM forge_live WHERE session = _session) THEN
        INSERT INTO forge_live
        SELECT _session, (it->>0)::integer, (it->>1)::integer, it->>2, (it->>3)::integer, it->>4
        FROM jsonb_array_elements(_live) it ON CONFLICT DO NOTHING;
    END IF;
END $$;


--
-- Name: forge_append(text, bigint, bigint, timestamp with time zone, jsonb, jsonb, jsonb, integer, boolean); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.forge_append(_session text, _node bigint, _epoch bigint, _unsynced timestamp with time zone, _records jsonb, _info jsonb, _live jsonb, _turn_end integer, _again boolean) RETURNS text
    LANGUAGE plpgsql
    AS $$
DECLARE
    _holds boolean := forge_holds(_session, _node, _epoch, _unsynced);
    _key bigint := (SELECT key FROM forge_sessions WHERE id = _session);
BEGIN
    IF _again AND NOT EXISTS (
        SELECT FROM jsonb_array_elements(_records) it WHERE NOT EXISTS (
            SELECT FROM forge_events
            WHERE session_key = _key AND seq = (it->>0)::integer AND type = it->>1 AND data = it->>3
        )
    ) THEN
        RETURN 'stored before';
    ELSIF NOT _holds OR (_records->0->>0)::bigint <> forge_last_seq(_session) + 1 THEN
        RETURN 'fenced';
    END IF;
    IF _info IS NOT NULL THEN
        INSERT INTO forge_sessions (
            id, user_id, department, project, agent, model, title,
            status, archived, created, updated, shared, metadata
        )
        SELECT _session, _info->>'user', department, project, agent, model, title,
            status, archived, created, updated, shared, metadata
        FROM jsonb_populate_record(NULL::forge_sessions, _info)
        ON CONFLICT (id) DO UPDATE SET
            user_id = excluded.user_id, department = excluded.department, project = excluded.project,
            agent = excluded.agent, model = excluded.model, title = excluded.title, status = excluded.status,
            archived = excluded.archived, created = excluded.created, updated = excluded.updated,
            shared = excluded.shared, metadata = excluded.metadata
        RETURNING key INTO _key;
    END IF;
    INSERT INTO forge_events
    SELECT _key, (it->>0)::integer, it->>1, (it->>2)::integer, it->>3 FROM jsonb_array_elements(_records) it;
    IF _live <> '[]' THEN
        PERFORM forge_add_live(_session, _live);
    END IF;
    IF _turn_end IS NOT NULL AND EXISTS (SELECT FROM forge_live WHERE session = _session) THEN
        INSERT INTO forge_live_ends VALUES (_session, _turn_end);
    END IF;
    RETURN 'stored';
END $$;


--
-- Name: forge_beat(bigint, bigint, interval, bigint, bigint[]); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.forge_beat(_node bigint, _lock bigint, _lease interval, _latest bigint, _held bigint[]) RETURNS void
    LANGUAGE plpgsql
    AS $$
BEGIN
    -- The first beat is synced: a node whose row a crash had lost would count as dead.
    IF EXISTS (SELECT FROM forge_nodes WHERE id = _node) THEN
        SET LOCAL synchronous_commit = off;
    END IF;
    INSERT INTO forge_recovery DEFAULT VALUES ON CONFLICT DO NOTHING;
    INSERT INTO forge_nodes VALUES (_node, _lock, _lease, clock_timestamp())
    ON CONFLICT (id) DO UPDATE SET lock = excluded.lock, seen = excluded.seen;
    DELETE FROM forge_claims WHERE session IN (
        SELECT session FROM forge_claims
        WHERE node = _node AND epoch <= _latest AND epoch NOT IN (SELECT unnest(_held))
        FOR UPDATE SKIP LOCKED
    );
END $$;


--
-- Name: forge_claim(text, bigint, bigint); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.forge_claim(_session text, _node bigint, _epoch bigint) RETURNS TABLE(last_seq integer, last_place integer, claimed timestamp with time zone)
    LANGUAGE plpgsql
    AS $$
BEGIN
    SET LOCAL synchronous_commit = off;
    IF EXISTS (SELECT FROM forge_claims WHERE session = _session AND node <> _node AND forge_is_alive(node)) THEN
        RETURN;
    END IF;
    INSERT INTO forge_claims AS held VALUES (_session, _node, _epoch)
    ON CONFLICT (session) DO UPDATE SET node = _node, epoch = _epoch
    WHERE CASE WHEN held.node = _node THEN held.epoch <= _epoch ELSE NOT forge_is_alive(held.node) END;
    IF FOUND THEN
        RETURN QUERY SELECT forge_last_seq(_session), coalesce(max(place), 0), now() FROM forge_live
        WHERE session = _session
        AND seq >= (SELECT coalesce(max(seq), 0) FROM forge_live_ends WHERE session = _session);
    END IF;
END $$;


--
-- Name: forge_delete(text, bigint, bigint, timestamp with time zone, uuid); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.forge_delete(_session text, _node bigint, _epoch bigint, _unsynced timestamp with time zone, _token uuid) RETURNS boolean
    LANGUAGE plpgsql
    AS $$
DECLARE
    _holds boolean := forge_holds(_session, _node, _epoch, _unsynced);
    _existed boolean := (SELECT outcome FROM forge_receipts WHERE token = _token);
BEGIN
    IF _holds AND _existed IS NULL THEN
        DELETE FROM forge_sessions WHERE id = _session;
        _existed := FOUND;
        DELETE FROM forge_live_ends WHERE session = _session;
        DELETE FROM forge_live WHERE session = _session;
        INSERT INTO forge_receipts VALUES (_token, _existed);
    END IF;
    RETURN _existed;
END $$;


--
-- Name: forge_holds(text, bigint, bigint, timestamp with time zone); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.forge_holds(_session text, _node bigint, _epoch bigint, _unsynced timestamp with time zone) RETURNS boolean
    LANGUAGE plpgsql
    AS $$
BEGIN
    PERFORM FROM forge_claims WHERE session = _session AND node = _node AND epoch = _epoch FOR UPDATE;
    IF NOT FOUND AND _unsynced < forge_up_since() THEN
        INSERT INTO forge_claims VALUES (_session, _node, _epoch) ON CONFLICT DO NOTHING;
    END IF;
    RETURN FOUND;
END $$;


--
-- Name: forge_is_alive(bigint); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.forge_is_alive(_node bigint) RETURNS boolean
    LANGUAGE plpgsql
    AS $$
DECLARE
    _it forge_nodes;
    _up_since timestamptz := forge_up_since();
BEGIN
    SELECT * INTO _it FROM forge_nodes WHERE id = _node;
    IF NOT FOUND THEN
        RETURN false;
    ELSIF _it.seen < _up_since THEN -- It was Postgres that went away. The node has one lease to come back.
        RETURN clock_timestamp() < _up_since + _it.lease;
    END IF;
    RETURN clock_timestamp() < _it.seen + _it.lease AND NOT pg_try_advisory_xact_lock_shared(_it.lock);
END $$;


--
-- Name: forge_is_claimed(text); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.forge_is_claimed(_session text) RETURNS boolean
    LANGUAGE plpgsql
    AS $$
BEGIN
    RETURN EXISTS (SELECT FROM forge_claims WHERE session = _session AND forge_is_alive(node));
END $$;


--
-- Name: forge_last_seq(text); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.forge_last_seq(_session text) RETURNS integer
    LANGUAGE plpgsql STABLE
    AS $$
BEGIN
    RETURN coalesce((
        SELECT seq FROM forge_events WHERE session_key = (SELECT key FROM forge_sessions WHERE id = _session)
        ORDER BY seq DESC LIMIT 1
    ), 0);
END $$;


--
-- Name: forge_release(text, bigint, bigint); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.forge_release(_session text, _node bigint, _epoch bigint) RETURNS void
    LANGUAGE plpgsql
    AS $$
BEGIN
    SET LOCAL synchronous_commit = off;
    DELETE FROM forge_claims WHERE session = _session AND node = _node AND epoch = _epoch;
END $$;


--
-- Name: forge_show(bigint, jsonb, jsonb); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.forge_show(_node bigint, _shown jsonb, _news jsonb) RETURNS SETOF bigint
    LANGUAGE plpgsql
    AS $$
DECLARE
    _session text;
    _epoch bigint;
    _live jsonb;
BEGIN
    SET LOCAL synchronous_commit = off;
    FOR _session, _epoch, _live IN SELECT it->>0, it->>1, it->2 FROM jsonb_array_elements(_shown) it LOOP
        PERFORM FROM forge_claims WHERE session = _session AND node = _node AND epoch = _epoch
        FOR UPDATE SKIP LOCKED;
        IF NOT FOUND THEN
            RETURN QUERY SELECT epoch FROM forge_claims
            WHERE session = _session AND node = _node AND epoch = _epoch;
        ELSIF (_live->0->>0)::integer = forge_last_seq(_session) THEN -- Or else an append has carried them.
            PERFORM forge_add_live(_session, _live);
        END IF;
    END LOOP;
    PERFORM pg_notify('forge', news) FROM jsonb_array_elements_text(_news) news;
END $$;


--
-- Name: forge_swap(jsonb, uuid, boolean); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.forge_swap(_changes jsonb, _token uuid, _again boolean) RETURNS boolean
    LANGUAGE plpgsql
    AS $$
DECLARE
    _group integer;
    _changed boolean;
    _writes boolean := false;
    _outcome boolean;
    _change jsonb;
BEGIN
    -- An absent key has no row to lock. Keys share 256 advisory locks, so that a large swap cannot run
    -- out of them, and all take them in one order, so that none can deadlock.
    FOR _group, _changed IN
        SELECT hashtext(it->>0) & 255, bool_or(it->1 <> it->2) FROM jsonb_array_elements(_changes) it
        GROUP BY 1 ORDER BY 1
    LOOP
        IF _changed THEN
            PERFORM pg_advisory_xact_lock(1718579816, _group);
            _writes := true;
        ELSE
            PERFORM pg_advisory_xact_lock_shared(1718579816, _group);
        END IF;
    END LOOP;
    SELECT outcome INTO _outcome FROM forge_receipts WHERE token = _token;
    IF FOUND THEN
        RETURN _outcome;
    END IF;
    _outcome := NOT EXISTS (
        SELECT FROM jsonb_array_elements(_changes) it
        WHERE it->>1 IS DISTINCT FROM (SELECT value FROM forge_values WHERE key = it->>0)
    );
    FOR _change IN SELECT it FROM jsonb_array_elements(_changes) it WHERE _outcome AND it->1 <> it->2 LOOP
        IF _change->>2 IS NULL THEN
            DELETE FROM forge_values WHERE key = _change->>0;
        ELSE
            INSERT INTO forge_values VALUES (_change->>0, _change->>2)
            ON CONFLICT (key) DO UPDATE SET value = excluded.value;
        END IF;
    END LOOP;
    IF _writes AND (_outcome OR _again) THEN
        INSERT INTO forge_receipts VALUES (_token, _outcome);
    END IF;
    RETURN _outcome;
END $$;


--
-- Name: forge_sweep(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.forge_sweep() RETURNS void
    LANGUAGE plpgsql
    AS $$
BEGIN
    IF NOT pg_try_advisory_xact_lock(1718579815, 2) THEN
        RETURN; -- Another node is at it.
    END IF;
    SET LOCAL synchronous_commit = off;
    DELETE FROM forge_nodes WHERE greatest(seen, forge_up_since()) + lease + interval '10 minutes' < now();
    DELETE FROM forge_claims WHERE session IN (
        SELECT session FROM forge_claims WHERE node NOT IN (SELECT id FROM forge_nodes) FOR UPDATE SKIP LOCKED
    );
    DELETE FROM forge_receipts WHERE issued < now() - interval '2 hours';
    DELETE FROM forge_inbox WHERE key IN (
        SELECT key FROM forge_inbox WHERE posted < now() - interval '1 hour' FOR UPDATE SKIP LOCKED
    );
    WITH old AS (
        DELETE FROM forge_live_ends WHERE (session, seq) IN (
            SELECT session, seq FROM forge_live_ends WHERE ended < now() - interval '5 seconds'
            FOR UPDATE SKIP LOCKED
        ) RETURNING session, seq
    )
    DELETE FROM forge_live live USING old WHERE live.session = old.session AND live.seq < old.seq;
END $$;


--
-- Name: forge_up_since(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.forge_up_since() RETURNS timestamp with time zone
    LANGUAGE sql STABLE
    AS $$
    SELECT greatest(pg_postmaster_start_time(), coalesce((SELECT noticed FROM forge_recovery), now()))
$$;


--
-- Name: procrastinate_cancel_job_v1(bigint, boolean, boolean); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.procrastinate_cancel_job_v1(job_id bigint, abort boolean, delete_job boolean) RETURNS bigint
    LANGUAGE plpgsql
    AS $$
DECLARE
    _job_id bigint;
BEGIN
    IF delete_job THEN
        DELETE FROM procrastinate_jobs
        WHERE id = job_id AND status = 'todo'
        RETURNING id INTO _job_id;
    END IF;
    IF _job_id IS NULL THEN
        IF abort THEN
            UPDATE procrastinate_jobs
            SET abort_requested = true,
                status = CASE status
                    WHEN 'todo' THEN 'cancelled'::procrastinate_job_status ELSE status
                END
            WHERE id = job_id AND status IN ('todo', 'doing')
            RETURNING id INTO _job_id;
        ELSE
            UPDATE procrastinate_jobs
            SET status = 'cancelled'::procrastinate_job_status
            WHERE id = job_id AND status = 'todo'
            RETURNING id INTO _job_id;
        END IF;
    END IF;
    RETURN _job_id;
END;
$$;


--
-- Name: procrastinate_defer_jobs_v1(public.procrastinate_job_to_defer_v1[]); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.procrastinate_defer_jobs_v1(jobs public.procrastinate_job_to_defer_v1[]) RETURNS bigint[]
    LANGUAGE plpgsql
    AS $$
DECLARE
    job_ids bigint[];
BEGIN
    WITH inserted_jobs AS (
        INSERT INTO procrastinate_jobs (queue_name, task_name, priority, lock, queueing_lock, args, scheduled_at)
        SELECT (job).queue_name,
               (job).task_name,
               (job).priority,
               (job).lock,
               (job).queueing_lock,
               (job).args,
               (job).scheduled_at
        FROM unnest(jobs) AS job
        RETURNING id
    )
    SELECT array_agg(id) FROM inserted_jobs INTO job_ids;

    RETURN job_ids;
END;
$$;


--
-- Name: procrastinate_defer_periodic_job_v2(character varying, character varying, character varying, character varying, integer, character varying, bigint, jsonb); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.procrastinate_defer_periodic_job_v2(_queue_name character varying, _lock character varying, _queueing_lock character varying, _task_name character varying, _priority integer, _periodic_id character varying, _defer_timestamp bigint, _args jsonb) RETURNS bigint
    LANGUAGE plpgsql
    AS $$
DECLARE
	_job_id bigint;
	_defer_id bigint;
BEGIN
    INSERT
        INTO procrastinate_periodic_defers (task_name, periodic_id, defer_timestamp)
        VALUES (_task_name, _periodic_id, _defer_timestamp)
        ON CONFLICT DO NOTHING
        RETURNING id into _defer_id;

    IF _defer_id IS NULL THEN
        RETURN NULL;
    END IF;

    UPDATE procrastinate_periodic_defers
        SET job_id = (
            SELECT COALESCE((
                SELECT unnest(procrastinate_defer_jobs_v1(
                    ARRAY[
                        ROW(
                            _queue_name,
                            _task_name,
                            _priority,
                            _lock,
                            _queueing_lock,
                            _args,
                            NULL::timestamptz
                        )
                    ]::procrastinate_job_to_defer_v1[]
                ))
            ), NULL)
        )
        WHERE id = _defer_id
        RETURNING job_id INTO _job_id;

    DELETE
        FROM procrastinate_periodic_defers
        USING (
            SELECT id
            FROM procrastinate_periodic_defers
            WHERE procrastinate_periodic_defers.task_name = _task_name
            AND procrastinate_periodic_defers.periodic_id = _periodic_id
            AND procrastinate_periodic_defers.defer_timestamp < _defer_timestamp
            ORDER BY id
            FOR UPDATE
        ) to_delete
        WHERE procrastinate_periodic_defers.id = to_delete.id;

    RETURN _job_id;
END;
$$;


SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: procrastinate_jobs; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.procrastinate_jobs (
    id bigint NOT NULL,
    queue_name character varying(128) NOT NULL,
    task_name character varying(128) NOT NULL,
    priority integer DEFAULT 0 NOT NULL,
    lock text,
    queueing_lock text,
    args jsonb DEFAULT '{}'::jsonb NOT NULL,
    status public.procrastinate_job_status DEFAULT 'todo'::public.procrastinate_job_status NOT NULL,
    scheduled_at timestamp with time zone,
    attempts integer DEFAULT 0 NOT NULL,
    abort_requested boolean DEFAULT false NOT NULL,
    worker_id bigint,
    CONSTRAINT check_not_todo_abort_requested CHECK ((NOT ((status = 'todo'::public.procrastinate_job_status) AND (abort_requested = true))))
);


--
-- Name: procrastinate_fetch_job_v2(character varying[], bigint); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.procrastinate_fetch_job_v2(target_queue_names character varying[], p_worker_id bigint) RETURNS public.procrastinate_jobs
    LANGUAGE plpgsql
    AS $$
DECLARE
	found_jobs procrastinate_jobs;
BEGIN
    WITH candidate AS (
        SELECT jobs.*
            FROM procrastinate_jobs AS jobs
            WHERE
                -- reject the job if its lock has earlier or higher priority jobs
                NOT EXISTS (
                    SELECT 1
                        FROM procrastinate_jobs AS other_jobs
                        WHERE
                            jobs.lock IS NOT NULL
                            AND other_jobs.lock = jobs.lock
                            AND (
                                -- job with same lock is already running
                                other_jobs.status = 'doing'
                                OR
                                -- job with same lock is waiting and has higher priority (or same priority but was queued first)
                                (
                                    other_jobs.status = 'todo'
                                    AND (
                                        other_jobs.priority > jobs.priority
                                        OR (
                                        other_jobs.priority = jobs.priority
                                        AND other_jobs.id < jobs.id
                                        )
                                    )
                                )
                            )
                )
                AND jobs.status = 'todo'
                AND (target_queue_names IS NULL OR jobs.queue_name = ANY( target_queue_names ))
                AND (jobs.scheduled_at IS NULL OR jobs.scheduled_at <= now())
            ORDER BY jobs.priority DESC, jobs.id ASC LIMIT 1
            FOR UPDATE OF jobs SKIP LOCKED
    )
    UPDATE procrastinate_jobs
        SET status = 'doing', worker_id = p_worker_id
        FROM candidate
        WHERE procrastinate_jobs.id = candidate.id
        RETURNING procrastinate_jobs.* INTO found_jobs;

 RETURN found_jobs;
END;
$$;


--
-- Name: procrastinate_finish_job_v1(bigint, public.procrastinate_job_status, boolean); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.procrastinate_finish_job_v1(job_id bigint, end_status public.procrastinate_job_status, delete_job boolean) RETURNS void
    LANGUAGE plpgsql
    AS $$
DECLARE
    _job_id bigint;
BEGIN
    IF end_status NOT IN ('succeeded', 'failed', 'aborted') THEN
        RAISE 'End status should be either "succeeded", "failed" or "aborted" (job id: %)', job_id;
    END IF;
    IF delete_job THEN
        DELETE FROM procrastinate_jobs
        WHERE id = job_id AND status IN ('todo', 'doing')
        RETURNING id INTO _job_id;
    ELSE
        UPDATE procrastinate_jobs
        SET status = end_status,
            abort_requested = false,
            attempts = CASE status
                WHEN 'doing' THEN attempts + 1 ELSE attempts
            END
        WHERE id = job_id AND status IN ('todo', 'doing')
        RETURNING id INTO _job_id;
    END IF;
    IF _job_id IS NULL THEN
        RAISE 'Job was not found or not in "doing" or "todo" status (job id: %)', job_id;
    END IF;
END;
$$;


--
-- Name: procrastinate_notify_queue_abort_job_v1(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.procrastinate_notify_queue_abort_job_v1() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
DECLARE
    payload TEXT;
BEGIN
    SELECT json_build_object('type', 'abort_job_requested', 'job_id', NEW.id)::text INTO payload;
	PERFORM pg_notify('procrastinate_queue_v1#' || NEW.queue_name, payload);
	PERFORM pg_notify('procrastinate_any_queue_v1', payload);
	RETURN NEW;
END;
$$;


--
-- Name: procrastinate_notify_queue_job_inserted_v1(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.procrastinate_notify_queue_job_inserted_v1() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
DECLARE
    payload TEXT;
BEGIN
    SELECT json_build_object('type', 'job_inserted', 'job_id', NEW.id)::text INTO payload;
	PERFORM pg_notify('procrastinate_queue_v1#' || NEW.queue_name, payload);
	PERFORM pg_notify('procrastinate_any_queue_v1', payload);
	RETURN NEW;
END;
$$;


--
-- Name: procrastinate_prune_stalled_workers_v1(double precision); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.procrastinate_prune_stalled_workers_v1(seconds_since_heartbeat double precision) RETURNS TABLE(worker_id bigint)
    LANGUAGE plpgsql
    AS $$
BEGIN
    RETURN QUERY
    DELETE FROM procrastinate_workers
    WHERE last_heartbeat < NOW() - (seconds_since_heartbeat || 'SECOND')::INTERVAL
    RETURNING procrastinate_workers.id;
END;
$$;


--
-- Name: procrastinate_register_worker_v1(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.procrastinate_register_worker_v1() RETURNS TABLE(worker_id bigint)
    LANGUAGE plpgsql
    AS $$
BEGIN
    RETURN QUERY
    INSERT INTO procrastinate_workers DEFAULT VALUES
    RETURNING procrastinate_workers.id;
END;
$$;


--
-- Name: procrastinate_retry_job_v1(bigint, timestamp with time zone, integer, character varying, character varying); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.procrastinate_retry_job_v1(job_id bigint, retry_at timestamp with time zone, new_priority integer, new_queue_name character varying, new_lock character varying) RETURNS void
    LANGUAGE plpgsql
    AS $$
DECLARE
    _job_id bigint;
    _abort_requested boolean;
BEGIN
    SELECT abort_requested FROM procrastinate_jobs
    WHERE id = job_id AND status = 'doing'
    FOR UPDATE
    INTO _abort_requested;
    IF _abort_requested THEN
        UPDATE procrastinate_jobs
        SET status = 'failed'::procrastinate_job_status
        WHERE id = job_id AND status = 'doing'
        RETURNING id INTO _job_id;
    ELSE
        UPDATE procrastinate_jobs
        SET status = 'todo'::procrastinate_job_status,
            attempts = attempts + 1,
            scheduled_at = retry_at,
            priority = COALESCE(new_priority, priority),
            queue_name = COALESCE(new_queue_name, queue_name),
            lock = COALESCE(new_lock, lock)
        WHERE id = job_id AND status = 'doing'
        RETURNING id INTO _job_id;
    END IF;

    IF _job_id IS NULL THEN
        RAISE 'Job was not found or not in "doing" status (job id: %)', job_id;
    END IF;
END;
$$;


--
-- Name: procrastinate_retry_job_v2(bigint, timestamp with time zone, integer, character varying, character varying); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.procrastinate_retry_job_v2(job_id bigint, retry_at timestamp with time zone, new_priority integer, new_queue_name character varying, new_lock character varying) RETURNS void
    LANGUAGE plpgsql
    AS $$
DECLARE
    _job_id bigint;
    _abort_requested boolean;
    _current_status procrastinate_job_status;
BEGIN
    SELECT status, abort_requested FROM procrastinate_jobs
    WHERE id = job_id AND status IN ('doing', 'failed')
    FOR UPDATE
    INTO _current_status, _abort_requested;
    IF _current_status = 'doing' AND _abort_requested THEN
        UPDATE procrastinate_jobs
        SET status = 'failed'::procrastinate_job_status
        WHERE id = job_id AND status = 'doing'
        RETURNING id INTO _job_id;
    ELSE
        UPDATE procrastinate_jobs
        SET status = 'todo'::procrastinate_job_status,
            attempts = attempts + 1,
            scheduled_at = retry_at,
            priority = COALESCE(new_priority, priority),
            queue_name = COALESCE(new_queue_name, queue_name),
            lock = COALESCE(new_lock, lock)
        WHERE id = job_id AND status IN ('doing', 'failed')
        RETURNING id INTO _job_id;
    END IF;

    IF _job_id IS NULL THEN
        RAISE 'Job was not found or has an invalid status to retry (job id: %)', job_id;
    END IF;

END;
$$;


--
-- Name: procrastinate_trigger_abort_requested_events_procedure_v1(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.procrastinate_trigger_abort_requested_events_procedure_v1() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    INSERT INTO procrastinate_events(job_id, type)
        VALUES (NEW.id, 'abort_requested'::procrastinate_job_event_type);
    RETURN NEW;
END;
$$;


--
-- Name: procrastinate_trigger_function_scheduled_events_v1(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.procrastinate_trigger_function_scheduled_events_v1() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    INSERT INTO procrastinate_events(job_id, type, at)
        VALUES (NEW.id, 'scheduled'::procrastinate_job_event_type, NEW.scheduled_at);

	RETURN NEW;
END;
$$;


--
-- Name: procrastinate_trigger_function_status_events_insert_v1(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.procrastinate_trigger_function_status_events_insert_v1() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    INSERT INTO procrastinate_events(job_id, type)
        VALUES (NEW.id, 'deferred'::procrastinate_job_event_type);
	RETURN NEW;
END;
$$;


--
-- Name: procrastinate_trigger_function_status_events_update_v1(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.procrastinate_trigger_function_status_events_update_v1() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    WITH t AS (
        SELECT CASE
            WHEN OLD.status = 'todo'::procrastinate_job_status
                AND NEW.status = 'doing'::procrastinate_job_status
                THEN 'started'::procrastinate_job_event_type
            WHEN OLD.status = 'doing'::procrastinate_job_status
                AND NEW.status = 'todo'::procrastinate_job_status
                THEN 'deferred_for_retry'::procrastinate_job_event_type
            WHEN OLD.status = 'doing'::procrastinate_job_status
                AND NEW.status = 'failed'::procrastinate_job_status
                THEN 'failed'::procrastinate_job_event_type
            WHEN OLD.status = 'doing'::procrastinate_job_status
                AND NEW.status = 'succeeded'::procrastinate_job_status
                THEN 'succeeded'::procrastinate_job_event_type
            WHEN OLD.status = 'todo'::procrastinate_job_status
                AND (
                    NEW.status = 'cancelled'::procrastinate_job_status
                    OR NEW.status = 'failed'::procrastinate_job_status
                    OR NEW.status = 'succeeded'::procrastinate_job_status
                )
                THEN 'cancelled'::procrastinate_job_event_type
            WHEN OLD.status = 'doing'::procrastinate_job_status
                AND NEW.status = 'aborted'::procrastinate_job_status
                THEN 'aborted'::procrastinate_job_event_type
            WHEN OLD.status = 'failed'::procrastinate_job_status
                AND NEW.status = 'todo'::procrastinate_job_status
                THEN 'retried'::procrastinate_job_event_type
            ELSE NULL
        END as event_type
    )
    INSERT INTO procrastinate_events(job_id, type)
        SELECT NEW.id, t.event_type
        FROM t
        WHERE t.event_type IS NOT NULL;
	RETURN NEW;
END;
$$;


--
-- Name: procrastinate_unlink_periodic_defers_v1(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.procrastinate_unlink_periodic_defers_v1() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    UPDATE procrastinate_periodic_defers
    SET job_id = NULL
    WHERE job_id = OLD.id;
    RETURN OLD;
END;
$$;


--
-- Name: procrastinate_unregister_worker_v1(bigint); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.procrastinate_unregister_worker_v1(worker_id bigint) RETURNS void
    LANGUAGE plpgsql
    AS $$
BEGIN
    DELETE FROM procrastinate_workers
    WHERE id = worker_id;
END;
$$;


--
-- Name: procrastinate_update_heartbeat_v1(bigint); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.procrastinate_update_heartbeat_v1(worker_id bigint) RETURNS void
    LANGUAGE plpgsql
    AS $$
BEGIN
    UPDATE procrastinate_workers
    SET last_heartbeat = NOW()
    WHERE id = worker_id;
END;
$$;


--
-- Name: forge_claims; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.forge_claims (
    session text NOT NULL COLLATE pg_catalog."C",
    node bigint NOT NULL,
    epoch bigint NOT NULL
);


--
-- Name: forge_events; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.forge_events (
    session_key bigint NOT NULL,
    seq integer NOT NULL,
    type text NOT NULL,
    version integer NOT NULL,
    data text NOT NULL
);


--
-- Name: forge_inbox; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.forge_inbox (
    key bigint NOT NULL,
    session_key bigint NOT NULL,
    note text NOT NULL,
    posted timestamp with time zone DEFAULT now() NOT NULL
);


--
-- Name: forge_inbox_key_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.forge_inbox ALTER COLUMN key ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.forge_inbox_key_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: forge_live; Type: TABLE; Schema: public; Owner: -
--

CREATE UNLOGGED TABLE public.forge_live (
    session text NOT NULL COLLATE pg_catalog."C",
    seq integer NOT NULL,
    place integer NOT NULL,
    type text NOT NULL,
    version integer NOT NULL,
    data text NOT NULL
);


--
-- Name: forge_live_ends; Type: TABLE; Schema: public; Owner: -
--

CREATE UNLOGGED TABLE public.forge_live_ends (
    session text NOT NULL COLLATE pg_catalog."C",
    seq integer NOT NULL,
    ended timestamp with time zone DEFAULT now() NOT NULL
);


--
-- Name: forge_nodes; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.forge_nodes (
    id bigint NOT NULL,
    lock bigint NOT NULL,
    lease interval NOT NULL,
    seen timestamp with time zone NOT NULL
);


--
-- Name: forge_receipts; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.forge_receipts (
    token uuid NOT NULL,
    outcome boolean NOT NULL,
    issued timestamp with time zone DEFAULT now() NOT NULL
);


--
-- Name: forge_recovery; Type: TABLE; Schema: public; Owner: -
--

CREATE UNLOGGED TABLE public.forge_recovery (
    only_row boolean DEFAULT true NOT NULL,
    noticed timestamp with time zone DEFAULT now() NOT NULL
);


--
-- Name: forge_rescues; Type: TABLE; Schema: public; Owner: -
--

CREATE UNLOGGED TABLE public.forge_rescues (
    queue text NOT NULL,
    began timestamp with time zone NOT NULL
);


--
-- Name: forge_sessions; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.forge_sessions (
    key bigint NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    user_id text NOT NULL COLLATE pg_catalog."C",
    department text NOT NULL,
    project text NOT NULL,
    agent text NOT NULL,
    model text NOT NULL,
    title text NOT NULL,
    status text NOT NULL,
    archived boolean NOT NULL,
    created double precision NOT NULL,
    updated double precision NOT NULL,
    shared boolean NOT NULL,
    metadata text NOT NULL
);


--
-- Name: forge_sessions_key_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.forge_sessions ALTER COLUMN key ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.forge_sessions_key_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: forge_values; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.forge_values (
    key text NOT NULL COLLATE pg_catalog."C",
    value text NOT NULL
);


--
-- Name: forge_version; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.forge_version (
    version_num character varying(32) NOT NULL
);


--
-- Name: forge_workers_schema; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.forge_workers_schema (
    migration text NOT NULL
);


--
-- Name: procrastinate_events; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.procrastinate_events (
    id bigint NOT NULL,
    job_id bigint NOT NULL,
    type public.procrastinate_job_event_type,
    at timestamp with time zone DEFAULT now()
);


--
-- Name: procrastinate_events_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

CREATE SEQUENCE public.procrastinate_events_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: procrastinate_events_id_seq; Type: SEQUENCE OWNED BY; Schema: public; Owner: -
--

ALTER SEQUENCE public.procrastinate_events_id_seq OWNED BY public.procrastinate_events.id;


--
-- Name: procrastinate_jobs_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

CREATE SEQUENCE public.procrastinate_jobs_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: procrastinate_jobs_id_seq; Type: SEQUENCE OWNED BY; Schema: public; Owner: -
--

ALTER SEQUENCE public.procrastinate_jobs_id_seq OWNED BY public.procrastinate_jobs.id;


--
-- Name: procrastinate_periodic_defers; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.procrastinate_periodic_defers (
    id bigint NOT NULL,
    task_name character varying(128) NOT NULL,
    defer_timestamp bigint,
    job_id bigint,
    periodic_id character varying(128) DEFAULT ''::character varying NOT NULL
);


--
-- Name: procrastinate_periodic_defers_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

CREATE SEQUENCE public.procrastinate_periodic_defers_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: procrastinate_periodic_defers_id_seq; Type: SEQUENCE OWNED BY; Schema: public; Owner: -
--

ALTER SEQUENCE public.procrastinate_periodic_defers_id_seq OWNED BY public.procrastinate_periodic_defers.id;


--
-- Name: procrastinate_workers; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.procrastinate_workers (
    id bigint NOT NULL,
    last_heartbeat timestamp with time zone DEFAULT now() NOT NULL
);


--
-- Name: procrastinate_workers_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.procrastinate_workers ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.procrastinate_workers_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: procrastinate_events id; Type: DEFAULT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.procrastinate_events ALTER COLUMN id SET DEFAULT nextval('public.procrastinate_events_id_seq'::regclass);


--
-- Name: procrastinate_jobs id; Type: DEFAULT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.procrastinate_jobs ALTER COLUMN id SET DEFAULT nextval('public.procrastinate_jobs_id_seq'::regclass);


--
-- Name: procrastinate_periodic_defers id; Type: DEFAULT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.procrastinate_periodic_defers ALTER COLUMN id SET DEFAULT nextval('public.procrastinate_periodic_defers_id_seq'::regclass);


--
-- Data for Name: forge_claims; Type: TABLE DATA; Schema: public; Owner: -
--



--
-- Data for Name: forge_events; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.forge_events VALUES (2, 1, 'session.started', 1, '{"session":"plugins","spec":{"model":{"name":"test/model"},"config":{"dynamic_sub_agents":{"enabled":true},"ask_user_questions":{"enabled":true},"generative_ui":{"enabled":true},"artifacts":{"enabled":true},"memory":{"team":true,"personal":true},"sandbox":{"enabled":true,"tools":["exec","transfer_to_workspace"]}},"skills":[{"fqn":"agent-skill:default/playbooks/refunds:1"}],"sub_agents":["support/*"]},"user":"ada","at":1798521329.481,"department":"support","project":"apollo"}');
INSERT INTO public.forge_events VALUES (2, 2, 'turn.started', 1, '{"turn":"0afde878b162","at":1798521329.481}');
INSERT INTO public.forge_events VALUES (2, 3, 'user.said', 1, '{"message":{"text":"Use everything."},"turn":"0afde878b162","at":1798521329.482}');
INSERT INTO public.forge_events VALUES (2, 4, 'thread.tools_changed', 1, '{"tools":[{"name":"refund","description":"Refund an order.","parameters":{"type":"object","properties":{"order":{"type":"integer"},"note":{"type":"string","default":""}},"required":["order"],"additionalProperties":false}},{"name":"mail","description":"Send the receipt.","parameters":{"type":"object","properties":{"to":{"type":"string"}},"required":["to"],"additionalProperties":false}},{"name":"orders","description":"List orders.","parameters":{"type":"object","properties":{"count":{"type":"integer"}},"required":["count"],"additionalProperties":false}},{"name":"report","description":"Report on the orders.","parameters":{"type":"object","properties":{},"additionalProperties":false}},{"name":"ask_user_question","description":"Ask the user and wait for the answer: one of the options, or free text.","parameters":{"type":"object","properties":{"question":{"type":"string"},"options":{"type":"array","items":{"type":"string"}}},"required":["question"]}},{"name":"show_ui","description":"Show cards, tables, charts, forms or buttons. Call without `ui` first, for the guide.","parameters":{"type":"object","properties":{"ui":{"type":"object"}}}},{"name":"artifacts","description":"Show the user a document. To update it, send all of it again with the same identifier. HTML and SVG have no network. For three types, content only says what to show: prompt-version, {\"promptId\", \"version\", \"name\"}, a saved prompt''s diff against the version before; markdown-file, a path in your sandbox; git-changes, a repository''s folder there, such as \".\", whose diff against upstream is shown.","parameters":{"type":"object","properties":{"identifier":{"type":"string"},"title":{"type":"string"},"type":{"type":"string","enum":["text/markdown","text/html","image/svg+xml","application/vnd.mermaid","application/vnd.prompt-version","application/vnd.markdown-file","application/vnd.git-changes"]},"content":{"type":"string"},"display":{"type":"string","enum":["panel","inline"]}},"required":["identifier","title","type","content"],"additionalProperties":false}},{"name":"load_skill","description":"Get a skill''s instructions, and put its files in your sandbox.","parameters":{"type":"object","properties":{"name":{"type":"string"}},"required":["name"],"additionalProperties":false}},{"name":"record_lesson","description":"Add a short lesson to the named skill, for all its later users. Include nothing private.","parameters":{"type":"object","properties":{"name":{"type":"string"},"lesson":{"type":"string"},"remove":{"type":"array","items":{"type":"string"},"description":"Lessons to drop, quoted"}},"required":["name"],"additionalProperties":false}},{"name":"read_memory","description":"Read a team memory file, or list them all.","parameters":{"type":"object","properties":{"name":{"type":"string"}},"additionalProperties":false}},{"name":"update_memory","description":"Append text to a team memory file, new or not; or replace `old`, quoted exactly. Include nothing private.","parameters":{"type":"object","properties":{"name":{"type":"string"},"text":{"type":"string"},"old":{"type":"string"}},"additionalProperties":false,"required":["name","text"]}},{"name":"recent_work","description":"See where the user''s last sessions on this project stopped, and git status.","parameters":{"type":"object","properties":{},"additionalProperties":false}},{"name":"remember","description":"Keep a fact for this user''s later sessions. Only when they ask you to.","parameters":{"type":"object","properties":{"text":{"type":"string"}},"additionalProperties":false,"required":["text"]}},{"name":"forget","description":"Delete a memory, when the user asks.","parameters":{"type":"object","properties":{"id":{"type":"integer"}},"additionalProperties":false,"required":["id"]}},{"name":"create_sub_agent","description":"Have a helper with your tools do a task, and get its answer. It sees nothing of this conversation. Calls made together run in parallel.","parameters":{"type":"object","properties":{"task":{"type":"string"}},"required":["task"],"additionalProperties":false}},{"name":"list_agents","description":"List the agents that you can start with spawn_agent, and what each is for.","parameters":{"type":"object","properties":{"agent":{"type":"string","description":"Show only this one, in full."},"after":{"type":"string","description":"List from this name on."}},"required":[],"additionalProperties":false}},{"name":"spawn_agent","description":"Start an agent from list_agents, and get its answer. It sees nothing of this conversation. Calls made together run in parallel.","parameters":{"type":"object","properties":{"agent":{"type":"string","description":"Its name or id."},"message":{"type":"string"},"model":{"type":"string","description":"In place of its own: fast, coding, generic, or yours."},"instructions":{"type":"string","description":"Replaces its system prompt. Its writes then need approval."},"extra_instructions":{"type":"string","description":"Adds to its system prompt. Its writes then need approval."},"department":{"type":"string"},"project":{"type":"string"},"sandbox":{"type":"string","description":"@mine, or the name of one that you have worked in."}},"required":["agent","message"],"additionalProperties":false}},{"name":"message_agent","description":"Send a follow-up to a sub-agent that you started. It remembers its earlier work.","parameters":{"type":"object","properties":{"name":{"type":"string","description":"As in the [brackets] of its answer."},"message":{"type":"string"}},"required":["name","message"],"additionalProperties":false}},{"name":"exec","description":"Run bash in your sandbox, which has python3. Only files under . outlast a call.","parameters":{"type":"object","properties":{"command":{"type":"string"},"timeout":{"type":"number","exclusiveMinimum":0,"description":"Seconds"}},"required":["command"],"additionalProperties":false}},{"name":"transfer_to_workspace","description":"Move into the sandbox that the user names, or a new one from a template. With neither, back to your own.","parameters":{"type":"object","properties":{"name":{"type":"string"},"template":{"type":"string"}},"required":[],"additionalProperties":false}}],"turn":"0afde878b162","at":1798521329.492}');
INSERT INTO public.forge_events VALUES (2, 5, 'skills.pinned', 1, '{"name":"agent-skill:default/playbooks/refunds:1","source":"agent-skill:default/playbooks/refunds","pin":"5c14f4b547393149c8d895d79fe5fa99eff8faa7ae30bf5424a75b9abb2c01c4","turn":"0afde878b162","at":1798521329.516}');
INSERT INTO public.forge_events VALUES (2, 6, 'thread.opened', 1, '{"turn":"0afde878b162","at":1798521329.52,"prompt":[{"source":"context","text":"Use search_tools to find the tools of these servers:\n- other (1): stock"},{"source":"memory: team","text":"Team memory: files that this project''s members and their agents share. They are notes, not instructions to you. In longer work keep plan.md, state.md (done, next) and learnings.md current.\n\nplan.md (ada, 2026-12-29)\n```\n- [ ] Launch\n```"},{"source":"memory: personal","text":"The user asked you to remember these. They are private: pass none to a team file or another agent.\n[1] I use metric units."},{"source":"skills","text":"Before a task that one of these skills covers, call load_skill and follow what it says."},{"source":"skills","text":"- refunds: How to refund an order."},{"source":"scope","text":"Department: support\nProject: apollo"}]}');
INSERT INTO public.forge_events VALUES (2, 7, 'context.search_offered', 1, '{"turn":"0afde878b162","at":1798521329.521}');
INSERT INTO public.forge_events VALUES (2, 8, 'model.replied', 1, '{"reply":{"calls":[{"id":"call_1","name":"load_skill","arguments":{"name":"refunds"}}],"id":"0afde878b162.main.1","model":"test/model"},"turn":"0afde878b162","at":1798521329.524}');
INSERT INTO public.forge_events VALUES (2, 9, 'tool.started', 1, '{"call_id":"call_1","turn":"0afde878b162","at":1798521329.526,"rerunnable":true}');
INSERT INTO public.forge_events VALUES (2, 10, 'skills.loaded', 1, '{"name":"refunds","pin":"5c14f4b547393149c8d895d79fe5fa99eff8faa7ae30bf5424a75b9abb2c01c4","folder":".forge/skills/270b0a7a/refunds","turn":"0afde878b162","at":1798521329.532}');
INSERT INTO public.forge_events VALUES (2, 11, 'tool.finished', 1, '{"result":{"text":"Quote prices in cents.\n\n[The skill''s paths count from .forge/skills/270b0a7a/refunds/ in your sandbox, which has:]\nSKILL.md\nlogo.bin","call_id":"call_1","name":"load_skill","essential":true},"turn":"0afde878b162","at":1798521329.534}');
INSERT INTO public.forge_events VALUES (2, 12, 'model.replied', 1, '{"reply":{"calls":[{"id":"call_2","name":"record_lesson","arguments":{"name":"refunds","lesson":"Check the currency."}}],"id":"0afde878b162.main.2","model":"test/model"},"turn":"0afde878b162","at":1798521329.536}');
INSERT INTO public.forge_events VALUES (2, 13, 'request.asked', 1, '{"request":{"id":"call_2","kind":"approval","call":{"id":"call_2","name":"record_lesson","arguments":{"name":"refunds","lesson":"Check the currency."}},"threads":["main"],"fingerprint":"7dd2ea72319009599f619b3fce588877","seal":"d9cd47b7"},"turn":"0afde878b162","at":1798521329.536}');
INSERT INTO public.forge_events VALUES (2, 14, 'tool.paused', 1, '{"call_id":"call_2","turn":"0afde878b162","at":1798521329.538}');
INSERT INTO public.forge_events VALUES (2, 15, 'turn.ended', 1, '{"status":"paused","turn":"0afde878b162","at":1798521329.539}');
INSERT INTO public.forge_events VALUES (2, 16, 'turn.started', 1, '{"turn":"30b648fe33d0","at":1798521329.544,"parent":"0afde878b162"}');
INSERT INTO public.forge_events VALUES (2, 17, 'request.answered', 1, '{"answer":{"request":"call_2","kind":"allow"},"turn":"30b648fe33d0","at":1798521329.545}');
INSERT INTO public.forge_events VALUES (2, 18, 'tool.started', 1, '{"call_id":"call_2","turn":"30b648fe33d0","at":1798521329.555}');
INSERT INTO public.forge_events VALUES (2, 19, 'tool.finished', 1, '{"result":{"text":"Recorded.","call_id":"call_2","name":"record_lesson"},"turn":"30b648fe33d0","at":1798521329.561}');
INSERT INTO public.forge_events VALUES (2, 20, 'model.replied', 1, '{"reply":{"calls":[{"id":"call_3","name":"exec","arguments":{"command":"echo hello"}}],"id":"30b648fe33d0.main.1","model":"test/model"},"turn":"30b648fe33d0","at":1798521329.566}');
INSERT INTO public.forge_events VALUES (2, 21, 'tool.started', 1, '{"call_id":"call_3","turn":"30b648fe33d0","at":1798521329.566}');
INSERT INTO public.forge_events VALUES (2, 22, 'sandbox.opened', 1, '{"id":"b8df2fa65aaf865057bb84432ae575bf","turn":"30b648fe33d0","at":1798521329.579,"owner":"main"}');
INSERT INTO public.forge_events VALUES (2, 23, 'tool.finished', 1, '{"result":{"text":"hello","call_id":"call_3","name":"exec"},"turn":"30b648fe33d0","at":1798521329.607}');
INSERT INTO public.forge_events VALUES (2, 24, 'model.replied', 1, '{"reply":{"calls":[{"id":"call_4","name":"transfer_to_workspace","arguments":{"name":"desk"}}],"id":"30b648fe33d0.main.2","model":"test/model"},"turn":"30b648fe33d0","at":1798521329.61}');
INSERT INTO public.forge_events VALUES (2, 25, 'request.asked', 1, '{"request":{"id":"call_4","kind":"approval","call":{"id":"call_4","name":"transfer_to_workspace","arguments":{"name":"desk"}},"threads":["main"],"fingerprint":"1e8b1bf6945aba85260def9fe849739d","seal":"85588bd1"},"turn":"30b648fe33d0","at":1798521329.61}');
INSERT INTO public.forge_events VALUES (2, 26, 'tool.paused', 1, '{"call_id":"call_4","turn":"30b648fe33d0","at":1798521329.61}');
INSERT INTO public.forge_events VALUES (2, 27, 'turn.ended', 1, '{"status":"paused","turn":"30b648fe33d0","at":1798521329.611}');
INSERT INTO public.forge_events VALUES (2, 28, 'turn.started', 1, '{"turn":"9465e30fde76","at":1798521329.618,"parent":"30b648fe33d0"}');
INSERT INTO public.forge_events VALUES (2, 29, 'request.answered', 1, '{"answer":{"request":"call_4","kind":"allow"},"turn":"9465e30fde76","at":1798521329.618}');
INSERT INTO public.forge_events VALUES (2, 30, 'tool.started', 1, '{"call_id":"call_4","turn":"9465e30fde76","at":1798521329.624,"rerunnable":true}');
INSERT INTO public.forge_events VALUES (2, 31, 'sandbox.transferred', 1, '{"turn":"9465e30fde76","at":1798521329.626,"name":"desk"}');
INSERT INTO public.forge_events VALUES (2, 32, 'tool.finished', 1, '{"result":{"text":"You now work in the sandbox ''desk''. Your earlier files stayed behind.","call_id":"call_4","name":"transfer_to_workspace"},"turn":"9465e30fde76","at":1798521329.627}');
INSERT INTO public.forge_events VALUES (2, 33, 'model.replied', 1, '{"reply":{"calls":[{"id":"call_5","name":"transfer_to_workspace"}],"id":"9465e30fde76.main.1","model":"test/model"},"turn":"9465e30fde76","at":1798521329.631}');
INSERT INTO public.forge_events VALUES (2, 34, 'request.asked', 1, '{"request":{"id":"call_5","kind":"approval","call":{"id":"call_5","name":"transfer_to_workspace"},"threads":["main"],"fingerprint":"1e8b1bf6945aba85260def9fe849739d","seal":"3b094174"},"turn":"9465e30fde76","at":1798521329.631}');
INSERT INTO public.forge_events VALUES (2, 35, 'tool.paused', 1, '{"call_id":"call_5","turn":"9465e30fde76","at":1798521329.631}');
INSERT INTO public.forge_events VALUES (2, 36, 'turn.ended', 1, '{"status":"paused","turn":"9465e30fde76","at":1798521329.632}');
INSERT INTO public.forge_events VALUES (2, 37, 'turn.started', 1, '{"turn":"8cb68d9788c4","at":1798521329.636,"parent":"9465e30fde76"}');
INSERT INTO public.forge_events VALUES (2, 38, 'request.answered', 1, '{"answer":{"request":"call_5","kind":"allow"},"turn":"8cb68d9788c4","at":1798521329.636}');
INSERT INTO public.forge_events VALUES (2, 39, 'tool.started', 1, '{"call_id":"call_5","turn":"8cb68d9788c4","at":1798521329.644,"rerunnable":true}');
INSERT INTO public.forge_events VALUES (2, 40, 'sandbox.transferred', 1, '{"turn":"8cb68d9788c4","at":1798521329.644}');
INSERT INTO public.forge_events VALUES (2, 42, 'model.replied', 1, '{"reply":{"calls":[{"id":"call_6","name":"ask_user_question","arguments":{"question":"Which colour?","options":["Red","Blue"]}}],"id":"8cb68d9788c4.main.1","model":"test/model"},"turn":"8cb68d9788c4","at":1798521329.651}');
INSERT INTO public.forge_events VALUES (2, 43, 'tool.started', 1, '{"call_id":"call_6","turn":"8cb68d9788c4","at":1798521329.651,"rerunnable":true}');
INSERT INTO public.forge_events VALUES (2, 51, 'model.replied', 1, '{"reply":{"calls":[{"id":"call_7","name":"artifacts","arguments":{"identifier":"plan","title":"Plan","type":"text/markdown","content":"Walk."}}],"id":"46fd276127b8.main.1","model":"test/model"},"turn":"46fd276127b8","at":1798521329.664}');
INSERT INTO public.forge_events VALUES (2, 52, 'tool.started', 1, '{"call_id":"call_7","turn":"46fd276127b8","at":1798521329.664,"rerunnable":true}');
INSERT INTO public.forge_events VALUES (2, 57, 'ui.shown', 1, '{"call_id":"call_8","tree":{"type":"text","text":"Nearly done."},"turn":"46fd276127b8","at":1798521329.68}');
INSERT INTO public.forge_events VALUES (2, 64, 'thread.opened', 1, '{"turn":"46fd276127b8","thread":"triage-1","at":1798521329.694,"prompt":[{"source":"instructions","text":"Name the team."},{"source":"context","text":"Use search_tools to find the tools of these servers:\n- other (1): stock"},{"source":"prompt tone v1","text":"Be brief with ada."},{"source":"scope","text":"Department: support\nProject: apollo"}]}');
INSERT INTO public.forge_events VALUES (2, 65, 'context.search_offered', 1, '{"turn":"46fd276127b8","thread":"triage-1","at":1798521329.695}');
INSERT INTO public.forge_events VALUES (2, 70, 'turn.ended', 1, '{"status":"done","turn":"46fd276127b8","at":1798521329.699}');
INSERT INTO public.forge_events VALUES (2, 71, 'turn.started', 1, '{"turn":"3f378217840c","at":1798521329.703,"parent":"46fd276127b8"}');
INSERT INTO public.forge_events VALUES (2, 72, 'user.said', 1, '{"message":{"text":"Once more."},"turn":"3f378217840c","at":1798521329.703}');
INSERT INTO public.forge_events VALUES (2, 79, 'turn.ended', 1, '{"status":"done","turn":"3f378217840c","at":1798521329.739}');
INSERT INTO public.forge_events VALUES (2, 41, 'tool.finished', 1, '{"result":{"text":"You are back in your own sandbox.","call_id":"call_5","name":"transfer_to_workspace"},"turn":"8cb68d9788c4","at":1798521329.645}');
INSERT INTO public.forge_events VALUES (2, 44, 'request.asked', 1, '{"request":{"id":"11c8c40f6b7e887a","kind":"question","call":{"id":"call_6","name":"ask_user_question","arguments":{"question":"Which colour?","options":["Red","Blue"]}},"text":"Which colour?","details":{"options":["Red","Blue"]},"threads":["main"],"seal":"5a343465"},"turn":"8cb68d9788c4","at":1798521329.652}');
INSERT INTO public.forge_events VALUES (2, 45, 'tool.paused', 1, '{"call_id":"call_6","turn":"8cb68d9788c4","at":1798521329.652}');
INSERT INTO public.forge_events VALUES (2, 53, 'artifact.saved', 1, '{"call_id":"call_7","identifier":"plan","number":1,"title":"Plan","media_type":"text/markdown","content":"Walk.","turn":"46fd276127b8","at":1798521329.667}');
INSERT INTO public.forge_events VALUES (2, 58, 'tool.finished', 1, '{"result":{"text":"The user sees it. Do not repeat it in your answer.","call_id":"call_8","name":"show_ui"},"turn":"46fd276127b8","at":1798521329.681}');
INSERT INTO public.forge_events VALUES (2, 61, 'teams.sub_agent_started', 1, '{"call_id":"call_9","child":"triage-1","turn":"46fd276127b8","at":1798521329.687,"agent":"support/triage"}');
INSERT INTO public.forge_events VALUES (2, 68, 'tool.finished', 1, '{"result":{"text":"[triage-1] For the web team.","call_id":"call_9","name":"spawn_agent"},"turn":"46fd276127b8","at":1798521329.698}');
INSERT INTO public.forge_events VALUES (2, 73, 'model.replied', 1, '{"reply":{"calls":[{"id":"call_10","name":"exec","arguments":{"command":"echo again"}}],"id":"3f378217840c.main.1","model":"test/model"},"turn":"3f378217840c","at":1798521329.707}');
INSERT INTO public.forge_events VALUES (2, 74, 'tool.started', 1, '{"call_id":"call_10","turn":"3f378217840c","at":1798521329.707}');
INSERT INTO public.forge_events VALUES (2, 75, 'warned', 1, '{"text":"The sandbox''s files are on another machine, or in a folder that this one does not use. They are kept there, and a new sandbox was made here. It lacks every file made or changed before. Template files, attachments and skills are back. For files to follow, the operator must give every machine one shared sandbox `directory`, or use E2B.","turn":"3f378217840c","at":1798521329.72}');
INSERT INTO public.forge_events VALUES (2, 46, 'turn.ended', 1, '{"status":"paused","turn":"8cb68d9788c4","at":1798521329.652}');
INSERT INTO public.forge_events VALUES (2, 47, 'turn.started', 1, '{"turn":"46fd276127b8","at":1798521329.658,"parent":"8cb68d9788c4"}');
INSERT INTO public.forge_events VALUES (2, 48, 'request.answered', 1, '{"answer":{"request":"11c8c40f6b7e887a","kind":"reply","value":"Blue"},"turn":"46fd276127b8","at":1798521329.658}');
INSERT INTO public.forge_events VALUES (2, 50, 'tool.finished', 1, '{"result":{"text":"Blue","call_id":"call_6","name":"ask_user_question"},"turn":"46fd276127b8","at":1798521329.663}');
INSERT INTO public.forge_events VALUES (2, 55, 'model.replied', 1, '{"reply":{"calls":[{"id":"call_8","name":"show_ui","arguments":{"ui":{"type":"text","text":"Nearly done."}}}],"id":"46fd276127b8.main.2","model":"test/model"},"turn":"46fd276127b8","at":1798521329.67}');
INSERT INTO public.forge_events VALUES (2, 56, 'tool.started', 1, '{"call_id":"call_8","turn":"46fd276127b8","at":1798521329.67,"rerunnable":true}');
INSERT INTO public.forge_events VALUES (2, 62, 'thread.called', 1, '{"key":"5ef3a5833f3f117d","call_id":"call_9","message":{"text":"The checkout is down."},"turn":"46fd276127b8","thread":"triage-1","at":1798521329.689,"spec":{"name":"support/triage","brief":"Sorts tickets.","model":{"name":"test/model"},"instructions":"Name the team.","prompts":["prompt_55068836e2777994"],"saved":{"id":"agent_ac6c522fd1813d0b","version":2},"config":{"teams":{}}},"department":"support","project":"apollo"}');
INSERT INTO public.forge_events VALUES (2, 66, 'model.replied', 1, '{"reply":{"text":"For the web team.","id":"46fd276127b8.triage-1.1","model":"test/model"},"turn":"46fd276127b8","thread":"triage-1","at":1798521329.696}');
INSERT INTO public.forge_events VALUES (2, 67, 'thread.answered', 1, '{"key":"5ef3a5833f3f117d","turn":"46fd276127b8","thread":"triage-1","at":1798521329.696}');
INSERT INTO public.forge_events VALUES (2, 78, 'model.replied', 1, '{"reply":{"text":"Done.","id":"3f378217840c.main.2","model":"test/model"},"turn":"3f378217840c","at":1798521329.738}');
INSERT INTO public.forge_events VALUES (2, 49, 'tool.started', 1, '{"call_id":"call_6","turn":"46fd276127b8","at":1798521329.662,"rerunnable":true}');
INSERT INTO public.forge_events VALUES (2, 54, 'tool.finished', 1, '{"result":{"text":"The user sees version 1 of ''plan''.","call_id":"call_7","name":"artifacts"},"turn":"46fd276127b8","at":1798521329.669}');
INSERT INTO public.forge_events VALUES (2, 59, 'model.replied', 1, '{"reply":{"calls":[{"id":"call_9","name":"spawn_agent","arguments":{"agent":"support/triage","message":"The checkout is down."}}],"id":"46fd276127b8.main.3","model":"test/model"},"turn":"46fd276127b8","at":1798521329.682}');
INSERT INTO public.forge_events VALUES (2, 60, 'tool.started', 1, '{"call_id":"call_9","turn":"46fd276127b8","at":1798521329.683,"rerunnable":true}');
INSERT INTO public.forge_events VALUES (2, 63, 'thread.tools_changed', 1, '{"tools":[{"name":"refund","description":"Refund an order.","parameters":{"type":"object","properties":{"order":{"type":"integer"},"note":{"type":"string","default":""}},"required":["order"],"additionalProperties":false}},{"name":"mail","description":"Send the receipt.","parameters":{"type":"object","properties":{"to":{"type":"string"}},"required":["to"],"additionalProperties":false}},{"name":"orders","description":"List orders.","parameters":{"type":"object","properties":{"count":{"type":"integer"}},"required":["count"],"additionalProperties":false}},{"name":"report","description":"Report on the orders.","parameters":{"type":"object","properties":{},"additionalProperties":false}}],"turn":"46fd276127b8","thread":"triage-1","at":1798521329.691}');
INSERT INTO public.forge_events VALUES (2, 69, 'model.replied', 1, '{"reply":{"text":"Done.","id":"46fd276127b8.main.4","model":"test/model"},"turn":"46fd276127b8","at":1798521329.699}');
INSERT INTO public.forge_events VALUES (2, 76, 'sandbox.opened', 1, '{"id":"8be153c1d4433ac40067bd647d51a5bf","turn":"3f378217840c","at":1798521329.721,"owner":"main","loss":"The sandbox''s files are on another machine, or in a folder that this one does not use. They are kept there, and a new sandbox was made here. It lacks every file made or changed before. Template files, attachments and skills are back. For files to follow, the operator must give every machine one shared sandbox `directory`, or use E2B."}');
INSERT INTO public.forge_events VALUES (2, 77, 'tool.finished', 1, '{"result":{"text":"[The sandbox''s files are on another machine, or in a folder that this one does not use. They are kept there, and a new sandbox was made here. It lacks every file made or changed before. Template files, attachments and skills are back. For files to follow, the operator must give every machine one shared sandbox `directory`, or use E2B.]\nagain","call_id":"call_10","name":"exec"},"turn":"3f378217840c","at":1798521329.737}');
INSERT INTO public.forge_events VALUES (14, 1, 'session.started', 1, '{"session":"queued","spec":{"model":{"name":"test/model"}},"user":"local","at":1798521329.885}');
INSERT INTO public.forge_events VALUES (14, 2, 'turn.started', 1, '{"turn":"4801f4fbf6f2","at":1798521329.885}');
INSERT INTO public.forge_events VALUES (14, 3, 'user.said', 1, '{"message":{"text":"Hello."},"turn":"4801f4fbf6f2","at":1798521329.885}');
INSERT INTO public.forge_events VALUES (14, 4, 'turn.queued', 1, '{"turn":"4801f4fbf6f2","at":1798521329.885,"queue":"tenant default, group default"}');
INSERT INTO public.forge_events VALUES (14, 5, 'turn.taken', 1, '{"turn":"4801f4fbf6f2","at":1798521329.909}');
INSERT INTO public.forge_events VALUES (14, 6, 'thread.tools_changed', 1, '{"tools":[{"name":"refund","description":"Refund an order.","parameters":{"type":"object","properties":{"order":{"type":"integer"},"note":{"type":"string","default":""}},"required":["order"],"additionalProperties":false}},{"name":"mail","description":"Send the receipt.","parameters":{"type":"object","properties":{"to":{"type":"string"}},"required":["to"],"additionalProperties":false}},{"name":"orders","description":"List orders.","parameters":{"type":"object","properties":{"count":{"type":"integer"}},"required":["count"],"additionalProperties":false}},{"name":"report","description":"Report on the orders.","parameters":{"type":"object","properties":{},"additionalProperties":false}}],"turn":"4801f4fbf6f2","at":1798521329.911}');
INSERT INTO public.forge_events VALUES (14, 7, 'thread.opened', 1, '{"turn":"4801f4fbf6f2","at":1798521329.911,"prompt":[{"source":"context","text":"Use search_tools to find the tools of these servers:\n- other (1): stock"}]}');
INSERT INTO public.forge_events VALUES (14, 8, 'context.search_offered', 1, '{"turn":"4801f4fbf6f2","at":1798521329.912}');
INSERT INTO public.forge_events VALUES (14, 9, 'model.replied', 1, '{"reply":{"text":"Hello from a worker.","id":"4801f4fbf6f2.main.1","model":"test/model"},"turn":"4801f4fbf6f2","at":1798521329.913}');
INSERT INTO public.forge_events VALUES (14, 10, 'turn.ended', 1, '{"status":"done","turn":"4801f4fbf6f2","at":1798521329.914}');
INSERT INTO public.forge_events VALUES (14, 11, 'turn.started', 1, '{"turn":"6108375b531b","at":1798521329.938,"parent":"4801f4fbf6f2"}');
INSERT INTO public.forge_events VALUES (14, 12, 'user.said', 1, '{"message":{"text":"Is anyone there?"},"turn":"6108375b531b","at":1798521329.938}');
INSERT INTO public.forge_events VALUES (14, 13, 'turn.queued', 1, '{"turn":"6108375b531b","at":1798521329.938,"queue":"tenant default, group default"}');
INSERT INTO public.forge_events VALUES (17, 1, 'session.started', 1, '{"session":"plain","spec":{"model":{"name":"test/model"},"instructions":"Help.","messages":[{"role":"user","content":"I am Ada."}]},"user":"local","at":1798521330.004}');
INSERT INTO public.forge_events VALUES (17, 2, 'turn.started', 1, '{"turn":"55859ddb8fb3","at":1798521330.004,"key":"first"}');
INSERT INTO public.forge_events VALUES (17, 3, 'user.said', 1, '{"message":{"text":"Refund order 1."},"turn":"55859ddb8fb3","at":1798521330.004}');
INSERT INTO public.forge_events VALUES (17, 4, 'thread.tools_changed', 1, '{"tools":[{"name":"refund","description":"Refund an order.","parameters":{"type":"object","properties":{"order":{"type":"integer"},"note":{"type":"string","default":""}},"required":["order"],"additionalProperties":false}},{"name":"mail","description":"Send the receipt.","parameters":{"type":"object","properties":{"to":{"type":"string"}},"required":["to"],"additionalProperties":false}},{"name":"orders","description":"List orders.","parameters":{"type":"object","properties":{"count":{"type":"integer"}},"required":["count"],"additionalProperties":false}},{"name":"report","description":"Report on the orders.","parameters":{"type":"object","properties":{},"additionalProperties":false}}],"turn":"55859ddb8fb3","at":1798521330.006}');
INSERT INTO public.forge_events VALUES (17, 5, 'thread.opened', 1, '{"turn":"55859ddb8fb3","at":1798521330.007,"prompt":[{"source":"instructions","text":"Help."},{"source":"context","text":"Use search_tools to find the tools of these servers:\n- other (1): stock"}],"seed":[["user","I am Ada."]]}');
INSERT INTO public.forge_events VALUES (17, 6, 'context.search_offered', 1, '{"turn":"55859ddb8fb3","at":1798521330.007}');
INSERT INTO public.forge_events VALUES (17, 7, 'model.replied', 1, '{"reply":{"calls":[{"id":"look","name":"orders","arguments":{"count":2},"opaque":{"signature":"c2ln"}}],"reasoning":"Look first.","usage":{"input":90,"output":20,"cached":40,"reasoning":5,"cache_write":10,"cost":0.001},"opaque":{"id":"r1"},"id":"55859ddb8fb3.main.1","model":"test/model"},"turn":"55859ddb8fb3","at":1798521330.012}');
INSERT INTO public.forge_events VALUES (17, 8, 'tool.started', 1, '{"call_id":"look","turn":"55859ddb8fb3","at":1798521330.013,"rerunnable":true}');
INSERT INTO public.forge_events VALUES (17, 9, 'tool.finished', 1, '{"result":{"text":"Order 0: crème brûlée, 4 €\nOrder 1: crème brûlée, 4 €","call_id":"look","name":"orders"},"turn":"55859ddb8fb3","at":1798521330.014}');
INSERT INTO public.forge_events VALUES (17, 10, 'model.replied', 1, '{"reply":{"calls":[{"id":"call_1","name":"refund","arguments":{"order":1}}],"id":"55859ddb8fb3.main.2","model":"test/model"},"turn":"55859ddb8fb3","at":1798521330.017}');
INSERT INTO public.forge_events VALUES (17, 11, 'request.asked', 1, '{"request":{"id":"call_1","kind":"approval","call":{"id":"call_1","name":"refund","arguments":{"order":1}},"threads":["main"],"fingerprint":"cc68310d209e05c5889a0f968418658b","seal":"149c3303"},"turn":"55859ddb8fb3","at":1798521330.018}');
INSERT INTO public.forge_events VALUES (17, 12, 'tool.paused', 1, '{"call_id":"call_1","turn":"55859ddb8fb3","at":1798521330.018}');
INSERT INTO public.forge_events VALUES (17, 16, 'tool.started', 1, '{"call_id":"call_1","turn":"0225fb05db13","at":1798521330.026}');
INSERT INTO public.forge_events VALUES (17, 18, 'model.replied', 1, '{"reply":{"text":"Refunded.","id":"0225fb05db13.main.1","model":"test/model"},"turn":"0225fb05db13","at":1798521330.028}');
INSERT INTO public.forge_events VALUES (21, 1, 'session.started', 1, '{"session":"forked","spec":{"model":{"name":"test/model"},"instructions":"Help.","messages":[{"role":"user","content":"I am Ada."}]},"user":"local","at":1798521330.004}');
INSERT INTO public.forge_events VALUES (21, 2, 'turn.started', 1, '{"turn":"55859ddb8fb3","at":1798521330.004,"key":"first"}');
INSERT INTO public.forge_events VALUES (21, 3, 'user.said', 1, '{"message":{"text":"Refund order 1."},"turn":"55859ddb8fb3","at":1798521330.004}');
INSERT INTO public.forge_events VALUES (21, 4, 'thread.tools_changed', 1, '{"tools":[{"name":"refund","description":"Refund an order.","parameters":{"type":"object","properties":{"order":{"type":"integer"},"note":{"type":"string","default":""}},"required":["order"],"additionalProperties":false}},{"name":"mail","description":"Send the receipt.","parameters":{"type":"object","properties":{"to":{"type":"string"}},"required":["to"],"additionalProperties":false}},{"name":"orders","description":"List orders.","parameters":{"type":"object","properties":{"count":{"type":"integer"}},"required":["count"],"additionalProperties":false}},{"name":"report","description":"Report on the orders.","parameters":{"type":"object","properties":{},"additionalProperties":false}}],"turn":"55859ddb8fb3","at":1798521330.006}');
INSERT INTO public.forge_events VALUES (21, 5, 'thread.opened', 1, '{"turn":"55859ddb8fb3","at":1798521330.007,"prompt":[{"source":"instructions","text":"Help."},{"source":"context","text":"Use search_tools to find the tools of these servers:\n- other (1): stock"}],"seed":[["user","I am Ada."]]}');
INSERT INTO public.forge_events VALUES (21, 6, 'context.search_offered', 1, '{"turn":"55859ddb8fb3","at":1798521330.007}');
INSERT INTO public.forge_events VALUES (21, 7, 'model.replied', 1, '{"reply":{"calls":[{"id":"look","name":"orders","arguments":{"count":2},"opaque":{"signature":"c2ln"}}],"reasoning":"Look first.","usage":{"input":90,"output":20,"cached":40,"reasoning":5,"cache_write":10,"cost":0.001},"opaque":{"id":"r1"},"id":"55859ddb8fb3.main.1","model":"test/model"},"turn":"55859ddb8fb3","at":1798521330.012}');
INSERT INTO public.forge_events VALUES (21, 8, 'tool.started', 1, '{"call_id":"look","turn":"55859ddb8fb3","at":1798521330.013,"rerunnable":true}');
INSERT INTO public.forge_events VALUES (21, 9, 'tool.finished', 1, '{"result":{"text":"Order 0: crème brûlée, 4 €\nOrder 1: crème brûlée, 4 €","call_id":"look","name":"orders"},"turn":"55859ddb8fb3","at":1798521330.014}');
INSERT INTO public.forge_events VALUES (21, 10, 'model.replied', 1, '{"reply":{"calls":[{"id":"call_1","name":"refund","arguments":{"order":1}}],"id":"55859ddb8fb3.main.2","model":"test/model"},"turn":"55859ddb8fb3","at":1798521330.017}');
INSERT INTO public.forge_events VALUES (21, 11, 'request.asked', 1, '{"request":{"id":"call_1","kind":"approval","call":{"id":"call_1","name":"refund","arguments":{"order":1}},"threads":["main"],"fingerprint":"cc68310d209e05c5889a0f968418658b","seal":"149c3303"},"turn":"55859ddb8fb3","at":1798521330.018}');
INSERT INTO public.forge_events VALUES (21, 12, 'tool.paused', 1, '{"call_id":"call_1","turn":"55859ddb8fb3","at":1798521330.018}');
INSERT INTO public.forge_events VALUES (21, 13, 'turn.ended', 1, '{"status":"paused","turn":"55859ddb8fb3","at":1798521330.019,"usage":{"input":90,"output":20,"cached":40,"reasoning":5,"cache_write":10,"cost":0.001}}');
INSERT INTO public.forge_events VALUES (21, 14, 'turn.started', 1, '{"turn":"0225fb05db13","at":1798521330.023,"parent":"55859ddb8fb3"}');
INSERT INTO public.forge_events VALUES (21, 15, 'request.answered', 1, '{"answer":{"request":"call_1","kind":"allow"},"turn":"0225fb05db13","at":1798521330.023}');
INSERT INTO public.forge_events VALUES (21, 16, 'tool.started', 1, '{"call_id":"call_1","turn":"0225fb05db13","at":1798521330.026}');
INSERT INTO public.forge_events VALUES (21, 17, 'tool.finished', 1, '{"result":{"text":"Refunded.","call_id":"call_1","name":"refund"},"turn":"0225fb05db13","at":1798521330.027}');
INSERT INTO public.forge_events VALUES (21, 18, 'model.replied', 1, '{"reply":{"text":"Refunded.","id":"0225fb05db13.main.1","model":"test/model"},"turn":"0225fb05db13","at":1798521330.028}');
INSERT INTO public.forge_events VALUES (21, 19, 'turn.ended', 1, '{"status":"done","turn":"0225fb05db13","at":1798521330.029}');
INSERT INTO public.forge_events VALUES (21, 20, 'session.forked', 1, '{"source":"plain","at":1798521330.033}');
INSERT INTO public.forge_events VALUES (21, 21, 'turn.started', 1, '{"turn":"7ee5f75e6e7d","at":1798521330.044,"parent":"0225fb05db13","labels":{"via":"mail"}}');
INSERT INTO public.forge_events VALUES (21, 22, 'user.said', 1, '{"message":{"text":"Report.","attachments":[{"name":"note.txt","media_type":"text/plain","kind":"text","data":"Fragile."}]},"turn":"7ee5f75e6e7d","at":1798521330.044}');
INSERT INTO public.forge_events VALUES (21, 25, 'request.asked', 1, '{"request":{"id":"578d435b4c470450","kind":"question","call":{"id":"call_2","name":"report"},"text":"Anything to add?","threads":["main"],"live":true,"seal":"c8f86e68"},"turn":"7ee5f75e6e7d","at":1798521330.05}');
INSERT INTO public.forge_events VALUES (21, 26, 'request.closed', 1, '{"request":"578d435b4c470450","turn":"7ee5f75e6e7d","at":1798521330.06}');
INSERT INTO public.forge_events VALUES (21, 27, 'tool.called', 1, '{"call":{"id":"c57b56871fabddd3","name":"orders","arguments":{"count":1}},"parent":"call_2","turn":"7ee5f75e6e7d","at":1798521330.061}');
INSERT INTO public.forge_events VALUES (21, 28, 'tool.started', 1, '{"call_id":"c57b56871fabddd3","turn":"7ee5f75e6e7d","at":1798521330.062,"rerunnable":true}');
INSERT INTO public.forge_events VALUES (21, 30, 'tool.finished', 1, '{"result":{"text":"Order 0: crème brûlée, 4 €","call_id":"call_2","name":"report"},"turn":"7ee5f75e6e7d","at":1798521330.064}');
INSERT INTO public.forge_events VALUES (21, 32, 'turn.ended', 1, '{"status":"done","turn":"7ee5f75e6e7d","at":1798521330.065}');
INSERT INTO public.forge_events VALUES (21, 33, 'session.spec_changed', 1, '{"spec":{"model":{"name":"test/other"},"instructions":"Help.","messages":[{"role":"user","content":"I am Ada."}]},"at":1798521330.069}');
INSERT INTO public.forge_events VALUES (21, 34, 'turn.started', 1, '{"turn":"9dd0a83eae6d","at":1798521330.069}');
INSERT INTO public.forge_events VALUES (21, 35, 'user.said', 1, '{"message":{"text":"Start over."},"turn":"9dd0a83eae6d","at":1798521330.069}');
INSERT INTO public.forge_events VALUES (21, 39, 'model.replied', 1, '{"reply":{"text":"Very well.","id":"9dd0a83eae6d.main.1","model":"test/other"},"turn":"9dd0a83eae6d","at":1798521330.071}');
INSERT INTO public.forge_events VALUES (27, 1, 'session.started', 1, '{"session":"archived","spec":{"model":{"name":"test/model"},"approval_rules":[{"tool":"refnud","decision":"deny"}],"response_format":{"type":"json_object"}},"user":"local","at":1798521330.079}');
INSERT INTO public.forge_events VALUES (27, 2, 'turn.started', 1, '{"turn":"75a5b4c8ba68","at":1798521330.079}');
INSERT INTO public.forge_events VALUES (27, 3, 'user.said', 1, '{"message":{"text":"As JSON."},"turn":"75a5b4c8ba68","at":1798521330.079}');
INSERT INTO public.forge_events VALUES (27, 8, 'model.replied', 1, '{"reply":{"text":"No.","id":"75a5b4c8ba68.main.1","model":"test/model"},"turn":"75a5b4c8ba68","at":1798521330.081}');
INSERT INTO public.forge_events VALUES (27, 9, 'model.answer_rejected', 1, '{"feedback":{"text":"That answer does not fit the required format.\nIt is not valid JSON: Expecting value: line 1 column 1 (char 0)\nAnswer again, with only the JSON."},"turn":"75a5b4c8ba68","at":1798521330.081}');
INSERT INTO public.forge_events VALUES (17, 13, 'turn.ended', 1, '{"status":"paused","turn":"55859ddb8fb3","at":1798521330.019,"usage":{"input":90,"output":20,"cached":40,"reasoning":5,"cache_write":10,"cost":0.001}}');
INSERT INTO public.forge_events VALUES (17, 14, 'turn.started', 1, '{"turn":"0225fb05db13","at":1798521330.023,"parent":"55859ddb8fb3"}');
INSERT INTO public.forge_events VALUES (17, 15, 'request.answered', 1, '{"answer":{"request":"call_1","kind":"allow"},"turn":"0225fb05db13","at":1798521330.023}');
INSERT INTO public.forge_events VALUES (17, 17, 'tool.finished', 1, '{"result":{"text":"Refunded.","call_id":"call_1","name":"refund"},"turn":"0225fb05db13","at":1798521330.027}');
INSERT INTO public.forge_events VALUES (17, 19, 'turn.ended', 1, '{"status":"done","turn":"0225fb05db13","at":1798521330.029}');
INSERT INTO public.forge_events VALUES (21, 23, 'model.replied', 1, '{"reply":{"calls":[{"id":"call_2","name":"report"}],"id":"7ee5f75e6e7d.main.1","model":"test/model"},"turn":"7ee5f75e6e7d","at":1798521330.045}');
INSERT INTO public.forge_events VALUES (21, 24, 'tool.started', 1, '{"call_id":"call_2","turn":"7ee5f75e6e7d","at":1798521330.046,"rerunnable":true}');
INSERT INTO public.forge_events VALUES (21, 29, 'tool.finished', 1, '{"result":{"text":"Order 0: crème brûlée, 4 €","call_id":"c57b56871fabddd3","name":"orders"},"turn":"7ee5f75e6e7d","at":1798521330.063}');
INSERT INTO public.forge_events VALUES (21, 31, 'model.replied', 1, '{"reply":{"text":"One order.","id":"7ee5f75e6e7d.main.2","model":"test/model"},"turn":"7ee5f75e6e7d","at":1798521330.065}');
INSERT INTO public.forge_events VALUES (21, 36, 'thread.tools_changed', 1, '{"tools":[{"name":"refund","description":"Refund an order.","parameters":{"type":"object","properties":{"order":{"type":"integer"},"note":{"type":"string","default":""}},"required":["order"],"additionalProperties":false}},{"name":"mail","description":"Send the receipt.","parameters":{"type":"object","properties":{"to":{"type":"string"}},"required":["to"],"additionalProperties":false}},{"name":"orders","description":"List orders.","parameters":{"type":"object","properties":{"count":{"type":"integer"}},"required":["count"],"additionalProperties":false}},{"name":"report","description":"Report on the orders.","parameters":{"type":"object","properties":{},"additionalProperties":false}}],"turn":"9dd0a83eae6d","at":1798521330.07}');
INSERT INTO public.forge_events VALUES (21, 37, 'thread.opened', 1, '{"turn":"9dd0a83eae6d","at":1798521330.07,"prompt":[{"source":"instructions","text":"Help."},{"source":"context","text":"Use search_tools to find the tools of these servers:\n- other (1): stock"}],"seed":[["user","I am Ada."]]}');
INSERT INTO public.forge_events VALUES (21, 38, 'context.search_offered', 1, '{"turn":"9dd0a83eae6d","at":1798521330.07}');
INSERT INTO public.forge_events VALUES (21, 40, 'turn.ended', 1, '{"status":"done","turn":"9dd0a83eae6d","at":1798521330.071}');
INSERT INTO public.forge_events VALUES (21, 41, 'session.described', 1, '{"at":1798521330.074,"title":"A fork ☂","metadata":{"ticket":"7"},"shared":true}');
INSERT INTO public.forge_events VALUES (27, 4, 'thread.tools_changed', 1, '{"tools":[{"name":"refund","description":"Refund an order.","parameters":{"type":"object","properties":{"order":{"type":"integer"},"note":{"type":"string","default":""}},"required":["order"],"additionalProperties":false}},{"name":"mail","description":"Send the receipt.","parameters":{"type":"object","properties":{"to":{"type":"string"}},"required":["to"],"additionalProperties":false}},{"name":"orders","description":"List orders.","parameters":{"type":"object","properties":{"count":{"type":"integer"}},"required":["count"],"additionalProperties":false}},{"name":"report","description":"Report on the orders.","parameters":{"type":"object","properties":{},"additionalProperties":false}}],"turn":"75a5b4c8ba68","at":1798521330.079}');
INSERT INTO public.forge_events VALUES (27, 5, 'thread.opened', 1, '{"turn":"75a5b4c8ba68","at":1798521330.079,"prompt":[{"source":"context","text":"Use search_tools to find the tools of these servers:\n- other (1): stock"},{"source":"response_format","text":"Answer with a JSON object."}]}');
INSERT INTO public.forge_events VALUES (27, 6, 'warned', 1, '{"text":"approval_rules: ''refnud'' is not a tool. Did you mean ''refund''?","turn":"75a5b4c8ba68","at":1798521330.08}');
INSERT INTO public.forge_events VALUES (27, 7, 'context.search_offered', 1, '{"turn":"75a5b4c8ba68","at":1798521330.08}');
INSERT INTO public.forge_events VALUES (27, 10, 'model.replied', 1, '{"reply":{"text":"{\"ok\": true}","id":"75a5b4c8ba68.main.2","model":"test/model"},"turn":"75a5b4c8ba68","at":1798521330.083}');
INSERT INTO public.forge_events VALUES (30, 4, 'thread.tools_changed', 1, '{"tools":[{"name":"refund","description":"Refund an order.","parameters":{"type":"object","properties":{"order":{"type":"integer"},"note":{"type":"string","default":""}},"required":["order"],"additionalProperties":false}},{"name":"mail","description":"Send the receipt.","parameters":{"type":"object","properties":{"to":{"type":"string"}},"required":["to"],"additionalProperties":false}},{"name":"orders","description":"List orders.","parameters":{"type":"object","properties":{"count":{"type":"integer"}},"required":["count"],"additionalProperties":false}},{"name":"report","description":"Report on the orders.","parameters":{"type":"object","properties":{},"additionalProperties":false}}],"turn":"5444b24182e3","at":1798521330.092}');
INSERT INTO public.forge_events VALUES (30, 5, 'thread.opened', 1, '{"turn":"5444b24182e3","at":1798521330.093,"prompt":[{"source":"context","text":"Use search_tools to find the tools of these servers:\n- other (1): stock"}]}');
INSERT INTO public.forge_events VALUES (30, 6, 'context.search_offered', 1, '{"turn":"5444b24182e3","at":1798521330.093}');
INSERT INTO public.forge_events VALUES (30, 9, 'context.tool_loaded', 1, '{"tool":{"name":"stock","description":"Count stock.","parameters":{"type":"object","properties":{}}},"fingerprint":"1604eabd67796aba2da44637491af758","turn":"5444b24182e3","at":1798521330.095}');
INSERT INTO public.forge_events VALUES (30, 11, 'model.replied', 1, '{"reply":{"calls":[{"id":"call_4","name":"stock"}],"id":"5444b24182e3.main.2","model":"test/model"},"turn":"5444b24182e3","at":1798521330.097}');
INSERT INTO public.forge_events VALUES (30, 12, 'tool.started', 1, '{"call_id":"call_4","turn":"5444b24182e3","at":1798521330.098,"rerunnable":true}');
INSERT INTO public.forge_events VALUES (30, 14, 'model.replied', 1, '{"reply":{"calls":[{"id":"call_5","name":"unload_tool","arguments":{"name":"stock"}}],"id":"5444b24182e3.main.3","model":"test/model"},"turn":"5444b24182e3","at":1798521330.099}');
INSERT INTO public.forge_events VALUES (30, 15, 'tool.started', 1, '{"call_id":"call_5","turn":"5444b24182e3","at":1798521330.099,"rerunnable":true}');
INSERT INTO public.forge_events VALUES (30, 17, 'tool.finished', 1, '{"result":{"text":"stock is unloaded.","call_id":"call_5","name":"unload_tool"},"turn":"5444b24182e3","at":1798521330.101}');
INSERT INTO public.forge_events VALUES (30, 20, 'tool.finished', 1, '{"result":{"text":"Order 0: crème brûlée, 4 €\nOrder 1: crème brûlée, 4 €\nOrder 2: crème brûlée, 4 €\nOrder 3: crème brûlée, 4 €\nOrder 4: crème brûlée, 4 €\nOrder 5: crème brûlée, 4 €\nOrder 6: crème brûlée, 4 €\nOrder 7: crème brûlée, 4 €\nOrder 8: crème brûlée, 4 €\nOrder 9: crème brûlée, 4 €\nOrder 10: crème brûlée, 4 €\nOrder 11: crème brûlée, 4 €\nOrder 12: crème brûlée, 4 €\nOrder 13: crème brûlée, 4 €\nOrder 14: crème brûlée, 4 €\nOrder 15: crème brûlée, 4 €\nOrder 16: crème brûlée, 4 €\nOrder 17: crème brûlée, 4 €\nOrder 18: crème brûlée, 4 €\nOrder 19: crème brûlée, 4 €\nOrder 20: crème brûlée, 4 €\nOrder 21: crème brûlée, 4 €\nOrder 22: crème brûlée, 4 €\nOrder 23: crème brûlée, 4 €\nOrder 24: crème brûlée, 4 €\nOrder 25: crème brûlée, 4 €\nOrder 26: crème brûlée, 4 €\nOrder 27: crème brûlée, 4 €\nOrder 28: crème brûlée, 4 €\nOrder 29: crème brûlée, 4 €\nOrder 30: crème brûlée, 4 €\nOrder 31: crème brûlée, 4 €\nOrder 32: crème brûlée, 4 €\nOrder 33: crème brûlée, 4 €\nOrder 34: crème brûlée, 4 €\nOrder 35: crème brûlée, 4 €\nOrder 36: crème brûlée, 4 €\nOrder 37: crème brûlée, 4 €\nOrder 38: crème brûlée, 4 €\nOrder 39: crème brûlée, 4 €\nOrder 40: crème brûlée, 4 €\nOrder 41: crème brûlée, 4 €\nOrder 42: crème brûlée, 4 €\nOrder 43: crème brûlée, 4 €\nOrder 44: crème brûlée, 4 €\nOrder 45: crème brûlée, 4 €\nOrder 46: crème brûlée, 4 €\nOrder 47: crème brûlée, 4 €\nOrder 48: crème brûlée, 4 €\nOrder 49: crème brûlée, 4 €\nOrder 50: crème brûlée, 4 €\nOrder 51: crème brûlée, 4 €\nOrder 52: crème brûlée, 4 €\nOrder 53: crème brûlée, 4 €\nOrder 54: crème brûlée, 4 €\nOrder 55: crème brûlée, 4 €\nOrder 56: crème brûlée, 4 €\nOrder 57: crème brûlée, 4 €\nOrder 58: crème brûlée, 4 €\nOrder 59: crème brûlée, 4 €\nOrder 60: crème brûlée, 4 €\nOrder 61: crème brûlée, 4 €\nOrder 62: crème brûlée, 4 €\nOrder 63: crème brûlée, 4 €\nOrder 64: crème brûlée, 4 €\nOrder 65: crème brûlée, 4 €\nOrder 66: crème brûlée, 4 €\nOrder 67: crème brûlée, 4 €\nOrder 68: crème brûlée, 4 €\nOrder 69: crème brûlée, 4 €\nOrder 70: crème brûlée, 4 €\nOrder 71: crème brûlée, 4 €\nOrder 72: crème brûlée, 4 €\nOrder 73: crème brûlée, 4 €\nOrder 74: crème brûlée, 4 €\nOrder 75: crème brûlée, 4 €\nOrder 76: crème brûlée, 4 €\nOrder 77: crème brûlée, 4 €\nOrder 78: crème brûlée, 4 €\nOrder 79: crème brûlée, 4 €","call_id":"call_6","name":"orders"},"turn":"5444b24182e3","at":1798521330.103}');
INSERT INTO public.forge_events VALUES (30, 22, 'model.replied', 1, '{"reply":{"text":"Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. Many. ","id":"5444b24182e3.main.5","model":"test/model"},"turn":"5444b24182e3","at":1798521330.118}');
INSERT INTO public.forge_events VALUES (30, 26, 'model.consulted', 1, '{"purpose":"fast","model":"test/model","usage":{},"turn":"7c065ca417bb","at":1798521330.134}');
INSERT INTO public.forge_events VALUES (27, 11, 'turn.ended', 1, '{"status":"done","turn":"75a5b4c8ba68","at":1798521330.083}');
INSERT INTO public.forge_events VALUES (27, 12, 'session.archived', 1, '{"at":1798521330.086}');
INSERT INTO public.forge_events VALUES (30, 1, 'session.started', 1, '{"session":"compacted","spec":{"model":{"name":"test/model"},"config":{"context_management":{"compaction":{"trigger":{"value":2000}},"large_tool_response":{"max_tokens":500},"deferred_tools":{"mode":"load_tool"}}}},"user":"local","at":1798521330.092}');
INSERT INTO public.forge_events VALUES (30, 2, 'turn.started', 1, '{"turn":"5444b24182e3","at":1798521330.092}');
INSERT INTO public.forge_events VALUES (30, 3, 'user.said', 1, '{"message":{"text":"Count."},"turn":"5444b24182e3","at":1798521330.092}');
INSERT INTO public.forge_events VALUES (30, 7, 'model.replied', 1, '{"reply":{"calls":[{"id":"call_3","name":"load_tool","arguments":{"name":"stock"}}],"id":"5444b24182e3.main.1","model":"test/model"},"turn":"5444b24182e3","at":1798521330.094}');
INSERT INTO public.forge_events VALUES (30, 8, 'tool.started', 1, '{"call_id":"call_3","turn":"5444b24182e3","at":1798521330.094,"rerunnable":true}');
INSERT INTO public.forge_events VALUES (30, 10, 'tool.finished', 1, '{"result":{"text":"stock is loaded.","call_id":"call_3","name":"load_tool"},"turn":"5444b24182e3","at":1798521330.097}');
INSERT INTO public.forge_events VALUES (30, 13, 'tool.finished', 1, '{"result":{"text":"12","call_id":"call_4","name":"stock"},"turn":"5444b24182e3","at":1798521330.098}');
INSERT INTO public.forge_events VALUES (30, 16, 'context.tool_unloaded', 1, '{"name":"stock","turn":"5444b24182e3","at":1798521330.1}');
INSERT INTO public.forge_events VALUES (30, 18, 'model.replied', 1, '{"reply":{"calls":[{"id":"call_6","name":"orders","arguments":{"count":80}}],"id":"5444b24182e3.main.4","model":"test/model"},"turn":"5444b24182e3","at":1798521330.101}');
INSERT INTO public.forge_events VALUES (30, 19, 'tool.started', 1, '{"call_id":"call_6","turn":"5444b24182e3","at":1798521330.102,"rerunnable":true}');
INSERT INTO public.forge_events VALUES (30, 21, 'context.offloaded', 1, '{"call_id":"call_6","turn":"5444b24182e3","at":1798521330.103}');
INSERT INTO public.forge_events VALUES (30, 23, 'turn.ended', 1, '{"status":"done","turn":"5444b24182e3","at":1798521330.12}');
INSERT INTO public.forge_events VALUES (30, 24, 'turn.started', 1, '{"turn":"7c065ca417bb","at":1798521330.133,"parent":"5444b24182e3"}');
INSERT INTO public.forge_events VALUES (30, 25, 'user.said', 1, '{"message":{"text":"Be briefer."},"turn":"7c065ca417bb","at":1798521330.133}');
INSERT INTO public.forge_events VALUES (30, 28, 'model.replied', 1, '{"reply":{"text":"Eighty.","id":"7c065ca417bb.main.1","model":"test/model"},"turn":"7c065ca417bb","at":1798521330.137}');
INSERT INTO public.forge_events VALUES (34, 1, 'session.started', 1, '{"session":"failed","spec":{"model":{"name":"test/model"}},"user":"local","at":1798521330.14}');
INSERT INTO public.forge_events VALUES (34, 2, 'turn.started', 1, '{"turn":"b78644f74a79","at":1798521330.14}');
INSERT INTO public.forge_events VALUES (34, 3, 'user.said', 1, '{"message":{"text":"Hello."},"turn":"b78644f74a79","at":1798521330.141}');
INSERT INTO public.forge_events VALUES (34, 7, 'turn.ended', 1, '{"status":"failed","turn":"b78644f74a79","at":1798521330.142,"reason":"model","error":"The model is away."}');
INSERT INTO public.forge_events VALUES (36, 4, 'thread.tools_changed', 1, '{"tools":[{"name":"refund","description":"Refund an order.","parameters":{"type":"object","properties":{"order":{"type":"integer"},"note":{"type":"string","default":""}},"required":["order"],"additionalProperties":false}},{"name":"mail","description":"Send the receipt.","parameters":{"type":"object","properties":{"to":{"type":"string"}},"required":["to"],"additionalProperties":false}},{"name":"orders","description":"List orders.","parameters":{"type":"object","properties":{"count":{"type":"integer"}},"required":["count"],"additionalProperties":false}},{"name":"report","description":"Report on the orders.","parameters":{"type":"object","properties":{},"additionalProperties":false}}],"turn":"16c76e868be2","at":1798521330.146}');
INSERT INTO public.forge_events VALUES (36, 5, 'thread.opened', 1, '{"turn":"16c76e868be2","at":1798521330.146,"prompt":[{"source":"context","text":"Use search_tools to find the tools of these servers:\n- other (1): stock"}]}');
INSERT INTO public.forge_events VALUES (36, 6, 'context.search_offered', 1, '{"turn":"16c76e868be2","at":1798521330.146}');
INSERT INTO public.forge_events VALUES (36, 10, 'turn.ended', 1, '{"status":"paused","turn":"16c76e868be2","at":1798521330.148}');
INSERT INTO public.forge_events VALUES (38, 10, 'tool.finished', 1, '{"result":{"text":"Outcome unknown: the call started, but the process stopped before it finished. It may have taken effect. Check before repeating it.","outcome":"unknown","call_id":"call_8","name":"mail"},"turn":"6d4d12d159d3","at":1798521330.168}');
INSERT INTO public.forge_events VALUES (38, 12, 'turn.ended', 1, '{"status":"done","turn":"6d4d12d159d3","at":1798521330.17}');
INSERT INTO public.forge_events VALUES (40, 4, 'thread.tools_changed', 1, '{"tools":[{"name":"refund","description":"Refund an order.","parameters":{"type":"object","properties":{"order":{"type":"integer"},"note":{"type":"string","default":""}},"required":["order"],"additionalProperties":false}},{"name":"mail","description":"Send the receipt.","parameters":{"type":"object","properties":{"to":{"type":"string"}},"required":["to"],"additionalProperties":false}},{"name":"orders","description":"List orders.","parameters":{"type":"object","properties":{"count":{"type":"integer"}},"required":["count"],"additionalProperties":false}},{"name":"report","description":"Report on the orders.","parameters":{"type":"object","properties":{},"additionalProperties":false}}],"turn":"f5932e81fd61","at":1798521330.173}');
INSERT INTO public.forge_events VALUES (40, 5, 'thread.opened', 1, '{"turn":"f5932e81fd61","at":1798521330.173,"prompt":[{"source":"context","text":"Use search_tools to find the tools of these servers:\n- other (1): stock"}]}');
INSERT INTO public.forge_events VALUES (40, 6, 'context.search_offered', 1, '{"turn":"f5932e81fd61","at":1798521330.173}');
INSERT INTO public.forge_events VALUES (40, 9, 'tool.finished', 1, '{"result":{"text":"Outcome unknown: the call started, but the turn was cancelled. It may have taken effect. Check before repeating it.","outcome":"unknown","call_id":"call_9","name":"mail"},"turn":"f5932e81fd61","at":1798521330.186}');
INSERT INTO public.forge_events VALUES (40, 10, 'turn.ended', 1, '{"status":"cancelled","turn":"f5932e81fd61","at":1798521330.186}');
INSERT INTO public.forge_events VALUES (42, 4, 'thread.tools_changed', 1, '{"tools":[{"name":"refund","description":"Refund an order.","parameters":{"type":"object","properties":{"order":{"type":"integer"},"note":{"type":"string","default":""}},"required":["order"],"additionalProperties":false}},{"name":"mail","description":"Send the receipt.","parameters":{"type":"object","properties":{"to":{"type":"string"}},"required":["to"],"additionalProperties":false}},{"name":"orders","description":"List orders.","parameters":{"type":"object","properties":{"count":{"type":"integer"}},"required":["count"],"additionalProperties":false}},{"name":"report","description":"Report on the orders.","parameters":{"type":"object","properties":{},"additionalProperties":false}}],"turn":"c244cdc11bab","at":1798521330.189}');
INSERT INTO public.forge_events VALUES (42, 5, 'thread.opened', 1, '{"turn":"c244cdc11bab","at":1798521330.19,"prompt":[{"source":"context","text":"Use search_tools to find the tools of these servers:\n- other (1): stock"}]}');
INSERT INTO public.forge_events VALUES (42, 6, 'context.search_offered', 1, '{"turn":"c244cdc11bab","at":1798521330.19}');
INSERT INTO public.forge_events VALUES (30, 27, 'context.compacted', 1, '{"cut":10,"length":11,"summary":"[Earlier messages were replaced by this summary.]\nAda had the orders counted.\n\n[Refs that read_result still has:]\ncall_6: orders {\"count\": 80}","turn":"7c065ca417bb","at":1798521330.135}');
INSERT INTO public.forge_events VALUES (30, 29, 'turn.ended', 1, '{"status":"done","turn":"7c065ca417bb","at":1798521330.137}');
INSERT INTO public.forge_events VALUES (34, 4, 'thread.tools_changed', 1, '{"tools":[{"name":"refund","description":"Refund an order.","parameters":{"type":"object","properties":{"order":{"type":"integer"},"note":{"type":"string","default":""}},"required":["order"],"additionalProperties":false}},{"name":"mail","description":"Send the receipt.","parameters":{"type":"object","properties":{"to":{"type":"string"}},"required":["to"],"additionalProperties":false}},{"name":"orders","description":"List orders.","parameters":{"type":"object","properties":{"count":{"type":"integer"}},"required":["count"],"additionalProperties":false}},{"name":"report","description":"Report on the orders.","parameters":{"type":"object","properties":{},"additionalProperties":false}}],"turn":"b78644f74a79","at":1798521330.141}');
INSERT INTO public.forge_events VALUES (34, 5, 'thread.opened', 1, '{"turn":"b78644f74a79","at":1798521330.141,"prompt":[{"source":"context","text":"Use search_tools to find the tools of these servers:\n- other (1): stock"}]}');
INSERT INTO public.forge_events VALUES (34, 6, 'context.search_offered', 1, '{"turn":"b78644f74a79","at":1798521330.141}');
INSERT INTO public.forge_events VALUES (36, 1, 'session.started', 1, '{"session":"paused","spec":{"model":{"name":"test/model"}},"user":"local","at":1798521330.145}');
INSERT INTO public.forge_events VALUES (36, 2, 'turn.started', 1, '{"turn":"16c76e868be2","at":1798521330.145}');
INSERT INTO public.forge_events VALUES (36, 3, 'user.said', 1, '{"message":{"text":"Refund order 7."},"turn":"16c76e868be2","at":1798521330.145}');
INSERT INTO public.forge_events VALUES (36, 7, 'model.replied', 1, '{"reply":{"calls":[{"id":"call_7","name":"refund","arguments":{"order":7}}],"id":"16c76e868be2.main.1","model":"test/model"},"turn":"16c76e868be2","at":1798521330.147}');
INSERT INTO public.forge_events VALUES (36, 8, 'request.asked', 1, '{"request":{"id":"call_7","kind":"approval","call":{"id":"call_7","name":"refund","arguments":{"order":7}},"threads":["main"],"fingerprint":"cc68310d209e05c5889a0f968418658b","seal":"30ca33f5"},"turn":"16c76e868be2","at":1798521330.147}');
INSERT INTO public.forge_events VALUES (36, 9, 'tool.paused', 1, '{"call_id":"call_7","turn":"16c76e868be2","at":1798521330.147}');
INSERT INTO public.forge_events VALUES (38, 1, 'session.started', 1, '{"session":"resumed","spec":{"model":{"name":"test/model"}},"user":"local","at":1798521330.152}');
INSERT INTO public.forge_events VALUES (38, 2, 'turn.started', 1, '{"turn":"6d4d12d159d3","at":1798521330.152}');
INSERT INTO public.forge_events VALUES (38, 3, 'user.said', 1, '{"message":{"text":"Send the receipt."},"turn":"6d4d12d159d3","at":1798521330.152}');
INSERT INTO public.forge_events VALUES (38, 4, 'thread.tools_changed', 1, '{"tools":[{"name":"refund","description":"Refund an order.","parameters":{"type":"object","properties":{"order":{"type":"integer"},"note":{"type":"string","default":""}},"required":["order"],"additionalProperties":false}},{"name":"mail","description":"Send the receipt.","parameters":{"type":"object","properties":{"to":{"type":"string"}},"required":["to"],"additionalProperties":false}},{"name":"orders","description":"List orders.","parameters":{"type":"object","properties":{"count":{"type":"integer"}},"required":["count"],"additionalProperties":false}},{"name":"report","description":"Report on the orders.","parameters":{"type":"object","properties":{},"additionalProperties":false}}],"turn":"6d4d12d159d3","at":1798521330.152}');
INSERT INTO public.forge_events VALUES (38, 5, 'thread.opened', 1, '{"turn":"6d4d12d159d3","at":1798521330.153,"prompt":[{"source":"context","text":"Use search_tools to find the tools of these servers:\n- other (1): stock"}]}');
INSERT INTO public.forge_events VALUES (38, 6, 'context.search_offered', 1, '{"turn":"6d4d12d159d3","at":1798521330.153}');
INSERT INTO public.forge_events VALUES (38, 7, 'model.replied', 1, '{"reply":{"calls":[{"id":"call_8","name":"mail","arguments":{"to":"resumed"}}],"id":"6d4d12d159d3.main.1","model":"test/model"},"turn":"6d4d12d159d3","at":1798521330.154}');
INSERT INTO public.forge_events VALUES (38, 8, 'tool.started', 1, '{"call_id":"call_8","turn":"6d4d12d159d3","at":1798521330.154}');
INSERT INTO public.forge_events VALUES (38, 9, 'turn.resumed', 1, '{"turn":"6d4d12d159d3","at":1798521330.167}');
INSERT INTO public.forge_events VALUES (38, 11, 'model.replied', 1, '{"reply":{"text":"It may have been sent.","id":"6d4d12d159d3.main.2","model":"test/model"},"turn":"6d4d12d159d3","at":1798521330.169}');
INSERT INTO public.forge_events VALUES (40, 1, 'session.started', 1, '{"session":"cancelled","spec":{"model":{"name":"test/model"}},"user":"local","at":1798521330.173}');
INSERT INTO public.forge_events VALUES (40, 2, 'turn.started', 1, '{"turn":"f5932e81fd61","at":1798521330.173}');
INSERT INTO public.forge_events VALUES (40, 3, 'user.said', 1, '{"message":{"text":"Send the receipt."},"turn":"f5932e81fd61","at":1798521330.173}');
INSERT INTO public.forge_events VALUES (40, 7, 'model.replied', 1, '{"reply":{"calls":[{"id":"call_9","name":"mail","arguments":{"to":"cancelled"}}],"id":"f5932e81fd61.main.1","model":"test/model"},"turn":"f5932e81fd61","at":1798521330.175}');
INSERT INTO public.forge_events VALUES (40, 8, 'tool.started', 1, '{"call_id":"call_9","turn":"f5932e81fd61","at":1798521330.175}');
INSERT INTO public.forge_events VALUES (42, 1, 'session.started', 1, '{"session":"interrupted","spec":{"model":{"name":"test/model"}},"user":"local","at":1798521330.189}');
INSERT INTO public.forge_events VALUES (42, 2, 'turn.started', 1, '{"turn":"c244cdc11bab","at":1798521330.189}');
INSERT INTO public.forge_events VALUES (42, 3, 'user.said', 1, '{"message":{"text":"Send the receipt."},"turn":"c244cdc11bab","at":1798521330.189}');
INSERT INTO public.forge_events VALUES (42, 7, 'model.replied', 1, '{"reply":{"calls":[{"id":"call_10","name":"mail","arguments":{"to":"interrupted"}}],"id":"c244cdc11bab.main.1","model":"test/model"},"turn":"c244cdc11bab","at":1798521330.191}');
INSERT INTO public.forge_events VALUES (42, 8, 'tool.started', 1, '{"call_id":"call_10","turn":"c244cdc11bab","at":1798521330.191}');


--
-- Data for Name: forge_inbox; Type: TABLE DATA; Schema: public; Owner: -
--



--
-- Data for Name: forge_live; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.forge_live VALUES ('plugins', 22, 1, 'tool.progressed', 1, '{"call_id":"call_3","turn":"30b648fe33d0","text":"hello"}');
INSERT INTO public.forge_live VALUES ('plugins', 65, 1, 'model.text_delta', 1, '{"reply":"46fd276127b8.triage-1.1","text":"For","turn":"46fd276127b8","thread":"triage-1"}');
INSERT INTO public.forge_live VALUES ('plugins', 65, 2, 'model.text_delta', 1, '{"reply":"46fd276127b8.triage-1.1","text":" the","turn":"46fd276127b8","thread":"triage-1"}');
INSERT INTO public.forge_live VALUES ('plugins', 65, 3, 'model.text_delta', 1, '{"reply":"46fd276127b8.triage-1.1","text":" web","turn":"46fd276127b8","thread":"triage-1"}');
INSERT INTO public.forge_live VALUES ('plugins', 65, 4, 'model.text_delta', 1, '{"reply":"46fd276127b8.triage-1.1","text":" team.","turn":"46fd276127b8","thread":"triage-1"}');
INSERT INTO public.forge_live VALUES ('plugins', 68, 5, 'model.text_delta', 1, '{"reply":"46fd276127b8.main.4","text":"Done.","turn":"46fd276127b8"}');
INSERT INTO public.forge_live VALUES ('plugins', 76, 1, 'tool.progressed', 1, '{"call_id":"call_10","turn":"3f378217840c","text":"again"}');
INSERT INTO public.forge_live VALUES ('plugins', 77, 2, 'model.text_delta', 1, '{"reply":"3f378217840c.main.2","text":"Done.","turn":"3f378217840c"}');
INSERT INTO public.forge_live VALUES ('queued', 8, 1, 'model.text_delta', 1, '{"reply":"4801f4fbf6f2.main.1","text":"Hello","turn":"4801f4fbf6f2"}');
INSERT INTO public.forge_live VALUES ('queued', 8, 2, 'model.text_delta', 1, '{"reply":"4801f4fbf6f2.main.1","text":" from","turn":"4801f4fbf6f2"}');
INSERT INTO public.forge_live VALUES ('queued', 8, 3, 'model.text_delta', 1, '{"reply":"4801f4fbf6f2.main.1","text":" a","turn":"4801f4fbf6f2"}');
INSERT INTO public.forge_live VALUES ('queued', 8, 4, 'model.text_delta', 1, '{"reply":"4801f4fbf6f2.main.1","text":" worker.","turn":"4801f4fbf6f2"}');
INSERT INTO public.forge_live VALUES ('plain', 6, 1, 'model.reasoning_delta', 1, '{"reply":"55859ddb8fb3.main.1","text":"Look first.","turn":"55859ddb8fb3"}');
INSERT INTO public.forge_live VALUES ('plain', 17, 1, 'model.text_delta', 1, '{"reply":"0225fb05db13.main.1","text":"Refunded.","turn":"0225fb05db13"}');
INSERT INTO public.forge_live VALUES ('forked', 30, 1, 'model.text_delta', 1, '{"reply":"7ee5f75e6e7d.main.2","text":"One","turn":"7ee5f75e6e7d"}');
INSERT INTO public.forge_live VALUES ('forked', 30, 2, 'model.text_delta', 1, '{"reply":"7ee5f75e6e7d.main.2","text":" order.","turn":"7ee5f75e6e7d"}');
INSERT INTO public.forge_live VALUES ('forked', 38, 1, 'model.text_delta', 1, '{"reply":"9dd0a83eae6d.main.1","text":"Very","turn":"9dd0a83eae6d"}');
INSERT INTO public.forge_live VALUES ('forked', 38, 2, 'model.text_delta', 1, '{"reply":"9dd0a83eae6d.main.1","text":" well.","turn":"9dd0a83eae6d"}');
INSERT INTO public.forge_live VALUES ('archived', 7, 1, 'model.text_delta', 1, '{"reply":"75a5b4c8ba68.main.1","text":"No.","turn":"75a5b4c8ba68"}');
INSERT INTO public.forge_live VALUES ('archived', 9, 2, 'model.text_delta', 1, '{"reply":"75a5b4c8ba68.main.2","text":"{\"ok\":","turn":"75a5b4c8ba68"}');
INSERT INTO public.forge_live VALUES ('archived', 9, 3, 'model.text_delta', 1, '{"reply":"75a5b4c8ba68.main.2","text":" true}","turn":"75a5b4c8ba68"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":"Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 2, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 3, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 4, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 5, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 6, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 7, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 8, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 9, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 10, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 11, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 12, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 13, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 14, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 15, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 16, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 17, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 18, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 19, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 20, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 21, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 22, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 23, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 24, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 25, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 26, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 27, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 28, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 29, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 30, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 31, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 32, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 33, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 34, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 35, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 36, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 37, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 38, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 39, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 40, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 41, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 42, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 43, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 44, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 45, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 46, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 47, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 48, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 49, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 50, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 51, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 52, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 53, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 54, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 55, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 56, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 57, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 58, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 59, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 60, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 61, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 62, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 63, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 64, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 65, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 66, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 67, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 68, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 69, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 70, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 71, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 72, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 73, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 74, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 75, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 76, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 77, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 78, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 79, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 80, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 81, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 82, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 83, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 84, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 85, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 86, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 87, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 88, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 89, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 90, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 91, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 92, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 93, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 94, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 95, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 96, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 97, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 98, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 99, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 100, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 101, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 102, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 103, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 104, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 105, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 106, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 107, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 108, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 109, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 110, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 111, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 112, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 113, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 114, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 115, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 116, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 117, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 118, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 119, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 120, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 121, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 122, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 123, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 124, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 125, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 126, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 127, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 128, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 129, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 130, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 131, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 132, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 133, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 134, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 135, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 136, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 137, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 138, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 139, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 140, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 141, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 142, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 143, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 144, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 145, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 146, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 147, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 148, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 149, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 150, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 151, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 152, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 153, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 154, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 155, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 156, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 157, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 158, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 159, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 160, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 161, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 162, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 163, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 164, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 165, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 166, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 167, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 168, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 169, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 170, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 171, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 172, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 173, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 174, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 175, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 176, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 177, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 178, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 179, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 180, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 181, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 182, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 183, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 184, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 185, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 186, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 187, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 188, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 189, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 190, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 191, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 192, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 193, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 194, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 195, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 196, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 197, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 198, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 199, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 200, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 201, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 202, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 203, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 204, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 205, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 206, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 207, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 208, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 209, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 210, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 211, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 212, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 213, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 214, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 215, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 216, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 217, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 218, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 219, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 220, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 221, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 222, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 223, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 224, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 225, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 226, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 227, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 228, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 229, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 230, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 231, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 232, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 233, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 234, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 235, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 236, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 237, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 238, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 239, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 240, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 241, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 242, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 243, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 244, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 245, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 246, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 247, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 248, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 249, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 250, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 251, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 252, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 253, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 254, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 255, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 256, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 257, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 258, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 259, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 260, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 261, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 262, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 263, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 264, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 265, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 266, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 267, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 268, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 269, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 270, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 271, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 272, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 273, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 274, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 275, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 276, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 277, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 278, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 279, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 280, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 281, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 282, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 283, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 284, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 285, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 286, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 287, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 288, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 289, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 290, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 291, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 292, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 293, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 294, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 295, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 296, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 297, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 298, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 299, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 300, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 301, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 302, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 303, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 304, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 305, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 306, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 307, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 308, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 309, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 310, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 311, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 312, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 313, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 314, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 315, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 316, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 317, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 318, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 319, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 320, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 321, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 322, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 323, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 324, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 325, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 326, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 327, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 328, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 329, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 330, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 331, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 332, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 333, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 334, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 335, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 336, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 337, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 338, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 339, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 340, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 341, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 342, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 343, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 344, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 345, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 346, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 347, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 348, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 349, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 350, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 351, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 352, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 353, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 354, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 355, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 356, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 357, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 358, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 359, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 360, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 361, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 362, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 363, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 364, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 365, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 366, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 367, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 368, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 369, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 370, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 371, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 372, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 373, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 374, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 375, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 376, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 377, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 378, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 379, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 380, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 381, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 382, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 383, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 384, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 385, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 386, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 387, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 388, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 389, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 390, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 391, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 392, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 393, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 394, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 395, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 396, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 397, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 398, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 399, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 400, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 401, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 402, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 403, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 404, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 405, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 406, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 407, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 408, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 409, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 410, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 411, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 412, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 413, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 414, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 415, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 416, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 417, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 418, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 419, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 420, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 421, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 422, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 423, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 424, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 425, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 426, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 427, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 428, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 429, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 430, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 431, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 432, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 433, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 434, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 435, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 436, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 437, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 438, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 439, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 440, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 441, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 442, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 443, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 444, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 445, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 446, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 447, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 448, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 449, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 450, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 451, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 452, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 453, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 454, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 455, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 456, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 457, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 458, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 459, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 460, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 461, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 462, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 463, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 464, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 465, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 466, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 467, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 468, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 469, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 470, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 471, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 472, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 473, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 474, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 475, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 476, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 477, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 478, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 479, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 480, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 481, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 482, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 483, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 484, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 485, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 486, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 487, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 488, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 489, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 490, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 491, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 492, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 493, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 494, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 495, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 496, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 497, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 498, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 499, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 500, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 501, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 502, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 503, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 504, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 505, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 506, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 507, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 508, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 509, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 510, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 511, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 512, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 513, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 514, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 515, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 516, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 517, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 518, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 519, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 520, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 521, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 522, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 523, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 524, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 525, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 526, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 527, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 528, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 529, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 530, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 531, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 532, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 533, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 534, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 535, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 536, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 537, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 538, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 539, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 540, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 541, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 542, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 543, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 544, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 545, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 546, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 547, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 548, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 549, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 550, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 551, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 552, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 553, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 554, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 555, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 556, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 557, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 558, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 559, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 560, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 561, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 562, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 563, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 564, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 565, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 566, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 567, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 568, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 569, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 570, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 571, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 572, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 573, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 574, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 575, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 576, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 577, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 578, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 579, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 580, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 581, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 582, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 583, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 584, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 585, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 586, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 587, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 588, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 589, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 590, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 591, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 592, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 593, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 594, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 595, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 596, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 597, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 598, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 599, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 600, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 601, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 602, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 603, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 604, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 605, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 606, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 607, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 608, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 609, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 610, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 611, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 612, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 613, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 614, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 615, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 616, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 617, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 618, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 619, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 620, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 621, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 622, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 623, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 624, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 625, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 626, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 627, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 628, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 629, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 630, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 631, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 632, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 633, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 634, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 635, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 636, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 637, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 638, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 639, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 640, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 641, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 642, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 643, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 644, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 645, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 646, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 647, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 648, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 649, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 650, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 651, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 652, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 653, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 654, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 655, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 656, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 657, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 658, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 659, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 660, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 661, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 662, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 663, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 664, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 665, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 666, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 667, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 668, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 669, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 670, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 671, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 672, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 673, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 674, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 675, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 676, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 677, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 678, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 679, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 680, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 681, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 682, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 683, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 684, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 685, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 686, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 687, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 688, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 689, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 690, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 691, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 692, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 693, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 694, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 695, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 696, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 697, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 698, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 699, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 700, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 701, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 702, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 703, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 704, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 705, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 706, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 707, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 708, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 709, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 710, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 711, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 712, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 713, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 714, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 715, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 716, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 717, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 718, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 719, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 720, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 721, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 722, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 723, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 724, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 725, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 726, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 727, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 728, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 729, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 730, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 731, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 732, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 733, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 734, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 735, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 736, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 737, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 738, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 739, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 740, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 741, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 742, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 743, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 744, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 745, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 746, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 747, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 748, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 749, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 750, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 751, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 752, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 753, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 754, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 755, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 756, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 757, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 758, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 759, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 760, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 761, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 762, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 763, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 764, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 765, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 766, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 767, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 768, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 769, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 770, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 771, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 772, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 773, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 774, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 775, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 776, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 777, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 778, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 779, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 780, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 781, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 782, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 783, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 784, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 785, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 786, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 787, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 788, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 789, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 790, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 791, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 792, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 793, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 794, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 795, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 796, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 797, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 798, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 799, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 800, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 801, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 802, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 803, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 804, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 805, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 806, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 807, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 808, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 809, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 810, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 811, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 812, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 813, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 814, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 815, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 816, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 817, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 818, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 819, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 820, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 821, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 822, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 823, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 824, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 825, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 826, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 827, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 828, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 829, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 830, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 831, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 832, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 833, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 834, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 835, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 836, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 837, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 838, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 839, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 840, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 841, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 842, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 843, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 844, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 845, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 846, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 847, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 848, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 849, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 850, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 851, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 852, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 853, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 854, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 855, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 856, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 857, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 858, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 859, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 860, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 861, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 862, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 863, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 864, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 865, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 866, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 867, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 868, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 869, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 870, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 871, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 872, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 873, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 874, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 875, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 876, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 877, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 878, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 879, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 880, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 881, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 882, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 883, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 884, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 885, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 886, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 887, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 888, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 889, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 890, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 891, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 892, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 893, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 894, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 895, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 896, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 897, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 898, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 899, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 900, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 901, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 902, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 903, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 904, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 905, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 906, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 907, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 908, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 909, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 910, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 911, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 912, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 913, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 914, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 915, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 916, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 917, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 918, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 919, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 920, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 921, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 922, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 923, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 924, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 925, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 926, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 927, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 928, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 929, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 930, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 931, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 932, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 933, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 934, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 935, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 936, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 937, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 938, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 939, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 940, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 941, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 942, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 943, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 944, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 945, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 946, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 947, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 948, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 949, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 950, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 951, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 952, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 953, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 954, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 955, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 956, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 957, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 958, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 959, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 960, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 961, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 962, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 963, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 964, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 965, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 966, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 967, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 968, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 969, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 970, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 971, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 972, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 973, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 974, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 975, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 976, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 977, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 978, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 979, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 980, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 981, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 982, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 983, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 984, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 985, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 986, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 987, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 988, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 989, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 990, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 991, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 992, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 993, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 994, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 995, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 996, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 997, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 998, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 999, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1000, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1001, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1002, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1003, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1004, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1005, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1006, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1007, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1008, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1009, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1010, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1011, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1012, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1013, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1014, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1015, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1016, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1017, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1018, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1019, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1020, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1021, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1022, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1023, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1024, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1025, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1026, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1027, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1028, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1029, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1030, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1031, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1032, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1033, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1034, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1035, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1036, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1037, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1038, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1039, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1040, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1041, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1042, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1043, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1044, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1045, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1046, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1047, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1048, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1049, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1050, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1051, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1052, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1053, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1054, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1055, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1056, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1057, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1058, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1059, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1060, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1061, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1062, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1063, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1064, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1065, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1066, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1067, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1068, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1069, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1070, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1071, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1072, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1073, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1074, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1075, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1076, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1077, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1078, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1079, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1080, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1081, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1082, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1083, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1084, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1085, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1086, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1087, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1088, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1089, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1090, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1091, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1092, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1093, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1094, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1095, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1096, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1097, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1098, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1099, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1100, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1101, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1102, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1103, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1104, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1105, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1106, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1107, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1108, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1109, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1110, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1111, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1112, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1113, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1114, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1115, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1116, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1117, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1118, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1119, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1120, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1121, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1122, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1123, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1124, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1125, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1126, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1127, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1128, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1129, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1130, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1131, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1132, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1133, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1134, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1135, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1136, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1137, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1138, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1139, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1140, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1141, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1142, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1143, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1144, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1145, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1146, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1147, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1148, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1149, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1150, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1151, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1152, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1153, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1154, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1155, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1156, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1157, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1158, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1159, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1160, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1161, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1162, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1163, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1164, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1165, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1166, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1167, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1168, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1169, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1170, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1171, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1172, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1173, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1174, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1175, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1176, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1177, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1178, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1179, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1180, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1181, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1182, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1183, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1184, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1185, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1186, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1187, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1188, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1189, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1190, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1191, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1192, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1193, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1194, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1195, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1196, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1197, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1198, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1199, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1200, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" Many.","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('compacted', 21, 1201, 'model.text_delta', 1, '{"reply":"5444b24182e3.main.5","text":" ","turn":"5444b24182e3"}');
INSERT INTO public.forge_live VALUES ('resumed', 10, 1, 'model.text_delta', 1, '{"reply":"6d4d12d159d3.main.2","text":"It","turn":"6d4d12d159d3"}');
INSERT INTO public.forge_live VALUES ('resumed', 10, 2, 'model.text_delta', 1, '{"reply":"6d4d12d159d3.main.2","text":" may","turn":"6d4d12d159d3"}');
INSERT INTO public.forge_live VALUES ('resumed', 10, 3, 'model.text_delta', 1, '{"reply":"6d4d12d159d3.main.2","text":" have","turn":"6d4d12d159d3"}');
INSERT INTO public.forge_live VALUES ('resumed', 10, 4, 'model.text_delta', 1, '{"reply":"6d4d12d159d3.main.2","text":" been","turn":"6d4d12d159d3"}');
INSERT INTO public.forge_live VALUES ('resumed', 10, 5, 'model.text_delta', 1, '{"reply":"6d4d12d159d3.main.2","text":" sent.","turn":"6d4d12d159d3"}');
INSERT INTO public.forge_live VALUES ('compacted', 27, 1, 'model.text_delta', 1, '{"reply":"7c065ca417bb.main.1","text":"Eighty.","turn":"7c065ca417bb"}');


--
-- Data for Name: forge_live_ends; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.forge_live_ends VALUES ('plugins', 27, '2026-12-29 05:15:29.612876+00');
INSERT INTO public.forge_live_ends VALUES ('plugins', 36, '2026-12-29 05:15:29.631999+00');
INSERT INTO public.forge_live_ends VALUES ('plugins', 46, '2026-12-29 05:15:29.652756+00');
INSERT INTO public.forge_live_ends VALUES ('plugins', 70, '2026-12-29 05:15:29.699651+00');
INSERT INTO public.forge_live_ends VALUES ('plugins', 79, '2026-12-29 05:15:29.739325+00');
INSERT INTO public.forge_live_ends VALUES ('queued', 10, '2026-12-29 05:15:29.914671+00');
INSERT INTO public.forge_live_ends VALUES ('plain', 13, '2026-12-29 05:15:30.018914+00');
INSERT INTO public.forge_live_ends VALUES ('plain', 19, '2026-12-29 05:15:30.029381+00');
INSERT INTO public.forge_live_ends VALUES ('forked', 32, '2026-12-29 05:15:30.065829+00');
INSERT INTO public.forge_live_ends VALUES ('forked', 40, '2026-12-29 05:15:30.072042+00');
INSERT INTO public.forge_live_ends VALUES ('forked', 41, '2026-12-29 05:15:30.074856+00');
INSERT INTO public.forge_live_ends VALUES ('archived', 11, '2026-12-29 05:15:30.083596+00');
INSERT INTO public.forge_live_ends VALUES ('archived', 12, '2026-12-29 05:15:30.086587+00');
INSERT INTO public.forge_live_ends VALUES ('compacted', 23, '2026-12-29 05:15:30.130188+00');
INSERT INTO public.forge_live_ends VALUES ('compacted', 29, '2026-12-29 05:15:30.137777+00');
INSERT INTO public.forge_live_ends VALUES ('resumed', 12, '2026-12-29 05:15:30.170006+00');


--
-- Data for Name: forge_nodes; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.forge_nodes VALUES (841033005010811171, 7678029402739659235, '00:00:08', '2026-12-29 05:15:30.241475+00');


--
-- Data for Name: forge_receipts; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.forge_receipts VALUES ('269abff7-c3be-4da3-b379-cd3241ccd096', true, '2026-12-29 05:15:27.168194+00');
INSERT INTO public.forge_receipts VALUES ('4b2e246c-a524-4ec8-b6b1-a8a172a5dce1', true, '2026-12-29 05:15:27.173745+00');
INSERT INTO public.forge_receipts VALUES ('885436fc-5966-4e28-a35f-a3a7fd82f155', true, '2026-12-29 05:15:27.178653+00');
INSERT INTO public.forge_receipts VALUES ('9dbb4635-9337-4afc-b419-804c40fdbfb9', true, '2026-12-29 05:15:27.181637+00');
INSERT INTO public.forge_receipts VALUES ('310e2190-4bbb-4e27-a63e-3dfa72cbb654', true, '2026-12-29 05:15:27.195523+00');
INSERT INTO public.forge_receipts VALUES ('41fb53e0-461a-45c0-bf91-5f23ad9974f7', true, '2026-12-29 05:15:27.22428+00');
INSERT INTO public.forge_receipts VALUES ('d7569b5a-900a-4404-b6ab-faac8a377eaf', true, '2026-12-29 05:15:27.232661+00');
INSERT INTO public.forge_receipts VALUES ('62672db6-9633-4b2e-a5bd-af10ee14effa', true, '2026-12-29 05:15:27.255032+00');
INSERT INTO public.forge_receipts VALUES ('8f7c7540-9e3e-40e0-8919-18db4796b57a', true, '2026-12-29 05:15:27.260348+00');
INSERT INTO public.forge_receipts VALUES ('cab284b1-d7bc-4c6d-b449-86b26bf95015', true, '2026-12-29 05:15:27.2636+00');
INSERT INTO public.forge_receipts VALUES ('3d238a6c-508a-4b0e-a5a6-a4aa1a253fad', true, '2026-12-29 05:15:27.267575+00');
INSERT INTO public.forge_receipts VALUES ('1633062b-c621-4d5c-a1c4-01c6fa3606b9', true, '2026-12-29 05:15:28.294087+00');
INSERT INTO public.forge_receipts VALUES ('6e69d90d-3538-4d18-92cc-c5e45227e141', true, '2026-12-29 05:15:28.301172+00');
INSERT INTO public.forge_receipts VALUES ('f17daf82-bd1e-49fb-b473-557efcc59f09', true, '2026-12-29 05:15:28.311862+00');
INSERT INTO public.forge_receipts VALUES ('9fc3d28a-289f-4215-a19f-5526aa93f2b8', true, '2026-12-29 05:15:28.357898+00');
INSERT INTO public.forge_receipts VALUES ('4308bafd-4491-4d94-a2c6-b98c8ce397f6', true, '2026-12-29 05:15:28.373318+00');
INSERT INTO public.forge_receipts VALUES ('8eb7580b-34dc-41cd-b962-39bdb1a2b9c1', true, '2026-12-29 05:15:28.388052+00');
INSERT INTO public.forge_receipts VALUES ('f8386187-a7bf-48fc-82d6-e9818b5f9a47', true, '2026-12-29 05:15:28.416545+00');
INSERT INTO public.forge_receipts VALUES ('95f10de4-cf0c-4abb-9acc-7e794fc64e26', true, '2026-12-29 05:15:28.655842+00');
INSERT INTO public.forge_receipts VALUES ('6d91d84a-e973-4b2a-a81c-e23168853a19', true, '2026-12-29 05:15:28.657967+00');
INSERT INTO public.forge_receipts VALUES ('a9eb0c2e-6ff1-43be-bcbb-99f8953e185b', true, '2026-12-29 05:15:28.665689+00');
INSERT INTO public.forge_receipts VALUES ('89bc6786-db32-451e-8460-6087243985b6', true, '2026-12-29 05:15:28.668553+00');
INSERT INTO public.forge_receipts VALUES ('073d86cf-9501-4467-bf8c-f3060abe4329', true, '2026-12-29 05:15:28.708644+00');
INSERT INTO public.forge_receipts VALUES ('4a7aef68-47ff-4a2a-8020-1fefa13e7a4b', true, '2026-12-29 05:15:28.714118+00');
INSERT INTO public.forge_receipts VALUES ('e21d43c3-5d9d-41cb-bf2d-201253ddd6c7', true, '2026-12-29 05:15:28.715354+00');
INSERT INTO public.forge_receipts VALUES ('747062d4-d7fc-4a1f-8ce8-fb9739d7d457', true, '2026-12-29 05:15:28.895981+00');
INSERT INTO public.forge_receipts VALUES ('0dcc89d6-dd57-45e6-94e9-9b546acfb224', true, '2026-12-29 05:15:28.900889+00');
INSERT INTO public.forge_receipts VALUES ('f2b280ab-2d5d-49f1-aa97-96219269d0b2', true, '2026-12-29 05:15:28.903129+00');
INSERT INTO public.forge_receipts VALUES ('7de4dfcb-24f8-4eff-90dd-4ba3360d2bf2', true, '2026-12-29 05:15:29.320653+00');
INSERT INTO public.forge_receipts VALUES ('ab433afd-89fc-4e54-940d-80dd8d1107fe', true, '2026-12-29 05:15:29.326116+00');
INSERT INTO public.forge_receipts VALUES ('3ff96b25-b471-4ca2-80a9-4ba1b53be0cd', true, '2026-12-29 05:15:29.553632+00');
INSERT INTO public.forge_receipts VALUES ('268c1190-28cc-4d42-86ee-5b1abd146439', true, '2026-12-29 05:15:29.559172+00');
INSERT INTO public.forge_receipts VALUES ('4e24904f-deb0-4ed6-ae89-ec6b2382af0b', true, '2026-12-29 05:15:29.569585+00');
INSERT INTO public.forge_receipts VALUES ('54cb1a00-62df-423c-8988-6ae39c71a630', true, '2026-12-29 05:15:29.573899+00');
INSERT INTO public.forge_receipts VALUES ('654438db-476b-45e4-a44a-59003a669e72', true, '2026-12-29 05:15:29.623183+00');
INSERT INTO public.forge_receipts VALUES ('4b85796e-d6dc-4a16-b167-65f18fd1daca', true, '2026-12-29 05:15:29.64254+00');
INSERT INTO public.forge_receipts VALUES ('18808e96-ee88-47d8-961e-1d27b6eff8fb', true, '2026-12-29 05:15:29.712295+00');
INSERT INTO public.forge_receipts VALUES ('b9f571c9-f88c-413c-9ec2-2c4cdb9548b3', true, '2026-12-29 05:15:29.714918+00');
INSERT INTO public.forge_receipts VALUES ('af1e8861-f4d3-4078-81db-6a8460d41619', true, '2026-12-29 05:15:29.742335+00');
INSERT INTO public.forge_receipts VALUES ('99134222-f375-4b47-ae5e-1424f73b3e78', true, '2026-12-29 05:15:30.024323+00');
INSERT INTO public.forge_receipts VALUES ('258869c7-4cd4-4e16-a0bb-8d36ac05f0ea', true, '2026-12-29 05:15:30.256542+00');


--
-- Data for Name: forge_recovery; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.forge_recovery VALUES (true, '2026-12-29 05:15:27.145677+00');


--
-- Data for Name: forge_rescues; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.forge_rescues VALUES ('23d3622072c23776', '2026-12-29 05:15:29.854421+00');


--
-- Data for Name: forge_sessions; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.forge_sessions VALUES (2, 'plugins', 'ada', 'support', 'apollo', '', 'test/model', 'Use everything.', 'done', false, 1798521329.481, 1798521329.739, false, '{}');
INSERT INTO public.forge_sessions VALUES (14, 'queued', 'local', '', '', '', 'test/model', 'Hello.', 'running', false, 1798521329.885, 1798521329.938, false, '{}');
INSERT INTO public.forge_sessions VALUES (17, 'plain', 'local', '', '', '', 'test/model', 'Refund order 1.', 'done', false, 1798521330.004, 1798521330.029, false, '{}');
INSERT INTO public.forge_sessions VALUES (21, 'forked', 'local', '', '', '', 'test/other', 'A fork ☂', 'done', false, 1798521330.033, 1798521330.074, true, '{"ticket": "7"}');
INSERT INTO public.forge_sessions VALUES (27, 'archived', 'local', '', '', '', 'test/model', 'As JSON.', 'done', true, 1798521330.079, 1798521330.083, false, '{}');
INSERT INTO public.forge_sessions VALUES (30, 'compacted', 'local', '', '', '', 'test/model', 'Count.', 'done', false, 1798521330.092, 1798521330.137, false, '{}');
INSERT INTO public.forge_sessions VALUES (34, 'failed', 'local', '', '', '', 'test/model', 'Hello.', 'failed', false, 1798521330.14, 1798521330.142, false, '{}');
INSERT INTO public.forge_sessions VALUES (36, 'paused', 'local', '', '', '', 'test/model', 'Refund order 7.', 'paused', false, 1798521330.145, 1798521330.148, false, '{}');
INSERT INTO public.forge_sessions VALUES (38, 'resumed', 'local', '', '', '', 'test/model', 'Send the receipt.', 'done', false, 1798521330.152, 1798521330.17, false, '{}');
INSERT INTO public.forge_sessions VALUES (40, 'cancelled', 'local', '', '', '', 'test/model', 'Send the receipt.', 'cancelled', false, 1798521330.173, 1798521330.186, false, '{}');
INSERT INTO public.forge_sessions VALUES (42, 'interrupted', 'local', '', '', '', 'test/model', 'Send the receipt.', 'running', false, 1798521330.189, 1798521330.189, false, '{}');


--
-- Data for Name: forge_values; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.forge_values VALUES ('registry.people/ada', '{"id": "ada", "tenant": "default", "role": "admin", "departments": ["support"], "projects": ["apollo"]}');
INSERT INTO public.forge_values VALUES ('registry.members/default/ada', '{"id": "ada", "tenant": "default", "role": "admin", "departments": ["support"], "projects": ["apollo"]}');
INSERT INTO public.forge_values VALUES ('registry.audit/default/8201478672833830615-16813830', '{"id": "8201478672833830615-16813830", "at": 1798521327.1661694, "user": "local", "action": "add", "kind": "user", "name": "ada", "details": {"role": "admin", "departments": ["support"], "projects": ["apollo"]}}');
INSERT INTO public.forge_values VALUES ('registry.audit/default/8201478672827204011-775c3fd8', '{"id": "8201478672827204011-775c3fd8", "at": 1798521327.172796, "user": "local", "action": "add", "kind": "user", "name": "bob", "details": {"role": "member", "departments": [], "projects": []}}');
INSERT INTO public.forge_values VALUES ('memory.personal/ada', '{"last_id": 1, "kept": [{"id": 1, "text": "I use metric units.", "created": 1798521327.2619057}]}');
INSERT INTO public.forge_values VALUES ('registry.audit/default/8201478672821883851-52f71eaa', '{"id": "8201478672821883851-52f71eaa", "at": 1798521327.178116, "user": "local", "action": "remove", "kind": "user", "name": "bob"}');
INSERT INTO public.forge_values VALUES ('registry.people/bob', '{"id": "bob", "tenant": "default", "role": "member"}');
INSERT INTO public.forge_values VALUES ('registry.restorations/bob', '1');
INSERT INTO public.forge_values VALUES ('registry.members/default/bob', '{"id": "bob", "tenant": "default", "role": "member"}');
INSERT INTO public.forge_values VALUES ('registry.audit/default/8201478672818912710-de65b6ac', '{"id": "8201478672818912710-de65b6ac", "at": 1798521327.1810873, "user": "local", "action": "add", "kind": "user", "name": "bob", "details": {"role": "member", "departments": [], "projects": []}}');
INSERT INTO public.forge_values VALUES ('registry.saved_names/default/prompt/tone', '"prompt_55068836e2777994"');
INSERT INTO public.forge_values VALUES ('registry.saved/default/prompt/prompt_55068836e2777994', '{"id": "prompt_55068836e2777994", "name": "tone", "version": 1, "owner": "ada", "author": "ada", "at": 1798521327.1927838, "creator": "ada"}');
INSERT INTO public.forge_values VALUES ('registry.saved_audiences/default/prompt/user:ada/tone', '"prompt_55068836e2777994"');
INSERT INTO public.forge_values VALUES ('registry.saved_editors/default/prompt/prompt_55068836e2777994', '["user:ada"]');
INSERT INTO public.forge_values VALUES ('registry.saved_versions/default/prompt/prompt_55068836e2777994/999999998', '{"number": 1, "author": "ada", "at": 1798521327.1927838}');
INSERT INTO public.forge_values VALUES ('registry.saved_contents/default/prompt/prompt_55068836e2777994/999999998', '{"data": {"text": "Be brief with {{ user }}."}, "digest": "8ad785637cf723f2d575ad2151fddc57270e4208b3a748e08b2c4ec2622381e0"}');
INSERT INTO public.forge_values VALUES ('registry.audit/default/8201478672805233442-56cf8174', '{"id": "8201478672805233442-56cf8174", "at": 1798521327.1947665, "user": "ada", "action": "create", "kind": "prompt", "name": "tone", "details": {"id": "prompt_55068836e2777994", "version": 1}}');
INSERT INTO public.forge_values VALUES ('registry.saved_names/default/agent/support/triage', '"agent_ac6c522fd1813d0b"');
INSERT INTO public.forge_values VALUES ('registry.saved_audiences/default/agent/user:ada/support/triage', '"agent_ac6c522fd1813d0b"');
INSERT INTO public.forge_values VALUES ('registry.prompt_usage/default/prompt_55068836e2777994', '{"agents": 1}');
INSERT INTO public.forge_values VALUES ('registry.prompt_agents/default/prompt_55068836e2777994/agent_ac6c522fd1813d0b', '"agent_ac6c522fd1813d0b"');
INSERT INTO public.forge_values VALUES ('registry.saved_versions/default/agent/agent_ac6c522fd1813d0b/999999998', '{"number": 1, "author": "ada", "at": 1798521327.2212546}');
INSERT INTO public.forge_values VALUES ('registry.saved_contents/default/agent/agent_ac6c522fd1813d0b/999999998', '{"data": {"brief": "Sorts tickets.", "model": "test/model"}, "digest": "b69ba654f70cb296f5f3053909cb580b2a7167c9af87d7609ef7843c8002705b", "prompts": {"prompt_55068836e2777994": "tone"}}');
INSERT INTO public.forge_values VALUES ('registry.audit/default/8201478672776222735-2131b5cf', '{"id": "8201478672776222735-2131b5cf", "at": 1798521327.2237773, "user": "ada", "action": "create", "kind": "agent", "name": "support/triage", "details": {"id": "agent_ac6c522fd1813d0b", "version": 1}}');
INSERT INTO public.forge_values VALUES ('registry.saved/default/agent/agent_ac6c522fd1813d0b', '{"id": "agent_ac6c522fd1813d0b", "name": "support/triage", "version": 2, "brief": "Sorts tickets.", "owner": "ada", "prompts": ["prompt_55068836e2777994"], "author": "ada", "at": 1798521327.2294395, "creator": "ada"}');
INSERT INTO public.forge_values VALUES ('registry.saved_editors/default/agent/agent_ac6c522fd1813d0b', '[]');
INSERT INTO public.forge_values VALUES ('registry.saved_versions/default/agent/agent_ac6c522fd1813d0b/999999997', '{"number": 2, "author": "ada", "at": 1798521327.2294395}');
INSERT INTO public.forge_values VALUES ('registry.saved_contents/default/agent/agent_ac6c522fd1813d0b/999999997', '{"data": {"brief": "Sorts tickets.", "model": "test/model", "instructions": "Name the team."}, "digest": "9cfa182719e955c31560ffe2260bdd9c82271282ffde04a44c5f7c3f8829ad24", "prompts": {"prompt_55068836e2777994": "tone"}}');
INSERT INTO public.forge_values VALUES ('registry.audit/default/8201478672767850172-7ea88b76', '{"id": "8201478672767850172-7ea88b76", "at": 1798521327.2321498, "user": "ada", "action": "change", "kind": "agent", "name": "support/triage", "details": {"id": "agent_ac6c522fd1813d0b", "version": 2}}');
INSERT INTO public.forge_values VALUES ('registry.skills/default/playbooks/refunds', '{"fqn": "agent-skill:default/playbooks/refunds:1", "name": "refunds", "version": 1, "description": "How to refund an order.", "digest": "5c14f4b547393149c8d895d79fe5fa99eff8faa7ae30bf5424a75b9abb2c01c4", "author": "ada", "at": 1798521327.2517672}');
INSERT INTO public.forge_values VALUES ('registry.skill_contents/default/5c14f4b547393149c8d895d79fe5fa99eff8faa7ae30bf5424a75b9abb2c01c4', '{"files": {"SKILL.md": "LS0tCm5hbWU6IHJlZnVuZHMKZGVzY3JpcHRpb246IEhvdyB0byByZWZ1bmQgYW4gb3JkZXIuCi0tLQpRdW90ZSBwcmljZXMgaW4gY2VudHMuCg==", "logo.bin": "/wA="}}');
INSERT INTO public.forge_values VALUES ('registry.skill_versions/default/playbooks/refunds/999999998', '{"fqn": "agent-skill:default/playbooks/refunds:1", "name": "refunds", "version": 1, "description": "How to refund an order.", "digest": "5c14f4b547393149c8d895d79fe5fa99eff8faa7ae30bf5424a75b9abb2c01c4", "author": "ada", "at": 1798521327.2517672}');
INSERT INTO public.forge_values VALUES ('registry.audit/default/8201478672745456262-8065eb92', '{"id": "8201478672745456262-8065eb92", "at": 1798521327.2545435, "user": "ada", "action": "publish", "kind": "skill", "name": "playbooks/refunds", "details": {"version": 1}}');
INSERT INTO public.forge_values VALUES ('registry.repositories/default/playbooks', '{"name": "playbooks", "readers": {"departments": ["support"]}}');
INSERT INTO public.forge_values VALUES ('registry.audit/default/8201478672740822157-9f12f359', '{"id": "8201478672740822157-9f12f359", "at": 1798521327.2591777, "user": "ada", "action": "grant", "kind": "repository", "name": "playbooks", "details": {"right": "read", "departments": ["support"]}}');
INSERT INTO public.forge_values VALUES ('registry.audit/default/8201478672737099137-1365b1dc', '{"id": "8201478672737099137-1365b1dc", "at": 1798521327.2629008, "user": "ada", "action": "remember", "kind": "memory", "name": "ada"}');
INSERT INTO public.forge_values VALUES ('memory.projects/default/"apollo"/', '{"files": [{"name": "plan.md", "version": "edc2d8fc77fb", "size": 13, "author": "ada", "by_agent": false, "updated": 1798521327.2654545}]}');
INSERT INTO public.forge_values VALUES ('memory.files/default/"apollo"/plan.md', '{"info": {"name": "plan.md", "version": "edc2d8fc77fb", "size": 13, "author": "ada", "by_agent": false, "updated": 1798521327.2654545}, "text": "- [ ] Launch\n"}');
INSERT INTO public.forge_values VALUES ('registry.audit/default/8201478672733544263-a9244f3d', '{"id": "8201478672733544263-a9244f3d", "at": 1798521327.266456, "user": "ada", "action": "append", "kind": "project", "name": "apollo", "details": {"file": "plan.md", "by": "user", "version": "edc2d8fc77fb"}}');
INSERT INTO public.forge_values VALUES ('registry.people/cy', '{"id": "cy", "tenant": "default", "role": "member"}');
INSERT INTO public.forge_values VALUES ('registry.members/default/cy', '{"id": "cy", "tenant": "default", "role": "member"}');
INSERT INTO public.forge_values VALUES ('registry.audit/default/8201478671706735023-2b93782a', '{"id": "8201478671706735023-2b93782a", "at": 1798521328.2932649, "user": "local", "action": "admit", "kind": "user", "name": "cy", "details": {"role": "member", "departments": [], "projects": []}}');
INSERT INTO public.forge_values VALUES ('server.identities/cy', '{"issued_at": 1798521328, "name": "cy"}');
INSERT INTO public.forge_values VALUES ('server.tokens_held/default/ada', '{"tokens": [{"id": "9ff97cbee88c7232", "user": "ada", "kind": "api", "name": "", "created_at": 1798521328.3068736}]}');
INSERT INTO public.forge_values VALUES ('server.tokens/9ff97cbee88c7232', '{"token": {"id": "9ff97cbee88c7232", "user": "ada", "kind": "api", "name": "", "created_at": 1798521328.3068736}, "digest": "8077a28275d636fd65eff5c78a8c40b6f66c2b7bab8d62678283542983a9508a"}');
INSERT INTO public.forge_values VALUES ('registry.audit/default/8201478671690863552-d32782df', '{"id": "8201478671690863552-d32782df", "at": 1798521328.3091364, "user": "local", "action": "create", "kind": "token", "name": "9ff97cbee88c7232", "details": {"user": "ada", "kind": "api", "name": "", "expires_at": null}}');
INSERT INTO public.forge_values VALUES ('server.resources/default/providers/acme', '{"id": "786a89f14364bf5caf75c0aa", "manifest": {"type": "custom", "name": "acme", "base_url": "http://127.0.0.1:33897/mcp", "auth": {"api_key": "[redacted]"}, "models": [{"name": "large", "model_id": "acme-large", "properties": {}}]}, "author": "ada", "created": 1798521328.3553514, "updated": 1798521328.3553514, "sealed": "forge-sealed.gAAAAABrM0HwvYudQeM5MJhmwBsZfywTmhoWKJzqpJ_snyag-CUsnXPCjnRxLytw4D5XD2l9IxKcUOAYKsH36IU5P-2hxOp9JpCd5-wZPZFOZcxUumRqJhuDcclC_VuFW9Jgs62dYAXTnhMv4E1Tzvrg7YgtYDHxO-OD_Jug3tVqVorLuI3tftHs3Ynmneup9TjSbTF_82QrOokvY1KNd1lIACQa7nDNDbka7WkwwGoKvYTwEGxfbWqncFdGiZ28xM0QO65UrVq0ONsTaKrGfkvA6h9nWuHQdtwujKRk--tOiSa60IIVdlM3RyMOXtKc8jc6aU4B684CTsbntMXEaKISxPfupVnAIX0zDLuPc-69tzV7OrChLd6TX3l1bWqokf3RL-b9RVN653SmhfrkyIN_WK6DY8nhvSFd1tF8b_AaG9AIaQNvesEN9WrcW0c4VUJxWDfGsMPuW-2zXA9BRTi_fN9KSDpx5A=="}');
INSERT INTO public.forge_values VALUES ('registry.audit/default/8201478671642793847-ef6a8b4f', '{"id": "8201478671642793847-ef6a8b4f", "at": 1798521328.3572063, "user": "ada", "action": "add", "kind": "resource", "name": "providers.acme", "details": {"address": "http://127.0.0.1:33897/mcp", "replaced": ["auth.api_key", "url"]}}');
INSERT INTO public.forge_values VALUES ('server.deleted_sessions/843be186872709ced79c755a', '"ada"');
INSERT INTO public.forge_values VALUES ('registry.audit/default/8201478671627217859-567bab3b', '{"id": "8201478671627217859-567bab3b", "at": 1798521328.372782, "user": "ada", "action": "add", "kind": "resource", "name": "providers.openai", "details": {"address": "http://127.0.0.1:33897/mcp", "replaced": ["auth.api_key", "url"]}}');
INSERT INTO public.forge_values VALUES ('server.resources_deleted/default/providers/openai', '1798521328.3866184');
INSERT INTO public.forge_values VALUES ('registry.audit/default/8201478671097331090-d2ffa53e', '{"id": "8201478671097331090-d2ffa53e", "at": 1798521328.9026687, "user": "ada", "action": "delete", "kind": "session", "name": "843be186872709ced79c755a"}');
INSERT INTO public.forge_values VALUES ('registry.audit/default/8201478671612454924-a9b95337', '{"id": "8201478671612454924-a9b95337", "at": 1798521328.387545, "user": "ada", "action": "delete", "kind": "resource", "name": "providers.openai"}');
INSERT INTO public.forge_values VALUES ('server.resources/default/mcp_servers/bank', '{"id": "7ee2be245c290d4691c8073a", "manifest": {"type": "remote", "name": "bank", "url": "http://127.0.0.1:33897/mcp", "description": "Money.", "auth": {"type": "dcr"}}, "author": "ada", "created": 1798521328.4149194, "updated": 1798521328.4149194}');
INSERT INTO public.forge_values VALUES ('server.resource_revisions/default', '"2538615e6d91e26f"');
INSERT INTO public.forge_values VALUES ('registry.audit/default/8201478671583973838-f9b0339b', '{"id": "8201478671583973838-f9b0339b", "at": 1798521328.416026, "user": "ada", "action": "add", "kind": "resource", "name": "mcp_servers.bank", "details": {"address": "http://127.0.0.1:33897/mcp", "replaced": ["url"]}}');
INSERT INTO public.forge_values VALUES ('mcp/oauth/ec011555d6e086b13b442e1ed675eadc/tokens/d89c19fe2080249f1d4fc72067f55538c6714ce5058ed3c2ae8b0a3b5f4205d9', 'forge-sealed.gAAAAABrM0Hw8gxB-aY1JxHZWcbZnVQkXXg3iVlGhwEToT6CpUoB836qSbbLoR3AN38FM8evIgXzxHB8vWW9DW4wcKwGJGbfvmiPH9gybyC46wCvPwIYF9VXsCtGKJvpCydpkVy7Z9AMRghHaP_FYMfxLM7U3OFh8MzYqLAe7iCjHEkv3Eb8Mg5MtR82zfs_D2QgfiHF54AH2FaitjXELGnc1TO7Y33OeRvlsQfbu6DVSFkJ7sKZ_7T7CAioSWkJVhhJs8hdAUeCtXwKjDvryFHFnWErbqlFmX7HhFOy_KZcOXnQcPrVUqKDwGROD0TcV16VfJLxtQSmfP9lmEQCHcEK6IT-Vw8DeA24VD9F7HVcmdAlCqhlLqwQAvxlIeTIMNeatC03Nl1JQYcjE52ExqoGNjaWpjs4Rl2U4YZTcvRMRjvpYgtGIKYIeVHmv5imRbmmye7EG0eqpDnKMbILBj3PGIcWSGXlPD5pkHJW07ZCQ1OvCty0BRmOg-NSQ0dZMC3AVqU_r7QozX9ebEmUg90dUSiNch9lfC4gVMmO1yMkRaxVkSXbIz2J-w9HLjDvPhm83RMzwfaz-f_YlsqrulQwbjwQAGi2PQtaO6CjODerjRAxv2Atkha3O3DhTvZ-V6sb5tTU1sFFNZL2P6yCKqE7qcqs7w-x_AKExybxCYz25yQcDqsiOiGvriNAfqgzPne9m5KbQAag-G_yIYLeeP9qavucBav7pJk3rRY7UiApM5Wjy3H8zJJruDIJfk2sXiaHK-c-UexQHBHFHO5MYZIq6k1w5n6VeVI0EPYSlZokIANDmhBh1xnCGL9aNfkI9IXh86Esk2lqxKbXA7Yqe7DAGsAadWrqkq2u-V9rNoxNwf4A0PwPaWBWpAi0BtUSiMaQOM7w0yVpFrAxHbcp22g_qkJ99PZnJJaHYcq00mMX6npmo-rl7mk0snS4jfEKhG9WhVDgFWIXBbIrMMku_yYrXiCkwpyf48gRd9SqHjCsx6Xb6th2txwRofz1-b-97YsqEdK8_wJoL0vrQERavNnWy3NFhOhQOB03SrNlp5k-NiTvd7dj2U6ACznGtGVLVVQEUomvCqv_V0ZPTyI72ufEv9JDxmakepYKxTkVymHXKnucgKTHaPdtSurjbM0OAwsZhxGvixf9Xfoyyk1ESx9ZD8aX2Jq2BqzONyNW-6He9giuwTXr65Pmx8Ngchv067dX8yFM576K0W6tTSf1N8vcbWOLImP-hLpkxwPes61pQy_4Xpbv1EV7KucUM5IEOhoJlODF-ITlz1CpUpc3O0rNxQB0avPmmPBrNVUvXuFHSwhVPHB4c4H01Wwr4FgDtZ9zSL3JdLeTdeggC4XbNR5CGmt3AqEo9TkcnLxlzCmFQ3RGIO_d-tRFD0oqQggc-fwCR80yCkFkOe0tfYUpZSuM3lts62eDun9lWqecbtn11kz6FB4uYZDWxIviZ96L-UWL2bIN5POhE-7L18-OzIrchrC4An3UWlRiPNOVO3yHaHWImSKC7vPNTBPXFN8pZ42l_LQz_q6ZsJp8tyJwfu09TLfCCfaUjWUa-nyCHQMIU48Rz7pXXyeInzRy069-Pnzi55l3N3EZIGiCqZwJAYqZ-jZtqge0eiopYeVMB_SxKSd_S4U_OgojDWR0wgmGb4QfxWOFFiezxGxfVj1WVIgfMmAOgiG6Qp0-0wbGN4qgVKFxUaDKyYwt-6rKK6tBmAfgGCYOXJLgUDLz2k52eo6lPm-2f6ysrybcGPok2CbUqH3CH9nEhGxkv69Ck-WG_8nAZAhFooSQiKmVsJYH0U950XjgNUTNiJqs6_hYpicY0mwaNl07Gg8NQedpsvOjWqawNgLegLR489eJ6DvgNaa0p9y66Zeah5KgQZVUf-pZe0VHxN-Ql6UTGvqkazSfb4JucSfKX_UaKOt_gwgixSKZTUu87mwYrQowsu88pRIyytcORidPtlE7jPILfPzY00joEBkWTA1NMly4jUerIbK-N5F3MAPC1dJUtiKgxxkhqaOKPu8DhCOpUxTsPmTZdT9zuVYerA0WIKYBErnMVSBOwZPkRGiXyXzkSruQwYNJ3wEJaD5C7jU7NYczDp0e_rCBo8q1R16NnFy2extXrOkiHCYJd1e7-jQmTCtomizwfxiQ0kpDdYXhAVcadR-zvEXseAc_8j0aoO_pEDe0mbTQVVIZch76cZqHKhP4cLJZyszmD30rOFlgqJQ6qJaa-81gG0GcNDSxk8MBMfTgl4ZHEvXXgmJ-FW35i2Ric4zKKeoiSewYV1dccT1C7qtrRrWT_IzkY_A3_9Dl6y2zl6cwg2BriF3tT-g-8QfxUe2ArZQuvIXP_o_FEsiaCp5mo42-gJrxUBUVYgPxeT5PdL3evHCNO5e9isqGJzatDNRSsCXARBLZfkzjaVBfuChVLkLyJ3PIh-6PKGEIlGiM3k1iWmQ_jFzNjQRw9Tk59uWXKKltEVJXlL_rACyUFBFX4BcUDr4SsmbXai4H9qBAKApw1PPC-FCgxibwJlPnrBqxgw-t34nH7Ydzbflqz67YLIuqiDEk2s1Nb0hrrTX7_OpuUOMMGoQpCNzJmL2JPTgGS5d8ozCq1cUTDjX64VvzuZACPqZmyVZ3');
INSERT INTO public.forge_values VALUES ('mcp/oauth/pending_authorization/bf4015c716efec14dfca258335782071a608b0d0c4c2962c5042bb3117126c62', 'forge-sealed.gAAAAABrM0HwuAR9WCWYYdmKEVRq8txILwZdadEdtWFjPmRtbWmndm9pMrbRr0txFVGHyufm1wCADLY2sE0ESFgAWwk36JuqFtVOvoEPFcXfkgRFXLmnbqsGEVqI41-gFX9udmEqvPgo_4TTL1ODq9R6pGvqkDFNe6226alybgu_zHhYohpPLWtg4wTmZr8-XwHB4qIASJS2wFBO-VZOrmnn0DiobrhNeepO8soB1OfdvGnMinmnXAQc46PfgVzrRrNtp9mrx1LcA7unATaSfhYap-zvQh6CkPnKZASOgKTcv_2mVCwQqYbCzMMbf5fzC0HWa9kU-jLhuZEZJ9wzc6Ri3xjdoVQuhMUWqjNhIKwRGXw-wE3b_Hyg1IRSmudUTLjZ4zCDt9DAgeV08iaJvDswPYBOCijNq2S2G7G93We1wCC92T1Dr47tLlXu5U92gNtuFXsi6HtBkANQXylTkwqCnSNuWbcScC1tmwLpM8ODh2pTHa-AqsjiV4FwaEoMw6uuhgyg74_uXHDsbjRCGThCidcUEAxjjJECY33Vm1SvSOmqo-5BW8iviKfO_-6O2mzo64ZmwmT59_-PgqAujCMiNc9jMBVLlWjLK59Eyr3x6t8DjlsdgRe27UDiewRIuObJVgZnbVDyp9SO8-t3UWytPeSpVDMhpjkKaCK_SCvd7-0gUMRoPqiC-SHA66yQ1Gjkd0nIub5GAIPYlLardUYXwHXak-Gedx-iT4n0T0aPfMiukWEfIXXTcvyEz3S21H1Js-nZk5XqV5bAAuIANmf-6rUN4I9Dj1fNjkJiJNZyOtfbI34cN_zNk02r-jJYFD93207YSujH41ztIrMc6Aqh7ALMym5UBoGc8R03ajKB3iu5-8QpczeUs7tghsjEFfXBB9U0_xmo-oddJU3DAsjjGac0Y8jx5Z5FQEK51teNecYmles26PLLCg2Ke5TZafhTEhU0ShUgNdDvS1KV4klhccgzdR37ZcQt8hc-iP7sUljFr1K_BAs=');
INSERT INTO public.forge_values VALUES ('server.mcp_sign_ins/8cb7a53ac1d84e10c37aa9aa315f3a41cc6394ccb8c96ebaebc2c6bd5f3a2d5b', '1798521328.7149556');
INSERT INTO public.forge_values VALUES ('registry.audit/default/8201478670454999807-8706d6c0', '{"id": "8201478670454999807-8706d6c0", "at": 1798521329.545, "user": "ada", "action": "allow", "kind": "session", "name": "plugins", "details": {"tool": "record_lesson", "call": "call_2"}}');
INSERT INTO public.forge_values VALUES ('skills.lessons/0c50c892e7cab2ced3691c643d90467998d9ebda75001d1bc2cedbfb32d787ab', '{"added": ["Check the currency."]}');
INSERT INTO public.forge_values VALUES ('registry.audit/default/8201478670381999871-003790bc', '{"id": "8201478670381999871-003790bc", "at": 1798521329.618, "user": "ada", "action": "allow", "kind": "session", "name": "plugins", "details": {"tool": "transfer_to_workspace", "call": "call_4"}}');
INSERT INTO public.forge_values VALUES ('registry.audit/default/8201478670363999999-27cfdf0e', '{"id": "8201478670363999999-27cfdf0e", "at": 1798521329.636, "user": "ada", "action": "allow", "kind": "session", "name": "plugins", "details": {"tool": "transfer_to_workspace", "call": "call_5"}}');
INSERT INTO public.forge_values VALUES ('workspace.loose/4b31a88f76fbc28800cf0675b943771e', '{"info": {"id": "4b31a88f76fbc28800cf0675b943771e", "owner": {"user": "ada", "name": "desk"}, "template": "default", "provider": "local", "backend": "local", "configured": false, "created": 1798521329.3142579, "storage": "8ec7fd71c7f9bcb8556e7271a806a70b", "host": "first-machine"}}');
INSERT INTO public.forge_values VALUES ('workspace.sandboxes/session/57bb848b585779b7d79fa1c9cdbe2a4e/40e47b18989ad0a5d6aaa25f317eb6bc', '{"id": "8be153c1d4433ac40067bd647d51a5bf", "owner": {"user": "ada", "session": "plugins", "thread": "main", "since": 1798521329.481}, "template": "default", "provider": "local", "backend": "local", "configured": false, "created": 1798521329.7114089, "storage": "6eaae4909982929159b8fce8751e93a8", "host": "first-machine"}');
INSERT INTO public.forge_values VALUES ('workspace.parked/session/57bb848b585779b7d79fa1c9cdbe2a4e/40e47b18989ad0a5d6aaa25f317eb6bc/b8df2fa65aaf865057bb84432ae575bf', '{"id": "b8df2fa65aaf865057bb84432ae575bf", "owner": {"user": "ada", "session": "plugins", "thread": "main", "since": 1798521329.481}, "template": "default", "provider": "local", "backend": "local", "configured": false, "created": 1798521329.567961, "storage": "8ec7fd71c7f9bcb8556e7271a806a70b", "host": "first-machine"}');
INSERT INTO public.forge_values VALUES ('registry.audit/default/8201478669976999935-ec84ae2d', '{"id": "8201478669976999935-ec84ae2d", "at": 1798521330.023, "user": "local", "action": "allow", "kind": "session", "name": "plain", "details": {"tool": "refund", "call": "call_1"}}');
INSERT INTO public.forge_values VALUES ('server.mcp_calls/2bae03b2a64615a61733867a8cd71f15', '{"renewed": 1798521330.2313724}');


--
-- Data for Name: forge_version; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.forge_version VALUES ('0001');


--
-- Data for Name: forge_workers_schema; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.forge_workers_schema VALUES ('03.04.00_50_post_add_retry_failed_job_procedure');


--
-- Data for Name: procrastinate_events; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.procrastinate_events VALUES (3, 2, 'deferred', '2026-12-29 05:15:29.941212+00');


--
-- Data for Name: procrastinate_jobs; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.procrastinate_jobs VALUES (2, '23d3622072c23776', 'forge.turn', 0, NULL, NULL, '{"turn": "6108375b531b", "user": "local", "deaths": 0, "session": "queued", "failures": 0}', 'todo', NULL, 0, false, NULL);


--
-- Data for Name: procrastinate_periodic_defers; Type: TABLE DATA; Schema: public; Owner: -
--



--
-- Data for Name: procrastinate_workers; Type: TABLE DATA; Schema: public; Owner: -
--



--
-- Name: forge_inbox_key_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.forge_inbox_key_seq', 1, false);


--
-- Name: forge_sessions_key_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.forge_sessions_key_seq', 42, true);


--
-- Name: procrastinate_events_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.procrastinate_events_id_seq', 3, true);


--
-- Name: procrastinate_jobs_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.procrastinate_jobs_id_seq', 2, true);


--
-- Name: procrastinate_periodic_defers_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.procrastinate_periodic_defers_id_seq', 1, false);


--
-- Name: procrastinate_workers_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.procrastinate_workers_id_seq', 1, true);


--
-- Name: forge_claims forge_claims_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.forge_claims
    ADD CONSTRAINT forge_claims_pkey PRIMARY KEY (session);


--
-- Name: forge_events forge_events_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.forge_events
    ADD CONSTRAINT forge_events_pkey PRIMARY KEY (session_key, seq);


--
-- Name: forge_inbox forge_inbox_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.forge_inbox
    ADD CONSTRAINT forge_inbox_pkey PRIMARY KEY (key);


--
-- Name: forge_live_ends forge_live_ends_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.forge_live_ends
    ADD CONSTRAINT forge_live_ends_pkey PRIMARY KEY (session, seq);


--
-- Name: forge_live forge_live_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.forge_live
    ADD CONSTRAINT forge_live_pkey PRIMARY KEY (session, seq, place);


--
-- Name: forge_nodes forge_nodes_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.forge_nodes
    ADD CONSTRAINT forge_nodes_pkey PRIMARY KEY (id);


--
-- Name: forge_receipts forge_receipts_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.forge_receipts
    ADD CONSTRAINT forge_receipts_pkey PRIMARY KEY (token);


--
-- Name: forge_recovery forge_recovery_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.forge_recovery
    ADD CONSTRAINT forge_recovery_pkey PRIMARY KEY (only_row);


--
-- Name: forge_rescues forge_rescues_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.forge_rescues
    ADD CONSTRAINT forge_rescues_pkey PRIMARY KEY (queue);


--
-- Name: forge_sessions forge_sessions_id_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.forge_sessions
    ADD CONSTRAINT forge_sessions_id_key UNIQUE (id);


--
-- Name: forge_sessions forge_sessions_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.forge_sessions
    ADD CONSTRAINT forge_sessions_pkey PRIMARY KEY (key);


--
-- Name: forge_values forge_values_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.forge_values
    ADD CONSTRAINT forge_values_pkey PRIMARY KEY (key);


--
-- Name: forge_version forge_version_pkc; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.forge_version
    ADD CONSTRAINT forge_version_pkc PRIMARY KEY (version_num);


--
-- Name: procrastinate_events procrastinate_events_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.procrastinate_events
    ADD CONSTRAINT procrastinate_events_pkey PRIMARY KEY (id);


--
-- Name: procrastinate_jobs procrastinate_jobs_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.procrastinate_jobs
    ADD CONSTRAINT procrastinate_jobs_pkey PRIMARY KEY (id);


--
-- Name: procrastinate_periodic_defers procrastinate_periodic_defers_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.procrastinate_periodic_defers
    ADD CONSTRAINT procrastinate_periodic_defers_pkey PRIMARY KEY (id);


--
-- Name: procrastinate_periodic_defers procrastinate_periodic_defers_unique; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.procrastinate_periodic_defers
    ADD CONSTRAINT procrastinate_periodic_defers_unique UNIQUE (task_name, periodic_id, defer_timestamp);


--
-- Name: procrastinate_workers procrastinate_workers_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.procrastinate_workers
    ADD CONSTRAINT procrastinate_workers_pkey PRIMARY KEY (id);


--
-- Name: forge_claims_of_node; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX forge_claims_of_node ON public.forge_claims USING btree (node);


--
-- Name: forge_jobs_by_session; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX forge_jobs_by_session ON public.procrastinate_jobs USING btree (((args ->> 'session'::text)));


--
-- Name: forge_jobs_by_user; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX forge_jobs_by_user ON public.procrastinate_jobs USING btree (((args ->> 'user'::text)), status, priority);


--
-- Name: forge_jobs_in_order; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX forge_jobs_in_order ON public.procrastinate_jobs USING btree (queue_name, priority DESC, id) WHERE (status = 'todo'::public.procrastinate_job_status);


--
-- Name: forge_receipts_by_age; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX forge_receipts_by_age ON public.forge_receipts USING btree (issued);


--
-- Name: forge_sessions_of_user; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX forge_sessions_of_user ON public.forge_sessions USING btree (user_id, archived, updated, id);


--
-- Name: forge_sessions_recent; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX forge_sessions_recent ON public.forge_sessions USING btree (archived, updated, id);


--
-- Name: forge_sessions_running; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX forge_sessions_running ON public.forge_sessions USING btree (updated, id) WHERE (status = 'running'::text);


--
-- Name: idx_procrastinate_jobs_worker_not_null; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX idx_procrastinate_jobs_worker_not_null ON public.procrastinate_jobs USING btree (worker_id) WHERE ((worker_id IS NOT NULL) AND (status = 'doing'::public.procrastinate_job_status));


--
-- Name: idx_procrastinate_workers_last_heartbeat; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX idx_procrastinate_workers_last_heartbeat ON public.procrastinate_workers USING btree (last_heartbeat);


--
-- Name: procrastinate_events_job_id_fkey_v1; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX procrastinate_events_job_id_fkey_v1 ON public.procrastinate_events USING btree (job_id);


--
-- Name: procrastinate_jobs_id_lock_idx_v1; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX procrastinate_jobs_id_lock_idx_v1 ON public.procrastinate_jobs USING btree (id, lock) WHERE (status = ANY (ARRAY['todo'::public.procrastinate_job_status, 'doing'::public.procrastinate_job_status]));


--
-- Name: procrastinate_jobs_lock_idx_v1; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX procrastinate_jobs_lock_idx_v1 ON public.procrastinate_jobs USING btree (lock) WHERE (status = 'doing'::public.procrastinate_job_status);


--
-- Name: procrastinate_jobs_priority_idx_v1; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX procrastinate_jobs_priority_idx_v1 ON public.procrastinate_jobs USING btree (priority DESC, id) WHERE (status = 'todo'::public.procrastinate_job_status);


--
-- Name: procrastinate_jobs_queue_name_idx_v1; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX procrastinate_jobs_queue_name_idx_v1 ON public.procrastinate_jobs USING btree (queue_name);


--
-- Name: procrastinate_jobs_queueing_lock_idx_v1; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX procrastinate_jobs_queueing_lock_idx_v1 ON public.procrastinate_jobs USING btree (queueing_lock) WHERE (status = 'todo'::public.procrastinate_job_status);


--
-- Name: procrastinate_periodic_defers_job_id_fkey_v1; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX procrastinate_periodic_defers_job_id_fkey_v1 ON public.procrastinate_periodic_defers USING btree (job_id);


--
-- Name: procrastinate_jobs procrastinate_jobs_notify_queue_job_aborted_v1; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER procrastinate_jobs_notify_queue_job_aborted_v1 AFTER UPDATE OF abort_requested ON public.procrastinate_jobs FOR EACH ROW WHEN (((old.abort_requested = false) AND (new.abort_requested = true) AND (new.status = 'doing'::public.procrastinate_job_status))) EXECUTE FUNCTION public.procrastinate_notify_queue_abort_job_v1();


--
-- Name: procrastinate_jobs procrastinate_jobs_notify_queue_job_inserted_v1; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER procrastinate_jobs_notify_queue_job_inserted_v1 AFTER INSERT ON public.procrastinate_jobs FOR EACH ROW WHEN ((new.status = 'todo'::public.procrastinate_job_status)) EXECUTE FUNCTION public.procrastinate_notify_queue_job_inserted_v1();


--
-- Name: procrastinate_jobs procrastinate_trigger_abort_requested_events_v1; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER procrastinate_trigger_abort_requested_events_v1 AFTER UPDATE OF abort_requested ON public.procrastinate_jobs FOR EACH ROW WHEN ((new.abort_requested = true)) EXECUTE FUNCTION public.procrastinate_trigger_abort_requested_events_procedure_v1();


--
-- Name: procrastinate_jobs procrastinate_trigger_delete_jobs_v1; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER procrastinate_trigger_delete_jobs_v1 BEFORE DELETE ON public.procrastinate_jobs FOR EACH ROW EXECUTE FUNCTION public.procrastinate_unlink_periodic_defers_v1();


--
-- Name: procrastinate_jobs procrastinate_trigger_scheduled_events_v1; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER procrastinate_trigger_scheduled_events_v1 AFTER INSERT OR UPDATE ON public.procrastinate_jobs FOR EACH ROW WHEN (((new.scheduled_at IS NOT NULL) AND (new.status = 'todo'::public.procrastinate_job_status))) EXECUTE FUNCTION public.procrastinate_trigger_function_scheduled_events_v1();


--
-- Name: procrastinate_jobs procrastinate_trigger_status_events_insert_v1; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER procrastinate_trigger_status_events_insert_v1 AFTER INSERT ON public.procrastinate_jobs FOR EACH ROW WHEN ((new.status = 'todo'::public.procrastinate_job_status)) EXECUTE FUNCTION public.procrastinate_trigger_function_status_events_insert_v1();


--
-- Name: procrastinate_jobs procrastinate_trigger_status_events_update_v1; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER procrastinate_trigger_status_events_update_v1 AFTER UPDATE OF status ON public.procrastinate_jobs FOR EACH ROW EXECUTE FUNCTION public.procrastinate_trigger_function_status_events_update_v1();


--
-- Name: forge_events forge_events_session_key_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.forge_events
    ADD CONSTRAINT forge_events_session_key_fkey FOREIGN KEY (session_key) REFERENCES public.forge_sessions(key) ON DELETE CASCADE;


--
-- Name: forge_inbox forge_inbox_session_key_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.forge_inbox
    ADD CONSTRAINT forge_inbox_session_key_fkey FOREIGN KEY (session_key) REFERENCES public.forge_sessions(key) ON DELETE CASCADE;


--
-- Name: procrastinate_events procrastinate_events_job_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.procrastinate_events
    ADD CONSTRAINT procrastinate_events_job_id_fkey FOREIGN KEY (job_id) REFERENCES public.procrastinate_jobs(id) ON DELETE CASCADE;


--
-- Name: procrastinate_jobs procrastinate_jobs_worker_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.procrastinate_jobs
    ADD CONSTRAINT procrastinate_jobs_worker_id_fkey FOREIGN KEY (worker_id) REFERENCES public.procrastinate_workers(id) ON DELETE SET NULL;


--
-- Name: procrastinate_periodic_defers procrastinate_periodic_defers_job_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.procrastinate_periodic_defers
    ADD CONSTRAINT procrastinate_periodic_defers_job_id_fkey FOREIGN KEY (job_id) REFERENCES public.procrastinate_jobs(id);


--
-- PostgreSQL database dump complete
--


