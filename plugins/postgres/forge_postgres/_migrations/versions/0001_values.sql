-- `_changes` is rows of [key, expected, new]. `_again` says that an earlier try may have got through.
CREATE FUNCTION forge_swap(_changes jsonb, _token uuid, _again boolean) RETURNS boolean LANGUAGE plpgsql AS $$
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
