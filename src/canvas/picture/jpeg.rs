//! Whether a JPEG is whole, and whether a PDF can hold it as it is.

use zune_jpeg::JpegDecoder;
use zune_jpeg::errors::DecodeErrors;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::PictureFault;
use super::raster::{cut_short, damaged};
use crate::canvas::display::Channels;

const END: [u8; 2] = [0xff, 0xd9];

/// `None` for a sound JPEG of a kind that a PDF cannot hold. `image` would paint what is missing grey, and not say so.
pub fn channels_if_whole(bytes: &[u8]) -> Result<Option<Channels>, PictureFault> {
    match decoded(bytes, true) {
        Ok(_) => {}
        Err(cause) if cause.is_recoverable_eof() && lacks_only_its_end(bytes) => {}
        Err(cause) if is_short(&cause) => return Err(cut_short()),
        Err(cause) if is_garbled(&cause) => return Err(damaged(cause)),
        // Cameras break other rules, and no harm comes of it.
        Err(_) => {
            _ = decoded(bytes, false)
                .map_err(|cause| if is_short(&cause) { cut_short() } else { damaged(cause) })?
        }
    }
    Ok(channels(bytes))
}

/// Whether it is progressive.
fn decoded(bytes: &[u8], is_strict: bool) -> Result<bool, DecodeErrors> {
    let options = DecoderOptions::default().set_max_width(usize::MAX).set_max_height(usize::MAX);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options.set_strict_mode(false));
    decoder.decode_headers()?;
    decoder.set_options(options.set_strict_mode(is_strict));
    // This makes an early end an error even when it is not strict.
    decoder.set_incremental_mode(true);
    decoder.decode()?;
    Ok(decoder.info().is_some_and(|info| info.sof.is_progressive()))
}

/// A failed download may be filled up with zeros, and a progressive picture may have had more passes to come.
fn lacks_only_its_end(bytes: &[u8]) -> bool {
    !bytes.ends_with(&[0; 16])
        && decoded(&[bytes, &END].concat(), true).is_ok_and(|is_progressive| !is_progressive)
}

fn is_short(cause: &DecodeErrors) -> bool {
    cause.is_recoverable_eof() || cause.to_string().contains("Premature marker")
}

/// Its pixels themselves make no sense, as when some bytes from the middle are lost.
fn is_garbled(cause: &DecodeErrors) -> bool {
    ["past the end of the block", "Bad Huffman Code"].iter().any(|words| cause.to_string().contains(words))
}

/// From the headers, since the decoder reports CMYK as the RGB that it turns it into.
fn channels(bytes: &[u8]) -> Option<Channels> {
    let (mut at, mut count, mut is_adobes) = (2, None, false);
    loop {
        let [0xff, marker, high, low, body @ ..] = bytes.get(at..)? else { return None };
        match marker {
            0xc0..=0xc2 if body.first() == Some(&8) => count = body.get(5),
            0xee => is_adobes |= body.starts_with(b"Adobe"),
            0xda => break,
            _ => {}
        }
        at += 2 + usize::from(u16::from_be_bytes([*high, *low]));
    }
    match count? {
        1 => Some(Channels::Grey),
        3 => Some(Channels::Rgb),
        4 => Some(Channels::Cmyk { inverted: is_adobes }),
        _ => None,
    }
}
