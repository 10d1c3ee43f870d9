//! A pack as one `.tar.gz` file, with everything in a folder of the pack's name.

use std::io::{self, Read};

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use tar::EntryType;

use super::contents::{Contents, check_path, not_a_file, too_large};
use crate::limits;

/// Room for each file's headers and padding. Without a bound, a header could unpack for ever.
const OVERHEAD_PER_FILE: usize = 4 << 10;

/// The same files give the same bytes: no times and no owners are kept.
pub fn write(pack: &str, contents: &Contents) -> io::Result<Vec<u8>> {
    let mut archive = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::best()));
    for (path, content) in &contents.files {
        let mut header = tar::Header::new_gnu();
        header.set_size(content.len() as u64);
        header.set_mode(0o644);
        header.set_uid(0);
        header.set_gid(0);
        archive.append_data(&mut header, format!("{pack}/{path}"), content.as_slice())?;
    }
    archive.into_inner()?.finish()
}

pub fn read(file: impl Read) -> Result<Contents, String> {
    let most = limits::PACK_BYTES + limits::PACK_FILES * OVERHEAD_PER_FILE;
    let mut unpacked = GzDecoder::new(file).take(most as u64);
    let contents = read_entries(&mut unpacked).and_then(|contents| {
        // The checksum is at the very end.
        io::copy(&mut unpacked, &mut io::sink()).map_err(damaged)?;
        Ok(contents.unwrapped())
    });
    if unpacked.limit() == 0 { Err(too_large()) } else { contents }
}

fn read_entries(unpacked: impl Read) -> Result<Contents, String> {
    let mut contents = Contents::default();
    for entry in tar::Archive::new(unpacked).entries().map_err(damaged)? {
        let entry = entry.map_err(damaged)?;
        let written = String::from_utf8(entry.path_bytes().into_owned())
            .map_err(|_| "a file's name in it is not UTF-8")?;
        check_path(&written)?;
        let parts: Vec<&str> =
            written.split('/').filter(|part| !["", "."].contains(part)).collect();
        match entry.header().entry_type() {
            EntryType::Directory | EntryType::XGlobalHeader => {}
            EntryType::Regular if parts.iter().any(|part| part.starts_with('.')) => {}
            EntryType::Regular if !parts.is_empty() => {
                contents.add(&parts.join("/"), entry.size(), entry)?;
            }
            other => {
                let is_link = other.is_symlink() || other.is_hard_link();
                return Err(not_a_file(&written, is_link));
            }
        }
    }
    Ok(contents)
}

fn damaged(error: io::Error) -> String {
    // The reader's error may repeat bytes of the file.
    let cause = error.to_string().escape_debug().to_string();
    format!("it is not a whole .tar.gz archive ({})", crate::message::words::shorten(&cause, 80))
}
