//! The compression that a PDF's streams and pictures use.

use std::cell::RefCell;

use flate2::{Compress, Compression, FlushCompress, Status};

#[derive(Clone, Copy)]
pub enum Effort {
    Quick,
    Fair,
    Thorough,
}

/// Below this many bytes, a stream is worth the time that it takes to make it small.
const SMALL: usize = 1 << 16;

pub fn deflated(bytes: &[u8]) -> Vec<u8> {
    let mut deflated =
        deflated_with(if bytes.len() < SMALL { Effort::Thorough } else { Effort::Fair }, bytes);
    // A picture is kept for as long as its game is.
    deflated.shrink_to_fit();
    deflated
}

pub fn deflated_with(effort: Effort, bytes: &[u8]) -> Vec<u8> {
    thread_local! {
        // Making an encoder costs more than using it on a page.
        static ENCODERS: RefCell<[Option<Compress>; 3]> = RefCell::default();
    }
    let level = match effort {
        Effort::Quick => 1,
        Effort::Fair => 2,
        Effort::Thorough => 7,
    };
    ENCODERS.with_borrow_mut(|encoders| {
        let encoder =
            encoders[effort as usize].get_or_insert_with(|| Compress::new(Compression::new(level), true));
        let mut deflated = Vec::new();
        // It says `Ok` while it needs more room, and cannot fail.
        let mut status = Ok(Status::Ok);
        while matches!(status, Ok(Status::Ok)) {
            deflated.reserve(bytes.len() / 2 + 64);
            status = encoder.compress_vec(
                &bytes[encoder.total_in() as usize..],
                &mut deflated,
                FlushCompress::Finish,
            );
        }
        encoder.reset();
        deflated
    })
}
