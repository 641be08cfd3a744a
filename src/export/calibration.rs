//! The printer check, as one PDF for each paper.

use super::output::{Made, OutputFolder};
use crate::base::error::{Error, Result};
use crate::base::geometry::{Flip, MM, Offset, Paper};
use crate::canvas::pdf::{self, About};
use crate::canvas::typeset::{Fonts, Typesetter};
use crate::design::impose::calibration;

pub fn write(papers: &[Paper], back_offset: Offset, folder: &OutputFolder) -> Result<Vec<Made>> {
    if papers.iter().any(|paper| paper.size.width < 140.0 * MM || paper.size.height < 200.0 * MM) {
        return Err(Error::new("the calibration sheet needs A5 paper or larger"));
    }
    let typesetter = Typesetter::new(Fonts::built_in(&folder.files, "en"), "en", Vec::new());
    let about = About { title: "Printer check", language: "en", duplex: Some(Flip::Long) };
    let batch = folder.begin()?;
    let mut made = Vec::new();
    for paper in papers {
        let pages = calibration::pages(paper.size, back_offset.0, &typesetter);
        let name = format!("calibration-{}.pdf", paper.name);
        made.push(batch.add_listed(&name, &pdf::write(&pages, &about)?, "one sheet, two-sided")?);
    }
    batch.commit()?;
    Ok(made)
}
