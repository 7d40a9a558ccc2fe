//! A file system in memory, any call of which can fail, and whose power can be cut.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::SystemTime;

use werkbank_store::{Disk, FileSystem, Kind, OpenFile, Status};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    /// The call fails and does nothing.
    Error,
    /// The call fails, and if it is a write it has written half.
    ShortWrite,
    /// From this call on nothing can grow.
    Full,
    /// This call is cut short, and no later one does anything.
    Crash,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Node {
    Folder,
    File(usize),
}

#[derive(Debug, Default)]
struct File {
    bytes: Vec<u8>,
    synced: Vec<u8>,
    revision: u64,
    is_locked: bool,
}

/// Names that come and go at one stroke.
type Naming = Vec<(PathBuf, Option<Node>)>;

#[derive(Debug, Default)]
struct State {
    names: BTreeMap<PathBuf, Node>,
    synced_names: BTreeMap<PathBuf, Node>,
    unsynced: Vec<Naming>,
    files: Vec<File>,
    calls: usize,
    planned: Option<(usize, Fault)>,
    struck: Option<Fault>,
    boots: usize,
    reads: Vec<PathBuf>,
}

#[derive(Clone, Debug, Default)]
pub struct MemoryDisk(Arc<Mutex<State>>);

impl MemoryDisk {
    pub fn disk(&self) -> Disk {
        Disk::new(self.clone())
    }

    /// Lets that many calls pass before the fault.
    pub fn fail(&self, after: usize, fault: Fault) {
        let mut state = self.state();
        state.planned = Some((state.calls + after, fault));
    }

    pub fn calls(&self) -> usize {
        self.state().calls
    }

    /// The files that have been read since the last call.
    pub fn take_reads(&self) -> Vec<PathBuf> {
        std::mem::take(&mut self.state().reads)
    }

    pub fn is_down(&self) -> bool {
        self.state().struck == Some(Fault::Crash)
    }

    /// Makes room on a full disk, and returns whether a fault has struck since the last call.
    pub fn mend(&self) -> bool {
        self.state().struck.take().is_some()
    }

    /// Cuts the power and starts again. The seed 0 drops all that was not synced, and others
    /// keep any of it, torn or not.
    pub fn reboot(&self, seed: u64) {
        let (mut state, mut random) = (self.state(), fastrand::Rng::with_seed(seed));
        let mut names = std::mem::take(&mut state.synced_names);
        for naming in state.unsynced.drain(..).filter(|_| seed != 0 && random.bool()) {
            rename(&mut names, &naming);
        }
        let folders = names.clone();
        let is_there = |path: &Path| path.parent().is_none() || folders.contains_key(path);
        names.retain(|path, _| path.ancestors().all(is_there));
        (state.names, state.synced_names) = (names.clone(), names);
        for File { bytes, synced, is_locked, .. } in &mut state.files {
            if seed != 0 && bytes.starts_with(synced) {
                let end = random.usize(synced.len()..=bytes.len());
                *synced = [&bytes[..end], &vec![0; random.usize(..=bytes.len() - end)]].concat();
            }
            (*bytes, *is_locked) = (synced.clone(), false);
        }
        (state.planned, state.struck, state.boots) = (None, None, state.boots + 1);
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
    }

    fn call(&self) -> io::Result<MutexGuard<'_, State>> {
        let mut state = self.state();
        match state.next_fault() {
            None | Some(Fault::Full) if state.struck != Some(Fault::Crash) => Ok(state),
            _ => Err(io::Error::other("the disk failed")),
        }
    }
}

fn rename(names: &mut BTreeMap<PathBuf, Node>, naming: &Naming) {
    for (path, node) in naming {
        names.remove(path);
        names.extend(node.map(|node| (path.clone(), node)));
    }
}

impl State {
    fn next_fault(&mut self) -> Option<Fault> {
        self.calls += 1;
        let (_, fault) = self.planned.take_if(|(at, _)| *at < self.calls)?;
        self.struck = Some(fault);
        self.struck
    }

    fn node(&self, path: &Path) -> io::Result<Node> {
        let root = path.parent().is_none().then_some(Node::Folder);
        self.names.get(path).copied().or(root).ok_or(ErrorKind::NotFound.into())
    }

    fn name(&mut self, naming: Naming) -> io::Result<()> {
        if let Some((path, _)) = naming.iter().find(|(_, node)| node.is_some()) {
            self.node(path.parent().unwrap())?;
            if self.struck == Some(Fault::Full) && !self.names.contains_key(path) {
                return Err(ErrorKind::StorageFull.into());
            }
        }
        rename(&mut self.names, &naming);
        self.unsynced.push(naming);
        Ok(())
    }
}

fn kind(node: Node) -> Kind {
    if node == Node::Folder { Kind::Folder } else { Kind::File }
}

impl FileSystem for MemoryDisk {
    fn status(&self, path: &Path) -> io::Result<Status> {
        let state = self.call()?;
        let node = state.node(path)?;
        let (length, revision) = match node {
            Node::Folder => (0, [0; 3]),
            Node::File(at) => {
                (state.files[at].bytes.len() as u64, [at as u64, state.files[at].revision, 0])
            }
        };
        let modified = SystemTime::UNIX_EPOCH;
        Ok(Status { kind: kind(node), length, is_read_only: false, modified, revision })
    }

    fn resolve(&self, path: &Path) -> io::Result<PathBuf> {
        self.call()?.node(path).map(|_| path.into())
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<(OsString, Kind)>> {
        let state = self.call()?;
        state.node(folder)?;
        let inside = state.names.iter().filter(|(path, _)| path.parent() == Some(folder));
        Ok(inside.map(|(path, &node)| (path.file_name().unwrap().into(), kind(node))).collect())
    }

    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>> {
        let mut state = self.call()?;
        let Node::File(at) = state.node(path)? else { return Err(ErrorKind::IsADirectory.into()) };
        state.reads.push(path.into());
        let bytes = &state.files[at].bytes;
        Ok(bytes[..limit.min(bytes.len() as u64) as usize].into())
    }

    fn open(&self, path: &Path) -> io::Result<Arc<dyn OpenFile>> {
        let mut state = self.call()?;
        if state.node(path).is_err() {
            let node = Node::File(state.files.len());
            state.name(vec![(path.into(), Some(node))])?;
            state.files.push(File::default());
        }
        let Node::File(at) = state.node(path)? else { return Err(ErrorKind::IsADirectory.into()) };
        Ok(Arc::new(Handle { disk: self.clone(), at, boot: state.boots, has_lock: false.into() }))
    }

    fn copy_permissions(&self, _: &Path, to: &Path) -> io::Result<()> {
        self.call()?.node(to).map(drop)
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        let mut state = self.call()?;
        let moved = |path: &Path| Some(to.join(path.strip_prefix(from).ok()?).iter().collect());
        state.node(from)?;
        let naming = (state.names.iter())
            .filter_map(|(path, &node)| Some([(path.clone(), None), (moved(path)?, Some(node))]));
        let naming = naming.flatten().collect();
        state.name(naming)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        let mut state = self.call()?;
        state.node(path)?;
        state.name(vec![(path.into(), None)])
    }

    fn create_folder(&self, path: &Path) -> io::Result<()> {
        let mut state = self.call()?;
        if state.node(path).is_ok() {
            return Err(ErrorKind::AlreadyExists.into());
        }
        state.name(vec![(path.into(), Some(Node::Folder))])
    }

    fn sync_folder(&self, folder: &Path) -> io::Result<()> {
        let state = &mut *self.call()?;
        state.node(folder)?;
        let is_here = |naming: &mut Naming| naming.iter().any(|it| it.0.parent() == Some(folder));
        for naming in state.unsynced.extract_if(.., is_here) {
            rename(&mut state.synced_names, &naming);
        }
        Ok(())
    }
}

struct Handle {
    disk: MemoryDisk,
    at: usize,
    boot: usize,
    has_lock: AtomicBool,
}

impl Handle {
    fn with_file<T>(&self, change: impl FnOnce(&mut File) -> T) -> io::Result<T> {
        let mut state = self.disk.call()?;
        let file = (state.boots == self.boot).then(|| &mut state.files[self.at]);
        file.map(change).ok_or(ErrorKind::BrokenPipe.into())
    }
}

impl OpenFile for Handle {
    fn write_at(&self, offset: u64, bytes: &[u8]) -> io::Result<()> {
        let mut state = self.disk.state();
        let fault = state.next_fault();
        let count = match (fault, state.struck) {
            _ if state.boots != self.boot => 0,
            (Some(Fault::Error), _) | (None, Some(Fault::Full | Fault::Crash)) => 0,
            (Some(_), _) => bytes.len() / 2,
            (None, _) => bytes.len(),
        };
        let (file, start) = (&mut state.files[self.at], offset as usize);
        if count > 0 {
            file.bytes.resize(file.bytes.len().max(start + count), 0);
            file.bytes[start..start + count].copy_from_slice(&bytes[..count]);
            file.revision += 1;
        }
        if count == bytes.len() { Ok(()) } else { Err(ErrorKind::StorageFull.into()) }
    }

    fn set_length(&self, length: u64) -> io::Result<()> {
        self.with_file(|file| file.bytes.resize(length as usize, 0))
    }

    fn sync(&self) -> io::Result<()> {
        self.with_file(|file| file.synced = file.bytes.clone())
    }

    fn try_lock(&self) -> io::Result<bool> {
        let is_mine = self.with_file(|file| !std::mem::replace(&mut file.is_locked, true))?;
        self.has_lock.fetch_or(is_mine, Relaxed);
        Ok(is_mine)
    }
}

impl Drop for Handle {
    fn drop(&mut self) {
        let mut state = self.disk.state();
        if self.has_lock.load(Relaxed) && state.boots == self.boot {
            state.files[self.at].is_locked = false;
        }
    }
}
