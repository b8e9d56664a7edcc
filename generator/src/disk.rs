//! The one module that writes a crate. It replaces or removes only what carries the mark.

use std::collections::BTreeSet;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};
use std::{fmt, fs};

use rayon::prelude::*;

use crate::file::has_mark;
use crate::{Error, File};

/// Where orphans are looked for, beside the folders of the present files.
const SHARED_FOLDERS: [&str; 3] = ["bitcode", "include", "reference"];

/// The same, at any depth: no other crate lies in these.
const OWN_FOLDERS: [&str; 2] = ["src/generated", crate::bundle::FOLDER];

/// What every archive starts with.
const ARCHIVE_MAGIC: &str = "!<arch>\n";

/// Files are written here and then moved, so none is ever half written in its place.
const STAGING: &str = ".intrinsics-gen-staging";

/// What it takes to bring a crate up to date.
#[derive(Debug)]
#[must_use = "nothing is written until `apply`"]
pub struct Plan {
    root: PathBuf,
    files: Vec<File>,
    scaffold: Vec<File>,
    orphans: Orphans,
    changes: Vec<Change>,
}

/// What becomes of marked files that are not in a plan.
#[derive(Clone, Copy, Debug)]
enum Orphans {
    Remove,
    /// Only from the folders below the root that the plan has files in.
    RemoveBeside,
    Keep,
}

/// A run's turn in a folder, which lasts until this is dropped or the process ends.
///
/// The lock is on the folder itself, so it leaves no file behind. Only Unix can lock a folder.
struct Turn {
    _folder: Option<fs::File>,
}

impl Turn {
    fn wait(root: &Path, lock: fn(&fs::File) -> io::Result<()>) -> io::Result<Self> {
        // With the dot, what is no folder fails to open.
        let folder = (cfg!(unix).then(|| fs::File::open(root.join(".")))).transpose()?;
        folder.iter().try_for_each(lock)?;
        Ok(Self { _folder: folder })
    }
}

/// A file that is out of date. It displays as a heading and a unified diff.
#[derive(Debug)]
pub struct Change {
    path: PathBuf,
    old: Option<String>,
    new: Option<String>,
    /// What is written in place of `new`.
    archive: Option<&'static [u8]>,
}

/// How a file is out of date.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ChangeKind {
    /// It is not there.
    Missing,
    /// Its text differs.
    Changed,
    /// It has the mark, but the definitions no longer give it.
    Orphaned,
}

impl Change {
    fn missing(root: &Path, file: &File) -> Self {
        Self {
            path: root.join(&file.path),
            old: None,
            new: Some(file.text.clone()),
            archive: file.archive,
        }
    }

    /// The file, under the directory that was planned for.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// How it is out of date.
    pub fn kind(&self) -> ChangeKind {
        match (&self.old, &self.new) {
            (None, _) => ChangeKind::Missing,
            (_, None) => ChangeKind::Orphaned,
            _ => ChangeKind::Changed,
        }
    }
}

impl fmt::Display for Change {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let kind = match self.kind() {
            ChangeKind::Missing => "missing",
            ChangeKind::Changed => "changed",
            ChangeKind::Orphaned => "orphaned",
        };
        let [old, new] = [&self.old, &self.new].map(|text| text.as_deref().unwrap_or(""));
        // Past the deadline the diff is still right, only longer.
        let diff = similar::TextDiff::configure()
            .timeout(std::time::Duration::from_secs(1))
            .diff_lines(old, new);
        write!(
            formatter,
            "{kind}: {}\n{}",
            self.path.display(),
            diff.unified_diff().header("on disk", "generated")
        )
    }
}

impl Plan {
    /// `scaffold` is written only where there is nothing.
    pub(crate) fn new(root: &Path, files: Vec<File>, scaffold: Vec<File>) -> Result<Self, Error> {
        Self::with(root, files, scaffold, Orphans::Remove)
    }

    /// For files that are no crate. It removes nothing, since the folder may hold one.
    pub(crate) fn adding(root: &Path, files: Vec<File>) -> Result<Self, Error> {
        Self::with(root, files, Vec::new(), Orphans::Keep)
    }

    /// For files that have their folders to themselves, though `root` may hold a crate too.
    pub(crate) fn in_own_folders(root: &Path, files: Vec<File>) -> Result<Self, Error> {
        Self::with(root, files, Vec::new(), Orphans::RemoveBeside)
    }

    fn with(
        root: &Path,
        files: Vec<File>,
        scaffold: Vec<File>,
        orphans: Orphans,
    ) -> Result<Self, Error> {
        let changes = match Turn::wait(root, fs::File::lock_shared) {
            // Looking any further might find another run's first files.
            Err(error) if error.kind() == io::ErrorKind::NotFound => sorted(
                files
                    .iter()
                    .chain(&scaffold)
                    .map(|it| Change::missing(root, it)),
            ),
            turn => {
                let _turn = turn.map_err(Error::io("read", root))?;
                survey(root, &files, &scaffold, orphans)?
            }
        };
        Ok(Self {
            root: root.to_owned(),
            files,
            scaffold,
            orphans,
            changes,
        })
    }

    /// Every missing, changed and orphaned file, by path.
    pub fn changes(&self) -> &[Change] {
        &self.changes
    }

    /// Makes the changes, and touches no other file. Each file is replaced in one step, and none
    /// before all have been written.
    ///
    /// On Unix, runs in one folder take turns. If another has come between, this makes the changes
    /// that are needed now.
    ///
    /// # Errors
    ///
    /// If a file cannot be written or removed.
    pub fn apply(self) -> Result<(), Error> {
        self.apply_and_hold().map(drop)
    }

    /// The same. It gives the changes that were made, and what keeps other runs waiting.
    #[doc(hidden)]
    pub fn apply_and_hold(mut self) -> Result<(Vec<Change>, impl Sized), Error> {
        let root = &self.root;
        fs::create_dir_all(root).map_err(Error::io("write in", root))?;
        let turn = Turn::wait(root, fs::File::lock).map_err(Error::io("lock", root))?;
        self.changes = survey(root, &self.files, &self.scaffold, self.orphans)?;
        let staging = root.join(STAGING);
        // A run that was killed leaves it behind.
        let _ = fs::remove_dir_all(&staging);
        if !self.changes.is_empty() {
            let result = self.replace_through(&staging);
            let _ = fs::remove_dir_all(&staging);
            result?;
        }
        Ok((self.changes, turn))
    }

    fn replace_through(&self, staging: &Path) -> Result<(), Error> {
        fs::create_dir_all(staging).map_err(Error::io("write in", &self.root))?;
        let mut staged = Vec::new();
        for Change {
            path, new, archive, ..
        } in &self.changes
        {
            let (Some(text), Some(folder)) = (new, path.parent()) else {
                continue;
            };
            let temporary = staging.join(staged.len().to_string());
            fs::create_dir_all(folder).map_err(Error::io("create", folder))?;
            fs::write(&temporary, archive.unwrap_or(text.as_bytes()))
                .map_err(Error::io("write", path))?;
            staged.push((temporary, path));
        }
        for (temporary, path) in staged {
            fs::rename(temporary, path).map_err(Error::io("replace", path))?;
        }
        for Change { path, .. } in self.changes.iter().filter(|change| change.new.is_none()) {
            fs::remove_file(path).map_err(Error::io("remove", path))?;
            // Only an empty folder goes.
            let _ = path
                .ancestors()
                .skip(1)
                .take_while(|&folder| folder != self.root)
                .try_for_each(fs::remove_dir);
        }
        Ok(())
    }
}

/// Compiled shims, and their place in a crate.
#[derive(Debug)]
pub struct Archive {
    path: PathBuf,
    bytes: Vec<u8>,
}

impl Archive {
    pub(crate) fn new(path: PathBuf, bytes: Vec<u8>) -> Self {
        Self { path, bytes }
    }

    pub(crate) fn is_on_disk(&self) -> bool {
        fs::read(&self.path).is_ok_and(|old| old == self.bytes)
    }

    /// Where it goes.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Puts it there, in one step.
    ///
    /// # Errors
    ///
    /// If it cannot be written.
    pub fn write(&self) -> Result<(), Error> {
        let folder = self.path.parent().unwrap_or(&self.path);
        fs::create_dir_all(folder).map_err(Error::io("create", folder))?;
        let staging = tempfile::tempdir_in(folder).map_err(Error::io("write in", folder))?;
        let staged = staging.path().join("archive");
        (fs::write(&staged, &self.bytes).and_then(|()| fs::rename(staged, &self.path)))
            .map_err(Error::io("write", &self.path))
    }
}

/// How the folder differs from `files`, and which of `scaffold` it lacks.
fn survey(
    root: &Path,
    files: &[File],
    scaffold: &[File],
    others: Orphans,
) -> Result<Vec<Change>, Error> {
    let mut changes = match others {
        Orphans::Remove => orphans(root, files, &[&SHARED_FOLDERS[..], &OWN_FOLDERS].concat())?,
        Orphans::RemoveBeside => orphans(root, files, &[])?,
        Orphans::Keep => Vec::new(),
    };
    let mut obstacles = BTreeSet::new();
    let findings: Vec<_> = files.par_iter().map(|file| inspect(root, file)).collect();
    for finding in findings {
        match finding? {
            Finding::Current => {}
            Finding::Stale(change) => changes.push(change),
            Finding::Obstacle(obstacle) => drop(obstacles.insert(obstacle)),
        }
    }
    if !obstacles.is_empty() {
        return Err(Error::new(format!(
            "nothing was written, because the generator replaces only its own files:\n  {}",
            Vec::from_iter(obstacles).join("\n  ")
        )));
    }
    let missing = (scaffold.iter())
        .filter(|file| root.join(&file.path).symlink_metadata().is_err())
        .map(|file| Change::missing(root, file));
    Ok(sorted(changes.into_iter().chain(missing)))
}

enum Finding {
    Current,
    Stale(Change),
    Obstacle(String),
}

fn inspect(root: &Path, file: &File) -> Result<Finding, Error> {
    if let Some(obstacle) = obstacle(root, &file.path)? {
        return Ok(Finding::Obstacle(obstacle));
    }
    let path = root.join(&file.path);
    if file.archive.is_some() && fs::read(&path).ok().as_deref() == file.archive {
        return Ok(Finding::Current);
    }
    Ok(match shown(&path)? {
        // Git may have checked it out with CRLF.
        Some(old) if old == file.text || old.replace("\r\n", "\n") == file.text => Finding::Current,
        old => Finding::Stale(Change {
            old,
            ..Change::missing(root, file)
        }),
    })
}

fn sorted(changes: impl Iterator<Item = Change>) -> Vec<Change> {
    let mut changes = Vec::from_iter(changes);
    changes.sort_by(|a, b| a.path.cmp(&b.path));
    changes
}

/// What keeps the generator from writing at `relative`, if anything does.
fn obstacle(root: &Path, relative: &str) -> Result<Option<String>, Error> {
    let mut path = root.to_owned();
    let mut parts = Path::new(relative).components().peekable();
    while let Some(part) = parts.next() {
        let Component::Normal(part) = part else {
            return Ok(Some(format!(
                "{relative} would lead out of {}",
                root.display()
            )));
        };
        path.push(part);
        let kind = match path.symlink_metadata() {
            Err(error) if error.kind() == io::ErrorKind::NotFound => continue,
            metadata => metadata.map_err(Error::io("read", &path))?.file_type(),
        };
        let problem = match parts.peek() {
            _ if kind.is_symlink() => "is a symbolic link",
            Some(_) if !kind.is_dir() => "is not a folder",
            None if !kind.is_file() => "is not a file",
            None if !is_ours(root, &path)? => "has no `@generated` mark: move it away",
            _ => continue,
        };
        return Ok(Some(format!("{} {problem}", path.display())));
    }
    Ok(None)
}

/// Whether a file has the mark, or is an archive of a bundled crate's shims.
fn is_ours(root: &Path, path: &Path) -> Result<bool, Error> {
    let mut start = Vec::new();
    let read = fs::File::open(path).and_then(|file| file.take(256).read_to_end(&mut start));
    read.map_err(Error::io("read", path))?;
    let inside = path.strip_prefix(root.join(crate::bundle::FOLDER));
    let is_with_shims = inside.is_ok_and(|it| it.iter().nth(1).is_some_and(|it| it == "bitcode"));
    let start = String::from_utf8_lossy(&start);
    Ok(has_mark(&start) || is_with_shims && start.starts_with(ARCHIVE_MAGIC))
}

/// What a diff shows of a file, if it is there.
fn shown(path: &Path) -> Result<Option<String>, Error> {
    let describe = |text: String| match text.starts_with(ARCHIVE_MAGIC) {
        true => "another archive\n".to_owned(),
        false => text,
    };
    Ok(read(path)?.map(describe))
}

/// The text of a file, if it is there.
pub(crate) fn read(path: &Path) -> Result<Option<String>, Error> {
    match fs::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        bytes => Ok(Some(
            String::from_utf8_lossy(&bytes.map_err(Error::io("read", path))?).into_owned(),
        )),
    }
}

/// Those in the folders of `files`, and in `further` ones.
fn orphans(root: &Path, files: &[File], further: &[&str]) -> Result<Vec<Change>, Error> {
    let wanted: BTreeSet<_> = files.iter().map(|file| root.join(&file.path)).collect();
    let present_folders = files
        .iter()
        .filter_map(|file| Some(file.path.rsplit_once('/')?.0));
    let mut found = BTreeSet::new();
    for folder in present_folders
        .chain(further.iter().copied())
        .collect::<BTreeSet<_>>()
    {
        let depth = if OWN_FOLDERS.contains(&folder) {
            usize::MAX
        } else {
            1
        };
        let is_real = Path::new(folder).ancestors().all(|part| {
            part.as_os_str().is_empty()
                || root
                    .join(part)
                    .symlink_metadata()
                    .is_ok_and(|it| it.is_dir())
        });
        for entry in walkdir::WalkDir::new(root.join(folder))
            .max_depth(depth)
            .into_iter()
            .take_while(|_| is_real)
        {
            let entry = entry.map_err(Error::new)?;
            if entry.file_type().is_file()
                && !wanted.contains(entry.path())
                && is_ours(root, entry.path())?
            {
                found.insert(entry.into_path());
            }
        }
    }
    found
        .into_iter()
        .map(|path| {
            Ok(Change {
                old: shown(&path)?,
                new: None,
                archive: None,
                path,
            })
        })
        .collect()
}
