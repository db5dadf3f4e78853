//! Backups: gzipped JSON lines that need no Thrum to read. A header comes first, then a line a
//! record, then a count.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, BufWriter, Lines, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, bail, ensure};
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::erasures::milliseconds;
use super::{Damaged, FORMAT, Store, Stored, TableId, folder};

const ENDING: &str = ".jsonl.gz";
const RETRY: Duration = Duration::from_secs(60);

/// A backup's first line.
#[derive(Serialize, Deserialize)]
pub struct Header {
    thrum: String,
    /// The format of its records.
    pub format: u32,
    /// About how many tables it has.
    pub tables: usize,
    /// When it was begun, in milliseconds since 1970. Format 1 did not say.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at: Option<u64>,
}

#[derive(Serialize, Deserialize)]
struct Line<'a>(TableId, String, #[serde(borrow)] &'a RawValue);

#[derive(Serialize, Deserialize)]
struct Footer {
    records: usize,
    /// The tables that were left out.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    damaged: Vec<TableId>,
}

/// A backup that has been written.
pub struct Written {
    /// Where it is.
    pub path: PathBuf,
    /// How many records it has.
    pub records: usize,
    /// The tables that it leaves out, because some of their records cannot be read.
    pub damaged: Vec<TableId>,
}

/// Told how many tables are done, and how many there are.
pub type Progress<'a> = &'a mut dyn FnMut(usize, usize);

/// Where a data folder keeps its backups.
pub fn folder_in(data: &Path) -> PathBuf {
    data.join("backups")
}

/// The backups in a data folder, whatever their names, oldest first.
pub fn list(data: &Path) -> Vec<PathBuf> {
    let files = fs::read_dir(folder_in(data))
        .into_iter()
        .flatten()
        .flatten();
    let mut backups = Vec::new();
    for path in files
        .map(|file| file.path())
        .filter(|path| !is_partial(path))
    {
        backups.extend(written_at(&path).map(|at| (at, path)));
    }
    backups.sort();
    backups.into_iter().map(|(_, path)| path).collect()
}

/// A backup's format, and when it was written. For format 1 that is only the file's own time, which
/// copying it may have changed, so the format goes first.
fn written_at(path: &Path) -> Option<(u32, u64)> {
    let Header { format, at, .. } = Reader::open(path).ok()?.header;
    let modified = || Some(milliseconds(fs::metadata(path).ok()?.modified().ok()?));
    Some((format, at.or_else(modified)?))
}

fn is_partial(path: &Path) -> bool {
    path.extension()
        .is_some_and(|ending| ending == folder::PARTIAL)
}

/// Whether Thrum named a backup, and so may rotate it away.
fn is_automatic(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let shape = name.replace(|c: char| c.is_ascii_digit(), "0");
    shape == format!("thrum-0000-00-00T000000.000Z{ENDING}")
}

/// A new name in the data folder. What an interrupted backup left there is cleared away.
pub fn next_path(data: &Path, prefix: &str) -> Result<PathBuf> {
    let backups = folder_in(data);
    folder::create(&backups)?;
    let files = fs::read_dir(&backups)?.flatten().map(|file| file.path());
    files
        .filter(|path| is_partial(path))
        .try_for_each(fs::remove_file)?;
    Ok(backups.join(format!("{prefix}-{}{ENDING}", folder::stamp())))
}

/// Writes a backup of some tables, and leaves out those for which `read` gives [`Damaged`].
pub fn write(
    path: &Path,
    format: u32,
    tables: &[TableId],
    mut read: impl FnMut(TableId) -> Result<Vec<Stored>>,
) -> Result<Written> {
    ensure!(
        !path.exists(),
        "{} is there already; name another file",
        path.display()
    );
    let header = Header {
        thrum: "backup".into(),
        format,
        tables: tables.len(),
        at: (format > 1).then(|| milliseconds(SystemTime::now())),
    };
    let mut footer = Footer {
        records: 0,
        damaged: Vec::new(),
    };
    folder::replace(path, |file| {
        let mut out = BufWriter::with_capacity(1 << 16, GzEncoder::new(file, Compression::fast()));
        writeln!(out, "{}", serde_json::to_string(&header)?)?;
        for &table in tables {
            let records = match read(table) {
                Err(error) if error.is::<Damaged>() => {
                    footer.damaged.push(table);
                    continue;
                }
                read => read?,
            };
            footer.records += records.len();
            for (path, json) in records {
                writeln!(
                    out,
                    "[\"{table}\",{},{json}]",
                    serde_json::to_string(&path)?
                )?;
            }
        }
        writeln!(out, "{}", serde_json::to_string(&footer)?)?;
        out.into_inner()
            .map_err(|error| error.into_error())?
            .finish()?;
        Ok(())
    })?;
    Ok(Written {
        path: path.into(),
        records: footer.records,
        damaged: footer.damaged,
    })
}

/// A backup that is being read.
pub struct Reader {
    /// Its first line.
    pub header: Header,
    /// The tables that it leaves out, once it has been read to the end.
    pub damaged: Vec<TableId>,
    lines: Lines<BufReader<GzDecoder<File>>>,
    records: usize,
}

impl Reader {
    /// Opens a backup of any format that this Thrum knows.
    pub fn open(path: &Path) -> Result<Self> {
        let mut lines = BufReader::new(GzDecoder::new(File::open(path)?)).lines();
        let first = lines.next().and_then(Result::ok).unwrap_or_default();
        let header = serde_json::from_str::<Header>(&first).ok();
        let header = header.filter(|header| header.thrum == "backup");
        Ok(Self {
            header: header.context("it is no backup of Thrum's")?,
            damaged: Vec::new(),
            lines,
            records: 0,
        })
    }

    fn line(&mut self) -> Result<Option<String>> {
        self.lines.next().transpose().context("it is damaged")
    }

    /// The next record, or `None` once the whole file has proved sound.
    pub fn record(&mut self) -> Result<Option<(TableId, Stored)>> {
        let Some(line) = self.line()? else {
            bail!("it is cut short")
        };
        let damaged = format!("line {} is damaged", self.records + 2);
        if line.starts_with('{') {
            let footer = serde_json::from_str::<Footer>(&line)
                .ok()
                .context(damaged)?;
            // Reading on to the end is what checks the gzip checksum.
            ensure!(
                footer.records == self.records && self.line()?.is_none(),
                "its last line counts {} records, and it has {}",
                footer.records,
                self.records
            );
            self.damaged = footer.damaged;
            return Ok(None);
        }
        let Line(table, path, json) = serde_json::from_str(&line).ok().context(damaged)?;
        self.records += 1;
        Ok(Some((table, (path, json.get().into()))))
    }
}

impl Store {
    /// Writes a backup to `path`, or else into the data folder. Each table is copied under its own
    /// lock, and no transaction spans two, so the bot can run meanwhile.
    pub fn back_up(&self, path: Option<&Path>, progress: Progress) -> Result<Written> {
        let path = match path {
            Some(path) => path.into(),
            None => next_path(self.path(), "thrum")?,
        };
        let tables = self.tables();
        let mut done = 0;
        write(&path, FORMAT, &tables, |table| {
            done += 1;
            progress(done, tables.len());
            self.begin(table)?.records()
        })
    }

    /// Backs up whenever the newest backup is `every` old, for as long as the process lives,
    /// keeping the last `kept`.
    pub fn keep_backed_up(self: Arc<Self>, every: Duration, kept: usize) -> Result<()> {
        let work = move || loop {
            let pause = self.back_up_if_due(every, kept);
            self.findings.lock().backup_failed = pause.is_err();
            std::thread::sleep(pause.unwrap_or_else(|error| {
                tracing::error!("the backup failed: {error:#}");
                RETRY * 10
            }));
        };
        let thread = std::thread::Builder::new().name("backups".into());
        thread.spawn::<_, ()>(work)?;
        Ok(())
    }

    /// Returns how long it is until the next is due.
    fn back_up_if_due(&self, every: Duration, kept: usize) -> Result<Duration> {
        let now = milliseconds(SystemTime::now());
        // One from the future, after the clock was wrong, must not put off all the others.
        let ages = list(self.path()).into_iter();
        let ages = ages
            .filter_map(|path| written_at(&path))
            .filter_map(|(_, at)| now.checked_sub(at));
        match ages.min().map(Duration::from_millis) {
            Some(age) if age < every => return Ok(every - age),
            None if self.tables().is_empty() => return Ok(RETRY.min(every)),
            _ => {}
        }
        let Written {
            path,
            records,
            damaged,
        } = self.back_up(None, &mut |_, _| {})?;
        tracing::info!("backed up {records} records to {}", path.display());
        if !damaged.is_empty() {
            tracing::error!(
                "that backup leaves out {} damaged servers, so no older one is being deleted",
                damaged.len()
            );
            return Ok(every);
        }
        let mut automatic = list(self.path());
        automatic.retain(|old| is_automatic(old) && *old != path);
        for old in automatic.iter().rev().skip(kept - 1) {
            fs::remove_file(old)?;
        }
        Ok(every)
    }
}
