-- Each change is one call, so no lock is ever held while Postgres waits for a client.
-- Whatever writes to a session first locks the row of its claim.

CREATE FUNCTION forge_last_seq(_session text) RETURNS integer LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN coalesce((
        SELECT seq FROM forge_events WHERE session_key = (SELECT key FROM forge_sessions WHERE id = _session)
        ORDER BY seq DESC LIMIT 1
    ), 0);
END $$;

-- No row if the session is busy. A node asks only for what it does not hold, so its own row is a leftover.
CREATE FUNCTION forge_claim(_session text, _node bigint, _epoch bigint)
RETURNS TABLE (last_seq integer, last_place integer, claimed timestamptz) LANGUAGE plpgsql AS $$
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

CREATE FUNCTION forge_release(_session text, _node bigint, _epoch bigint) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    SET LOCAL synchronous_commit = off;
    DELETE FROM forge_claims WHERE session = _session AND node = _node AND epoch = _epoch;
END $$;

-- The fence. `_unsynced` is when the claim was made, if nothing has put it on the disk since:
-- a crash of Postgres may then have lost it, and it is made again.
CREATE FUNCTION forge_holds(_session text, _node bigint, _epoch bigint, _unsynced timestamptz)
RETURNS boolean LANGUAGE plpgsql AS $$
BEGIN
    PERFORM FROM forge_claims WHERE session = _session AND node = _node AND epoch = _epoch FOR UPDATE;
    IF NOT FOUND AND _unsynced < forge_up_since() THEN
        INSERT INTO forge_claims VALUES (_session, _node, _epoch) ON CONFLICT DO NOTHING;
    END IF;
    RETURN FOUND;
END $$;

-- `_live` is rows of [seq, place, type, version, data], some of which may be here already.
-- If a crash took the turn's earlier ones, the rest are left out too: watchers count them.
CREATE FUNCTION forge_add_live(_session text, _live jsonb) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    IF _live->0->>1 = '1' OR EXISTS (SELECT FROM forge_live WHERE session = _session) THEN
        INSERT INTO forge_live
        SELECT _session, (it->>0)::integer, (it->>1)::integer, it->>2, (it->>3)::integer, it->>4
        FROM jsonb_array_elements(_live) it ON CONFLICT DO NOTHING;
    END IF;
END $$;

-- `_records` is rows of [seq, type, version, data]. `_again` says that an earlier try may have got through.
CREATE FUNCTION forge_append(
    _session text, _node bigint, _epoch bigint, _unsynced timestamptz,
    _records jsonb, _info jsonb, _live jsonb, _turn_end integer, _again boolean
) RETURNS text LANGUAGE plpgsql AS $$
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

-- `_shown` is rows of [session, epoch, live events]. It waits for no claim, and gives the epochs to try again.
CREATE FUNCTION forge_show(_node bigint, _shown jsonb, _news jsonb) RETURNS SETOF bigint LANGUAGE plpgsql AS $$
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

-- Whether the session existed; NULL if the claim has ended.
CREATE FUNCTION forge_delete(_session text, _node bigint, _epoch bigint, _unsynced timestamptz, _token uuid)
RETURNS boolean LANGUAGE plpgsql AS $$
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
