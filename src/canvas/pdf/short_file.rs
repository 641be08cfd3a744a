//! A file of few pages, made as small as it can be.

use lopdf::{Object, StringFormat, dictionary};
use rayon::prelude::*;

use super::parts::{CATALOG, INFO, PageObjects, Parts, file_id};
use crate::base::error::{Error, Result};
use crate::canvas::deflate::Effort;

pub fn write(parts: &Parts) -> Result<Vec<u8>> {
    let pages = (0..parts.pages.len()).into_par_iter().map(|at| parts.page(at, Effort::Thorough));
    let (document, pages): (_, Vec<PageObjects>) = rayon::join(|| parts.shared(), || pages.collect());
    let (mut document, mut checksums) = (document?, Vec::new());
    for PageObjects { objects, checksum } in pages {
        document.objects.extend(objects);
        checksums.push(checksum);
    }
    let id = Object::String(file_id(&checksums), StringFormat::Hexadecimal);
    document.trailer = dictionary! { "Root" => CATALOG, "Info" => INFO, "ID" => vec![id.clone(), id] };
    let mut bytes = Vec::new();
    document.save_modern(&mut bytes).map_err(|cause| Error::new(format!("cannot make the PDF: {cause}")))?;
    Ok(bytes)
}
