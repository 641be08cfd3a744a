//! A file of many pages, written as they are made. lopdf would hold them all, and then write them on one core.

use lopdf::{Dictionary, Object, ObjectId};
use pdf_writer::{Chunk, Dict, Filter, Name, Null, Obj, Pdf, Ref, Settings, Str, XRefFilter};
use rayon::prelude::*;

use super::parts::{CATALOG, INFO, PageObjects, Parts, file_id};
use crate::base::error::Result;
use crate::canvas::deflate::{Effort, deflated_with};

const COMPACT: Settings = Settings { pretty: false };
/// So many pages are made at once.
const BATCH: usize = 400;
/// Room for this much is kept for each page, so that the file seldom moves as it grows.
const PAGE_BYTES: usize = 2 << 10;
const MOST_ROOM: usize = 64 << 20;

pub fn write(parts: &Parts) -> Result<Vec<u8>> {
    let (document, mut file) = rayon::join(|| parts.shared(), || with_pages(parts));
    let mut document = document?;
    let index = reference(document.new_object_id());
    for (id, object) in document.objects {
        match (id, &object) {
            (CATALOG, Object::Dictionary(own)) => fill(&mut file.catalog(reference(id)), own, b"Type"),
            (INFO, Object::Dictionary(own)) => fill(&mut file.document_info(reference(id)), own, b""),
            _ => add(&mut file, id, &object),
        }
    }
    let packed = |table: &[u8]| (deflated_with(Effort::Fair, table), XRefFilter::Single(Filter::FlateDecode));
    Ok(file.finish_with_xref_stream_and_filter(index, packed))
}

fn with_pages(parts: &Parts) -> Pdf {
    let count = parts.pages.len();
    let mut file = Pdf::with_settings_and_capacity(COMPACT, count.saturating_mul(PAGE_BYTES).min(MOST_ROOM));
    let mut checksums = Vec::with_capacity(count);
    for first in (0..count).step_by(BATCH) {
        let batch = (first..count.min(first + BATCH)).into_par_iter().with_max_len(8);
        for (page, checksum) in batch.map(|at| written(parts.page(at, Effort::Quick))).collect::<Vec<_>>() {
            file.extend(&page);
            checksums.push(checksum);
        }
    }
    let id = file_id(&checksums);
    file.set_file_id((id.clone(), id));
    file
}

fn written(page: PageObjects) -> (Chunk, [u8; 4]) {
    let mut chunk = Chunk::with_settings_and_capacity(COMPACT, PAGE_BYTES);
    for (id, object) in &page.objects {
        add(&mut chunk, *id, object);
    }
    (chunk, page.checksum)
}

fn reference((number, _): ObjectId) -> Ref {
    Ref::new(number as i32)
}

fn add(chunk: &mut Chunk, id: ObjectId, object: &Object) {
    match object {
        Object::Stream(own) => fill(&mut chunk.stream(reference(id), &own.content), &own.dict, b"Length"),
        _ => put(chunk.indirect(reference(id)), object),
    }
}

/// `started_with` is the key that the writer has already given it.
fn fill(entries: &mut Dict, own: &Dictionary, started_with: &[u8]) {
    for (key, value) in own.iter().filter(|(key, _)| *key != started_with) {
        put(entries.insert(Name(key)), value);
    }
}

fn put(place: Obj, object: &Object) {
    match object {
        Object::Boolean(value) => place.primitive(*value),
        Object::Integer(value) => place.primitive(*value as i32),
        Object::Real(value) => place.primitive(*value),
        Object::Name(name) => place.primitive(Name(name)),
        Object::String(bytes, _) => place.primitive(Str(bytes)),
        Object::Reference(id) => place.primitive(reference(*id)),
        Object::Dictionary(own) => fill(&mut place.dict(), own, b""),
        Object::Array(items) => {
            let mut array = place.array();
            for item in items {
                put(array.push(), item);
            }
        }
        // A stream is never inside another object.
        Object::Null | Object::Stream(_) => place.primitive(Null),
    }
}
