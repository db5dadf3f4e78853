//! A record of all that some runs did to their data folder, and the folders that a power cut at any
//! point of it could leave.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus as Seeded;

const SECTOR: usize = 512;
/// The data folder itself.
const ROOT: Node = 0;

/// A file or a folder, whatever it is called.
type Node = usize;
/// A name in a folder.
type Name = (Node, String);

pub enum Step {
    Write(Node, usize, Vec<u8>),
    Resize(Node, usize),
    /// Takes away one name, gives another, or as a rename does both at once.
    Relink {
        node: Node,
        from: Option<Name>,
        to: Option<Name>,
    },
    Sync(Node),
    Print(String),
}

/// Which of the changes that have not been synced reach the disk.
#[derive(Clone, Copy, Debug)]
pub enum Survivors {
    None,
    /// Every change of name, and nothing that was written.
    Names,
    /// Only the newest change of name, which has overtaken everything else.
    NewestName,
    /// Each name, and each sector, on the toss of a coin.
    Random,
}

pub struct Trace {
    data: PathBuf,
    pub steps: Vec<Step>,
    is_folder: Vec<bool>,
    /// The names as the running program sees them.
    names: BTreeMap<Name, Node>,
}

impl Trace {
    /// Begins with what is in a data folder now, all of it on disk.
    pub fn of(data: &Path) -> Self {
        let mut trace = Self {
            data: data.into(),
            steps: Vec::new(),
            is_folder: vec![true],
            names: BTreeMap::new(),
        };
        trace.take_in(data);
        let syncs = (0..trace.is_folder.len()).map(Step::Sync);
        trace.steps.extend(syncs);
        trace
    }

    fn take_in(&mut self, folder: &Path) {
        for entry in fs::read_dir(folder).unwrap() {
            let path = entry.unwrap().path();
            let node = self.create(&path, path.is_dir()).unwrap();
            if path.is_dir() {
                self.take_in(&path);
            } else {
                self.steps
                    .push(Step::Write(node, 0, fs::read(path).unwrap()));
            }
        }
    }

    fn name(&self, path: &Path) -> Option<Name> {
        let own = path.file_name()?.to_str()?;
        Some((self.node(path.parent()?)?, own.into()))
    }

    fn node(&self, path: &Path) -> Option<Node> {
        if path == self.data {
            return Some(ROOT);
        }
        self.names.get(&self.name(path)?).copied()
    }

    fn create(&mut self, path: &Path, is_folder: bool) -> Option<Node> {
        let name = self.name(path)?;
        self.is_folder.push(is_folder);
        let node = self.is_folder.len() - 1;
        self.relink(node, None, Some(name));
        Some(node)
    }

    fn relink(&mut self, node: Node, from: Option<Name>, to: Option<Name>) {
        relink(&mut self.names, node, &from, &to);
        self.steps.push(Step::Relink { node, from, to });
    }

    /// Adds all that `disk.c` has recorded.
    pub fn read(&mut self, mut rest: &[u8]) {
        let number = |rest: &mut &[u8]| {
            u64::from_ne_bytes(rest.split_off(..8).unwrap().try_into().unwrap()) as usize
        };
        while let Some(&kind) = rest.split_off_first() {
            let argument = number(&mut rest);
            let end = rest.iter().position(|&byte| byte == 0).unwrap();
            let path = str::from_utf8(&rest.split_off(..=end).unwrap()[..end]).unwrap();
            let count = number(&mut rest);
            self.add(
                kind,
                argument,
                Path::new(path),
                rest.split_off(..count).unwrap(),
            );
        }
    }

    /// Whatever is done to a file that has been deleted is passed over.
    fn add(&mut self, kind: u8, number: usize, path: &Path, bytes: &[u8]) -> Option<()> {
        let text = || String::from_utf8_lossy(bytes).into_owned();
        match (kind, self.node(path)) {
            (b'O', _) => self.steps.push(Step::Print(text())),
            (b'C' | b'M', None) => drop(self.create(path, kind == b'M')),
            (b'C', Some(node)) if number == 1 => self.steps.push(Step::Resize(node, 0)),
            (b'W', Some(node)) => self.steps.push(Step::Write(node, number, bytes.into())),
            (b'T', Some(node)) => self.steps.push(Step::Resize(node, number)),
            (b'S', Some(node)) => self.steps.push(Step::Sync(node)),
            (b'U', Some(node)) => self.relink(node, self.name(path), None),
            (b'R', Some(node)) => {
                self.relink(node, self.name(path), Some(self.name(text().as_ref())?))
            }
            _ => {}
        }
        Some(())
    }

    /// Writes out the data folder as it could be after the power failed before step `cut`.
    pub fn cut(&self, cut: usize, survivors: Survivors, rng: &mut Seeded, into: &Path) {
        let steps = &self.steps[..cut];
        let mut last_sync = vec![0; self.is_folder.len()];
        for (at, step) in steps.iter().enumerate() {
            if let Step::Sync(node) = step {
                last_sync[*node] = at;
            }
        }
        let newest_name = steps
            .iter()
            .rposition(|step| matches!(step, Step::Relink { .. }));
        let mut survives = |at: usize, node: Node| match survivors {
            _ if at < last_sync[node] => true,
            Survivors::None => false,
            Survivors::Names => self.is_folder[node],
            Survivors::NewestName => Some(at) == newest_name,
            Survivors::Random => rng.random(),
        };

        let mut names = BTreeMap::new();
        let mut contents = vec![Vec::new(); self.is_folder.len()];
        for (at, step) in steps.iter().enumerate() {
            match step {
                Step::Write(node, offset, bytes) => {
                    let in_first_sector = (SECTOR - offset % SECTOR).min(bytes.len());
                    let (first, rest) = bytes.split_at(in_first_sector);
                    let mut offset = *offset;
                    for piece in [first].into_iter().chain(rest.chunks(SECTOR)) {
                        if survives(at, *node) {
                            write_at(&mut contents[*node], offset, piece);
                        }
                        offset += piece.len();
                    }
                }
                Step::Resize(node, length) if survives(at, *node) => {
                    contents[*node].resize(*length, 0)
                }
                Step::Relink { node, from, to } => {
                    let (folder, _) = to.as_ref().or(from.as_ref()).unwrap();
                    if survives(at, *folder) {
                        relink(&mut names, *node, from, to);
                    }
                }
                _ => {}
            }
        }
        self.write_out(ROOT, &names, &contents, into);
    }

    fn write_out(
        &self,
        node: Node,
        names: &BTreeMap<Name, Node>,
        contents: &[Vec<u8>],
        path: &Path,
    ) {
        if !self.is_folder[node] {
            return fs::write(path, &contents[node]).unwrap();
        }
        fs::create_dir_all(path).unwrap();
        for ((_, name), &child) in names.iter().filter(|((folder, _), _)| *folder == node) {
            self.write_out(child, names, contents, &path.join(name));
        }
    }
}

fn relink(names: &mut BTreeMap<Name, Node>, node: Node, from: &Option<Name>, to: &Option<Name>) {
    if let Some(from) = from.as_ref().filter(|from| names.get(from) == Some(&node)) {
        names.remove(from);
    }
    names.extend(to.clone().map(|to| (to, node)));
}

fn write_at(file: &mut Vec<u8>, offset: usize, bytes: &[u8]) {
    let end = offset + bytes.len();
    file.resize(file.len().max(end), 0);
    file[offset..end].copy_from_slice(bytes);
}
