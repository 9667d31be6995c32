CREATE FUNCTION forge_up_since() RETURNS timestamptz LANGUAGE sql STABLE AS $$
    SELECT greatest(pg_postmaster_start_time(), coalesce((SELECT noticed FROM forge_recovery), now()))
$$;

CREATE FUNCTION forge_is_alive(_node bigint) RETURNS boolean LANGUAGE plpgsql AS $$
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

-- Plugins may call this one.
CREATE FUNCTION forge_is_claimed(_session text) RETURNS boolean LANGUAGE plpgsql AS $$
BEGIN
    RETURN EXISTS (SELECT FROM forge_claims WHERE session = _session AND forge_is_alive(node));
END $$;

-- Also ends the node's claims, up to the epoch `_latest`, that it no longer holds: their release was lost.
CREATE FUNCTION forge_beat(_node bigint, _lock bigint, _lease interval, _latest bigint, _held bigint[])
RETURNS void LANGUAGE plpgsql AS $$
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

CREATE FUNCTION forge_sweep() RETURNS void LANGUAGE plpgsql AS $$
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
