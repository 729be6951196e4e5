//! History in SQLite.

use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use jiff::Timestamp;
use rusqlite::{Connection, OptionalExtension, Row, TransactionBehavior, params};

use super::spool::Spool;
use super::{Disposition, HistoryRecord, configured_path, stamp};
use crate::config::{History, Settings};
use crate::store::sqlite::{self, Schema};
use crate::store::{At, Error, Result, days_before};

const SCHEMA: Schema = Schema {
    id: *b"dcgH",
    version: 1,
    tables: "
        CREATE TABLE commands (
            id INTEGER PRIMARY KEY AUTOINCREMENT, timestamp TEXT NOT NULL, agent_type TEXT NOT NULL,
            working_dir TEXT NOT NULL, command TEXT NOT NULL, outcome TEXT NOT NULL, decision TEXT NOT NULL,
            eval_duration_us INTEGER NOT NULL, pack_id TEXT, pattern_name TEXT, rule_id TEXT, session_id TEXT,
            allowlist_layer TEXT, bypass_code TEXT, language TEXT, verbatim INTEGER NOT NULL, call_id TEXT
        );
        CREATE INDEX commands_by_time ON commands (timestamp);
        CREATE INDEX commands_by_call ON commands (call_id, timestamp) WHERE call_id IS NOT NULL;
        CREATE TABLE folded_batches (name TEXT PRIMARY KEY) WITHOUT ROWID;",
};

/// Skips a record that only repeats its call's, as when a host fires the hook twice.
const INSERT: &str = "
    INSERT INTO commands SELECT NULL, ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16
    WHERE NOT EXISTS (
        SELECT 1 FROM commands
        WHERE call_id = ?16 AND timestamp > strftime('%Y-%m-%dT%H:%M:%S', ?1, '-60 seconds')
            AND session_id IS ?11 AND working_dir = ?3 AND command = ?4 AND outcome = ?5
    )";

const SELECT: &str = "
    SELECT id FROM commands
    WHERE (?1 IS NULL OR timestamp >= ?1) AND (?2 IS NULL OR timestamp <= ?2)
        AND (?3 IS NULL OR outcome = ?3) AND (?4 IS NULL OR agent_type = ?4 COLLATE NOCASE)
        AND (?5 IS NULL OR EXISTS (
            SELECT 1 FROM json_each(?5)
            WHERE value IN (lower(rule_id), lower(pack_id), lower(pattern_name)) OR instr(pack_id, value || '.') = 1
        ))
        AND (?6 IS NULL OR EXISTS (SELECT 1 FROM json_each(?6) WHERE instr(working_dir || '/', rtrim(value, '/') || '/') = 1))
        AND (?7 IS NULL OR instr(lower(command), lower(?7))) AND (?8 IS NULL OR session_id = ?8)
        AND (?9 IS NULL OR decision = ?9)
    ORDER BY timestamp DESC, commands.id DESC LIMIT ?10";

/// When the grant for each code was last taken back. A database has this table once that has happened.
const REVOCATIONS: &str = "CREATE TABLE IF NOT EXISTS revocations (code TEXT PRIMARY KEY, timestamp TEXT NOT NULL)";

/// Rows read under one lock, so that a slow reader of the output never keeps a hook waiting.
const ROWS_AT_ONCE: usize = 512;

const PAGES_FREED_AT_ONCE: u32 = 4096;

pub struct Database {
    connection: Connection,
    pub path: PathBuf,
}

/// Every part that is set must hold.
#[derive(Clone, Debug, Default)]
pub struct Filter {
    pub since: Option<Timestamp>,
    pub until: Option<Timestamp>,
    pub outcome: Option<Disposition>,
    pub decision: Option<&'static str>,
    pub agent: Option<String>,
    /// One of these, in lower case: a rule's id or name, a pack or a category.
    pub rules: Vec<String>,
    /// Calls made in or below one of these folders.
    pub folders: Vec<String>,
    pub text: Option<String>,
    pub session: Option<String>,
    /// Only so many, the newest.
    pub limit: Option<u32>,
}

impl Database {
    pub(crate) const VERSION: i64 = SCHEMA.version;

    pub(super) fn open(settings: &Settings, spool: &Spool, patience: Duration, now: Timestamp) -> Result<Self> {
        let configured = configured_path(settings)?;
        let aside = configured.with_extension("dcg.db");
        // Once history has moved aside it stays there, even if the other program's file goes.
        let path = if aside.exists() || SCHEMA.is_foreign(&configured) { aside } else { configured };
        if SCHEMA.is_foreign(&path) {
            return Err(Error::new("it is not a history database of this dcg")).at(&path);
        }
        let mut database = Self { connection: SCHEMA.open(&path, patience)?, path };
        database.fold(spool, &settings.history, now).at(&database.path)?;
        Ok(database)
    }

    /// A database in memory, so that other records can be filtered and counted as history's are. Their ids count from 1.
    pub(crate) fn holding(records: &[HistoryRecord]) -> Result<Self> {
        let mut connection = Connection::open_in_memory()?;
        let transaction = connection.transaction()?;
        transaction.execute_batch(SCHEMA.tables)?;
        records.iter().try_for_each(|record| insert(&transaction, record))?;
        transaction.commit()?;
        Ok(Self { connection, path: PathBuf::new() })
    }

    /// Whether a file that starts so is a history database.
    pub(crate) fn opens_with(bytes: &[u8]) -> bool {
        SCHEMA.opens_with(bytes)
    }

    /// A batch's name is committed with its records and its file is removed afterwards, so a crash
    /// at any point neither loses a record nor counts one twice.
    fn fold(&mut self, spool: &Spool, limits: &History, now: Timestamp) -> Result<()> {
        let transaction = self.connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let batches = spool.batches()?;
        for batch in &batches {
            if transaction.execute("INSERT OR IGNORE INTO folded_batches VALUES (?)", [batch])? > 0 {
                spool.read(batch)?.iter().try_for_each(|record| insert(&transaction, record))?;
            }
        }
        let on_disk = serde_json::Value::from(batches.clone()).to_string();
        transaction
            .execute("DELETE FROM folded_batches WHERE name NOT IN (SELECT value FROM json_each(?))", [on_disk])?;
        delete_before(&transaction, days_before(now, limits.retention_days))?;
        let oldest = "DELETE FROM commands WHERE id IN (SELECT id FROM commands ORDER BY timestamp LIMIT 16)";
        while sqlite::used_bytes(&transaction)? > limits.max_bytes && transaction.execute(oldest, [])? > 0 {}
        sqlite::shrink(&transaction, Some(PAGES_FREED_AT_ONCE))?;
        transaction.commit()?;
        batches.iter().try_for_each(|batch| spool.remove(batch))
    }

    /// The ids of the matching records, oldest first.
    pub fn find(&self, filter: &Filter) -> Result<Vec<i64>> {
        let Filter { since, until, outcome, decision, agent, rules, folders, text, session, limit } = filter;
        let [rules, folders] =
            [rules, folders].map(|any| (!any.is_empty()).then(|| serde_json::json!(any).to_string()));
        let (since, until, outcome) = (since.map(stamp), until.map(stamp), outcome.map(Disposition::name));
        let values =
            params![since, until, outcome, agent, rules, folders, text, session, decision, limit.map_or(-1, i64::from)];
        let mut select = self.connection.prepare(SELECT).at(&self.path)?;
        let ids = select.query_map(values, |row| row.get(0)).and_then(Iterator::collect::<rusqlite::Result<Vec<_>>>);
        Ok(ids.at(&self.path)?.into_iter().rev().collect())
    }

    pub fn records<'a>(&'a self, ids: &'a [i64]) -> impl Iterator<Item = Result<HistoryRecord>> + 'a {
        ids.chunks(ROWS_AT_ONCE).flat_map(|ids| match self.read(ids).at(&self.path) {
            Ok(records) => records.into_iter().map(Ok).collect(),
            Err(error) => vec![Err(error)],
        })
    }

    fn read(&self, ids: &[i64]) -> rusqlite::Result<Vec<HistoryRecord>> {
        let transaction = self.connection.unchecked_transaction()?;
        let mut select = transaction.prepare_cached("SELECT * FROM commands WHERE id = ?")?;
        ids.iter().filter_map(|id| select.query_row([id], record).optional().transpose()).collect()
    }

    pub(crate) fn delete(&self, ids: &[i64]) -> Result<()> {
        let delete = "DELETE FROM commands WHERE id IN (SELECT value FROM json_each(?))";
        self.connection.execute(delete, [serde_json::json!(ids).to_string()]).at(&self.path)?;
        sqlite::shrink(&self.connection, None).at(&self.path)
    }

    pub(crate) fn note_revocation(&self, code: &str, now: Timestamp) -> Result<()> {
        let unused =
            "DELETE FROM revocations WHERE code NOT IN (SELECT bypass_code FROM commands WHERE bypass_code NOTNULL)";
        self.connection.execute_batch(&format!("{REVOCATIONS}; {unused}")).at(&self.path)?;
        self.connection.execute("REPLACE INTO revocations VALUES (?, ?)", [code, &stamp(now)]).map(drop).at(&self.path)
    }

    /// Whether a grant for the record's command was taken back after it ran.
    pub(crate) fn is_revoked(&self, record: &HistoryRecord) -> Result<bool> {
        let is_revoked = || -> rusqlite::Result<bool> {
            let select = "SELECT 1 FROM revocations WHERE code = ? AND timestamp >= ?";
            Ok(self.connection.table_exists(None, "revocations")?
                && self.connection.prepare_cached(select)?.exists(params![record.bypass_code, record.timestamp])?)
        };
        is_revoked().at(&self.path)
    }

    /// What SQLite's own integrity check finds wrong.
    pub(crate) fn faults(&self) -> Result<Vec<String>> {
        let mut faults = Vec::new();
        let note = |row: &Row| row.get(0).map(|fault: String| faults.extend((fault != "ok").then_some(fault)));
        self.connection.pragma_query(None, "integrity_check", note).at(&self.path)?;
        Ok(faults)
    }

    pub(crate) fn used_bytes(&self) -> Result<u64> {
        sqlite::used_bytes(&self.connection).at(&self.path)
    }

    /// Writes a consistent copy of the database's file.
    pub(crate) fn back_up(&mut self, copy: &mut dyn Write) -> Result<()> {
        // Closing any handle drops the process's locks on the file, so this one outlives the transaction.
        let mut file = File::open(&self.path).at(&self.path)?;
        let transaction = self.connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        io::copy(&mut file, copy)?;
        Ok(transaction.rollback()?)
    }
}

fn delete_before(connection: &Connection, time: Timestamp) -> rusqlite::Result<usize> {
    connection.execute("DELETE FROM commands WHERE timestamp < ?", [stamp(time)])
}

fn insert(connection: &Connection, record: &HistoryRecord) -> rusqlite::Result<()> {
    let values = params![
        record.timestamp,
        record.agent_type,
        record.working_dir,
        record.command,
        record.outcome.name(),
        record.decision,
        record.eval_duration_us,
        record.pack_id,
        record.pattern_name,
        record.rule_id,
        record.session_id,
        record.allowlist_layer,
        record.bypass_code,
        record.language,
        record.verbatim,
        record.call_id,
    ];
    connection.prepare_cached(INSERT)?.execute(values).map(drop)
}

fn record(row: &Row) -> rusqlite::Result<HistoryRecord> {
    Ok(HistoryRecord {
        timestamp: row.get(1)?,
        agent_type: row.get(2)?,
        working_dir: row.get(3)?,
        command: row.get(4)?,
        outcome: Disposition::named(row.get_ref(5)?.as_str()?).unwrap_or_default(),
        decision: row.get(6)?,
        eval_duration_us: row.get(7)?,
        pack_id: row.get(8)?,
        pattern_name: row.get(9)?,
        rule_id: row.get(10)?,
        session_id: row.get(11)?,
        allowlist_layer: row.get(12)?,
        bypass_code: row.get(13)?,
        language: row.get(14)?,
        verbatim: row.get(15)?,
        call_id: row.get(16)?,
    })
}
