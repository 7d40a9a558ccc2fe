//! Makes a project of a zip file, which may come from anywhere.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use werkbank_document::ProjectFile;
use zip::ZipArchive;

use crate::pack::{BYTE_LIMIT, Names};
use crate::{Disk, Error, PROJECT_FILE, PackFault};

type Archive = ZipArchive<BufReader<File>>;

/// A file of the archive.
struct Member {
    index: usize,
    /// With `/` between its parts, none of which is empty, `.` or `..`.
    name: String,
    size: u64,
}

/// Whether `file` begins like a zip file.
pub fn is_pack(file: &Path) -> bool {
    let mut start = [0; 4];
    file.is_file()
        && File::open(file).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && start == *b"PK\x03\x04"
}

/// Unpacks into a new folder beside `file` and named after it, and returns that folder.
pub fn unpack_beside(file: &Path) -> Result<PathBuf, Error> {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    let stem = Some(stem.trim_matches('.')).filter(|stem| !stem.is_empty()).unwrap_or("project");
    let (disk, mut folder) = (Disk::real(), file.with_file_name(stem));
    for number in 2.. {
        if !disk.is_taken(&folder) {
            break;
        }
        folder = file.with_file_name(format!("{stem}-{number}"));
    }
    unpack(file, &folder).map(|()| folder)
}

/// Unpacks the project in `file` into `folder`, which must not exist yet. It appears whole or
/// not at all. An enclosing folder in the archive is left out, as is everything hidden.
pub fn unpack(file: &Path, folder: &Path) -> Result<(), Error> {
    let disk = Disk::real();
    if disk.is_taken(folder) {
        return Err(Error::Exists(folder.into()));
    }
    if file.exists() && !file.is_file() {
        return Err(Error::NotAFile(file.into()));
    }
    let reader = BufReader::new(File::open(file).map_err(Error::io("read", file))?);
    let mut archive = ZipArchive::new(reader).map_err(|error| unreadable(error).of(file))?;
    let members = members(&archive).and_then(of_project).map_err(|fault| fault.of(file))?;

    let parent = folder.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
    disk.status(parent)?;
    let staging = tempfile::Builder::new().prefix(".unpacking-").tempdir_in(parent);
    // The whole error would name the hidden folder, which means nothing to the user.
    let staging = staging.map_err(|error| Error::io("create", folder)(error.kind().into()))?;
    // A folder of its own inside, since the temporary one has permissions for its owner alone.
    let staged = staging.path().join("project");
    for member in &members {
        extract(&mut archive, member, &staged).map_err(|error| match error.kind() {
            io::ErrorKind::InvalidData
            | io::ErrorKind::InvalidInput
            | io::ErrorKind::Unsupported
            | io::ErrorKind::UnexpectedEof => {
                unreadable(format!("`{}`: {error}", member.name)).of(file)
            }
            _ => Error::io("write", &folder.join(&member.name))(error),
        })?;
    }
    let project_file = disk.read(&staged.join(PROJECT_FILE))?;
    ProjectFile::parse(&project_file).map_err(Error::document(&file.join(PROJECT_FILE)))?;
    // Unlike a file, a folder that has appeared meanwhile is replaced only if it is empty.
    disk.rename(&staged, folder)
}

fn unreadable(cause: impl ToString) -> PackFault {
    PackFault::Unreadable(cause.to_string())
}

/// The files that are not hidden. One dangerous entry, even a hidden one, refuses them all.
fn members(archive: &Archive) -> Result<Vec<Member>, PackFault> {
    if archive.has_duplicate_names() {
        return Err(unreadable("two entries have one name"));
    }
    let mut members = Vec::new();
    for index in 0..archive.len() {
        let entry = archive.by_index_data(index).map_err(unreadable)?;
        // Many programs write UTF-8 without saying so, and some on Windows write backslashes.
        let written = match str::from_utf8(entry.name_raw()) {
            Ok(name) => name.replace('\\', "/"),
            Err(_) => entry.name().map_err(unreadable)?.replace('\\', "/"),
        };
        let parts: Vec<_> = written.split('/').filter(|part| !matches!(*part, "" | ".")).collect();
        let has_drive = written.as_bytes().get(1) == Some(&b':');
        if written.starts_with('/') || has_drive || parts.contains(&"..") {
            return Err(PackFault::LeadsOut(written));
        }
        if entry.is_symlink() {
            return Err(PackFault::Link(written));
        }
        let is_hidden = parts.iter().any(|part| part.starts_with('.') || *part == "__MACOSX");
        if !is_hidden && !written.ends_with('/') && !parts.is_empty() {
            members.push(Member { index, name: parts.join("/"), size: entry.size() });
        }
    }
    Ok(members)
}

/// The members in the outermost project's folder, named relative to it.
fn of_project(mut members: Vec<Member>) -> Result<Vec<Member>, PackFault> {
    let roots = members.iter().filter_map(|member| member.name.strip_suffix(PROJECT_FILE));
    let roots: Vec<_> = roots.filter(|root| root.is_empty() || root.ends_with('/')).collect();
    let root = roots.iter().min_by_key(|root| root.len()).ok_or(PackFault::NoProject)?.to_string();
    if !roots.iter().all(|other| other.starts_with(&root)) {
        return Err(PackFault::SeveralProjects);
    }
    members.retain(|member| member.name.starts_with(&root));
    let bytes = members.iter().fold(0u64, |sum, member| sum.saturating_add(member.size));
    if bytes > BYTE_LIMIT {
        return Err(PackFault::TooLarge);
    }
    let mut names = Names::default();
    for member in &mut members {
        member.name.drain(..root.len());
        names.claim(&member.name)?;
    }
    Ok(members)
}

fn extract(archive: &mut Archive, member: &Member, root: &Path) -> io::Result<()> {
    let path = root.join(&member.name);
    fs::create_dir_all(path.parent().unwrap_or(root))?;
    let mut output = File::create_new(&path)?;
    // The sizes were checked as stated, so one byte more than that ends it.
    let mut input = archive.by_index(member.index)?.take(member.size + 1);
    if io::copy(&mut input, &mut output)? != member.size {
        return Err(io::Error::new(io::ErrorKind::InvalidData, "its size is not as stated"));
    }
    output.sync_all()
}
