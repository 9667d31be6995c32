-- What the migrations make on SQLite, so that a new database need not wait for Alembic to load.
-- A test holds this to the migrations.

CREATE TABLE forge_version (
    version_num VARCHAR(32) NOT NULL,
    CONSTRAINT forge_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO forge_version VALUES ('0001');

CREATE TABLE forge_sessions (
    "key" INTEGER NOT NULL,
    id TEXT NOT NULL,
    user_id TEXT NOT NULL,
    department TEXT NOT NULL,
    project TEXT NOT NULL,
    agent TEXT NOT NULL,
    model TEXT NOT NULL,
    title TEXT NOT NULL,
    status TEXT NOT NULL,
    archived BOOLEAN NOT NULL,
    created DOUBLE NOT NULL,
    updated DOUBLE NOT NULL,
    shared BOOLEAN NOT NULL,
    metadata TEXT NOT NULL,
    PRIMARY KEY ("key"),
    UNIQUE (id)
);
CREATE INDEX forge_sessions_recent ON forge_sessions (archived, updated);
CREATE INDEX forge_sessions_of_user ON forge_sessions (user_id, archived, updated);

CREATE TABLE forge_events (
    session_key INTEGER NOT NULL,
    seq INTEGER NOT NULL,
    type TEXT NOT NULL,
    version INTEGER NOT NULL,
    data TEXT NOT NULL,
    PRIMARY KEY (session_key, seq),
    FOREIGN KEY (session_key) REFERENCES forge_sessions ("key") ON DELETE CASCADE
);

CREATE TABLE forge_inbox (
    "key" INTEGER NOT NULL,
    session_key INTEGER NOT NULL,
    note TEXT NOT NULL,
    PRIMARY KEY ("key"),
    FOREIGN KEY (session_key) REFERENCES forge_sessions ("key") ON DELETE CASCADE
);

CREATE TABLE forge_values (
    "key" TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY ("key")
);
