"""What a store looks like in PostgreSQL, and bringing one up to the current format."""

from asyncpg import Connection

from quietus_server.journal.interface import StoreError, Unavailable

_MIGRATION_LOCK = int.from_bytes(b"Qtus")

MIGRATIONS = (
    """
    CREATE TABLE quietus.store (format int NOT NULL, salt uuid NOT NULL);
    INSERT INTO quietus.store VALUES (0, gen_random_uuid());
    CREATE TABLE quietus.tables (
        id text COLLATE "C" PRIMARY KEY,
        head bigint NOT NULL,
        updated float8 NOT NULL,
        due float8,
        over boolean NOT NULL,
        public boolean NOT NULL,
        damaged boolean NOT NULL DEFAULT false,
        summary bytea NOT NULL
    ) WITH (fillfactor = 70);
    CREATE INDEX tables_due ON quietus.tables (due) WHERE due IS NOT NULL;
    CREATE INDEX tables_public ON quietus.tables (id) WHERE public AND NOT over;
    CREATE TABLE quietus.records (
        tbl text COLLATE "C" REFERENCES quietus.tables ON DELETE CASCADE,
        seq bigint,
        time float8 NOT NULL,
        body bytea NOT NULL,
        PRIMARY KEY (tbl, seq)
    );
    CREATE TABLE quietus.snapshots (
        tbl text COLLATE "C" PRIMARY KEY REFERENCES quietus.tables ON DELETE CASCADE,
        body bytea NOT NULL
    );
    CREATE TABLE quietus.members (
        tbl text COLLATE "C" REFERENCES quietus.tables ON DELETE CASCADE,
        player text COLLATE "C",
        PRIMARY KEY (tbl, player)
    );
    CREATE INDEX members_player ON quietus.members (player);

    -- Made of what a backup cannot carry: a restored dump has another file or another cluster,
    -- and point-in-time recovery or a promoted standby has another timeline.
    CREATE FUNCTION quietus.epoch() RETURNS text LANGUAGE plpgsql AS $$
    BEGIN
        RETURN (
            SELECT left(encode(sha256(concat_ws(
                ' ', salt, format, system_identifier, pg_relation_filenode(store.tableoid),
                left(pg_walfile_name(pg_current_wal_lsn()), 8)
            )::bytea), 'hex'), 16)
            FROM quietus.store, pg_control_system()
        );
    END $$;

    -- A whole batch is one statement, so no lock is held while the database waits for a node.
    -- Every batch takes its tables in the same order, so none can deadlock.
    CREATE FUNCTION quietus.append(
        epoch text, sender text, ids text[], seqs bigint[], times float8[], bodies bytea[],
        snapshots bytea[], reschedules boolean[], dues float8[],
        summaries bytea[], overs boolean[], publics boolean[], members text[]
    ) RETURNS bigint[] LANGUAGE plpgsql AS $$
    DECLARE
        e record;
        winners bigint[] := '{}';
        news text := '';
    BEGIN
        IF epoch IS DISTINCT FROM quietus.epoch() THEN
            RAISE 'the store has been restored or upgraded';
        END IF;
        FOR e IN
            SELECT * FROM unnest(
                ids, seqs, times, bodies, snapshots, reschedules, dues,
                summaries, overs, publics, members
            ) WITH ORDINALITY AS entry (
                id, seq, time, body, snapshot, reschedule, due, summary, over, public, players, n
            ) ORDER BY id COLLATE "C", seq, n
        LOOP
            IF e.seq = 1 THEN
                INSERT INTO quietus.tables (id, head, updated, due, over, public, summary)
                VALUES (e.id, 1, e.time, e.due, e.over, e.public, e.summary)
                ON CONFLICT DO NOTHING;
            ELSE
                UPDATE quietus.tables t SET
                    head = e.seq,
                    updated = e.time,
                    due = CASE WHEN e.reschedule THEN e.due ELSE t.due END,
                    over = coalesce(e.over, t.over),
                    public = coalesce(e.public, t.public),
                    summary = coalesce(e.summary, t.summary),
                    damaged = t.damaged AND e.summary IS NULL
                WHERE t.id = e.id AND t.head = e.seq - 1;
            END IF;
            CONTINUE WHEN NOT FOUND;

            INSERT INTO quietus.records VALUES (e.id, e.seq, e.time, e.body);
            IF e.players IS NOT NULL THEN
                DELETE FROM quietus.members WHERE tbl = e.id;
                INSERT INTO quietus.members SELECT e.id, json_array_elements_text(e.players::json);
            END IF;
            IF e.snapshot IS NOT NULL THEN
                INSERT INTO quietus.snapshots VALUES (e.id, e.snapshot)
                ON CONFLICT (tbl) DO UPDATE SET body = excluded.body;
            END IF;
            winners := winners || e.n;
            IF octet_length(news) > 7800 THEN
                PERFORM pg_notify('quietus_appends', sender || news);
                news := '';
            END IF;
            news := news || ' ' || e.id || ':' || e.seq;
        END LOOP;
        IF news <> '' THEN
            PERFORM pg_notify('quietus_appends', sender || news);
        END IF;
        RETURN winners;
    END $$;
    """,
    """
    ALTER TABLE quietus.store
        ADD edits bigint NOT NULL DEFAULT 0,
        ADD served float8 NOT NULL DEFAULT 0,
        ADD latest float8 NOT NULL DEFAULT 0;
    CREATE TABLE quietus.idle (
        tbl text COLLATE "C" PRIMARY KEY REFERENCES quietus.tables ON DELETE CASCADE,
        head bigint NOT NULL,
        since float8 NOT NULL
    );
    CREATE TABLE quietus.bans (
        who text COLLATE "C" PRIMARY KEY,
        time float8 NOT NULL,
        reason bytea NOT NULL
    );

    -- These three take the store's row before any table's, so none can deadlock.
    CREATE FUNCTION quietus.edit(
        target text, expected bigint, seqs bigint[], olds bytea[], news bytea[],
        snapshot bytea, summarised bytea, ended boolean, listed boolean, players text[]
    ) RETURNS boolean LANGUAGE plpgsql AS $$
    BEGIN
        UPDATE quietus.store SET edits = edits + 1;
        PERFORM FROM quietus.tables WHERE id = target AND head = coalesce(expected, head)
        FOR NO KEY UPDATE;
        IF NOT FOUND OR cardinality(seqs) <> (
            SELECT count(*) FROM unnest(seqs, olds) AS e (seq, old)
            JOIN quietus.records r ON r.tbl = target AND r.seq = e.seq AND r.body = e.old
        ) THEN
            RETURN false;
        END IF;
        UPDATE quietus.records r SET body = e.new FROM unnest(seqs, news) AS e (seq, new)
        WHERE r.tbl = target AND r.seq = e.seq;
        IF snapshot IS NOT NULL THEN
            INSERT INTO quietus.snapshots VALUES (target, snapshot)
            ON CONFLICT (tbl) DO UPDATE SET body = excluded.body;
        END IF;
        IF summarised IS NOT NULL THEN
            UPDATE quietus.tables
            SET summary = summarised, over = ended, public = listed, damaged = false
            WHERE id = target;
            DELETE FROM quietus.members WHERE tbl = target;
            INSERT INTO quietus.members SELECT target, unnest(players);
        END IF;
        RETURN true;
    END $$;

    CREATE FUNCTION quietus.remove(target text, expected bigint)
    RETURNS boolean LANGUAGE plpgsql AS $$
    BEGIN
        UPDATE quietus.store SET edits = edits + 1;
        DELETE FROM quietus.tables WHERE id = target AND head = coalesce(expected, head);
        RETURN FOUND;
    END $$;

    CREATE FUNCTION quietus.advance(to_served float8, to_latest float8, in_use text[])
    RETURNS float8[] LANGUAGE plpgsql AS $$
    DECLARE
        calendar float8[];
    BEGIN
        UPDATE quietus.store
        SET served = greatest(served, to_served), latest = greatest(latest, to_latest)
        RETURNING ARRAY[served, latest] INTO calendar;
        INSERT INTO quietus.idle
        SELECT t.id, t.head, calendar[1]
        FROM quietus.tables t LEFT JOIN quietus.idle i ON i.tbl = t.id
        WHERE i.head IS DISTINCT FROM t.head OR t.id = ANY(in_use)
        ON CONFLICT (tbl) DO UPDATE SET head = excluded.head, since = excluded.since;
        RETURN calendar;
    END $$;
    """,
)
"""Script n leads from format n to format n + 1. A released script never changes."""

_TABLES = "SELECT tablename FROM pg_tables WHERE schemaname = 'quietus'"


async def format_of(connection: Connection) -> int:
    """The store's format, found without writing to it. An empty database has format 0."""
    tables = {name for (name,) in await connection.fetch(_TABLES)}
    if not tables:
        return 0
    if not tables >= {"store", "records"}:
        raise StoreError(
            "The database's schema `quietus` holds something other than a store of games. "
            "It was left untouched."
        )
    found: int | None = await connection.fetchval("SELECT format FROM quietus.store")
    if found is None:
        raise Unavailable("the store is only partly restored")
    if found > len(MIGRATIONS):
        raise StoreError(
            f"The database has format {found}, from a newer Quietus; this one reads up to format "
            f"{len(MIGRATIONS)}. It was left untouched. Upgrade Quietus to open it."
        )
    return found


async def upgrade(connection: Connection, found: int) -> None:
    """Safe when several nodes do it at once: they queue, and all but the first find it done."""
    for version, script in enumerate(MIGRATIONS[found:], found + 1):
        # One message is one transaction, which a node that stalls cannot leave open.
        await connection.execute(f"""
            SET LOCAL statement_timeout = 0;
            SELECT pg_advisory_xact_lock({_MIGRATION_LOCK});
            DO $migration$ BEGIN
                IF EXISTS ({_TABLES}) THEN
                    IF (SELECT format FROM quietus.store) >= {version} THEN RETURN; END IF;
                ELSIF NOT EXISTS (SELECT FROM pg_namespace WHERE nspname = 'quietus') THEN
                    CREATE SCHEMA quietus;
                END IF;
                {script}
                UPDATE quietus.store SET format = {version};
            END $migration$
        """)
