//! Replaces a file in one step, so that a command that fails or is killed leaves its folder as it was.

use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::path::Path;

pub fn replace(path: &Path, text: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A device or a pipe cannot be replaced.
        return fs::write(path, text);
    }
    // A link is followed, so that it stays a link.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);

    #[cfg(target_os = "linux")]
    if let Ok(file) = unnamed::create_in(folder) {
        fill(&file, text, old.as_ref())?;
        if unnamed::give_name(&file, folder, &path).is_ok() {
            return Ok(());
        }
    }
    let file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    fill(file.as_file(), text, old.as_ref())?;
    file.persist(&path)?;
    Ok(())
}

fn fill(mut file: &File, text: &[u8], old: Option<&Metadata>) -> io::Result<()> {
    file.write_all(text)?;
    old.map_or(Ok(()), |old| file.set_permissions(old.permissions()))
}

/// Files that are in no folder while they are written, and so vanish with the process. Some file systems lack them.
#[cfg(target_os = "linux")]
mod unnamed {
    use std::fs::File;
    use std::io::{self, ErrorKind};
    use std::os::fd::AsRawFd;
    use std::path::Path;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags};

    pub fn create_in(folder: &Path) -> io::Result<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        Ok(rustix::fs::open(folder, flags, Mode::from_raw_mode(0o666))?.into())
    }

    pub fn give_name(file: &File, folder: &Path, path: &Path) -> io::Result<()> {
        let handle = format!("/proc/self/fd/{}", file.as_raw_fd());
        let link = |name: &Path| {
            rustix::fs::linkat(CWD, &handle, CWD, name, AtFlags::SYMLINK_FOLLOW)
                .map_err(io::Error::from)
        };
        match link(path) {
            // Only renaming replaces a file.
            Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok(tempfile::Builder::new()
                .make_in(folder, link)?
                .persist(path)?),
            linked => linked,
        }
    }
}
