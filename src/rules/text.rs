//! Reading a text file the same whatever its byte order mark and line ends.

use std::borrow::Cow;
use std::path::Path;

use crate::limits;
use crate::message::Problem;

/// A problem calls the file `name`.
pub fn read_text(path: &Path, name: &str) -> Result<String, Problem> {
    let bytes = read_bytes(path, limits::FILE_BYTES);
    decode_text(&bytes.map_err(|cause| Problem::new(name, None, cause))?, name).map(Cow::into_owned)
}

/// Like `read_text`, with the higher limit of sheets and data.
pub fn read_data(path: &Path, name: &str) -> Result<String, Problem> {
    let bytes = read_bytes(path, limits::DATA_FILE_BYTES);
    decode_text(&bytes.map_err(|cause| Problem::new(name, None, cause))?, name).map(Cow::into_owned)
}

pub(super) fn read_bytes(path: &Path, most: u64) -> Result<Vec<u8>, String> {
    let unreadable = |error: std::io::Error| format!("cannot be read: {error}");
    let metadata = std::fs::metadata(path).map_err(unreadable)?;
    if !metadata.is_file() {
        return Err("is not an ordinary file".into());
    }
    if metadata.len() > most {
        return Err(format!("is larger than the limit of {} KiB", most >> 10));
    }
    std::fs::read(path).map_err(unreadable)
}

/// Like `read_text`, for a file that is in memory.
pub fn decode_text<'a>(bytes: &'a [u8], name: &str) -> Result<Cow<'a, str>, Problem> {
    let (text, damaged) = decode(bytes);
    match damaged.and_then(|it| Some((it, text.find(char::REPLACEMENT_CHARACTER)?))) {
        Some((encoding, offset)) => {
            let cause = format!("this line is not {encoding}: save the file as UTF-8");
            Err(Problem::at_offset(name, &text, offset, cause))
        }
        None => Ok(text),
    }
}

/// The text, and its encoding if some bytes are not of that.
pub(super) fn decode(bytes: &[u8]) -> (Cow<'_, str>, Option<&'static str>) {
    let (mut text, encoding, is_damaged) = encoding_rs::UTF_8.decode(bytes);
    if text.starts_with('\u{feff}') || text.contains('\r') {
        text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n").into();
    }
    (text, is_damaged.then(|| encoding.name()))
}
