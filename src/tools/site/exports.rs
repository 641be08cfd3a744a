//! What page/site/worker.js calls. page/site/deckpress.d.ts gives its types.

use wasm_bindgen::prelude::*;

use super::dropped;
use crate::base::files::{FileSystem, Memory};
use crate::base::limits;
use crate::tools::preview::{self, Snapshot};

#[wasm_bindgen]
#[derive(Default)]
pub struct Previewer {
    /// The files for the next `open`.
    added: Memory,
    /// The files that are open, and the shipped game that is shown with them.
    open: Option<(FileSystem, Option<String>)>,
    snapshot: Snapshot,
}

#[wasm_bindgen]
pub struct Reply(preview::Reply);

#[wasm_bindgen]
impl Previewer {
    /// After a panic it is of no more use, and the page starts another worker.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
        Self::default()
    }

    /// This much of a file is enough to read it, or to refuse it for its size.
    #[wasm_bindgen(getter, js_name = enoughBytes)]
    pub fn enough_bytes(&self) -> f64 {
        (limits::FILE_BYTES + 1) as f64
    }

    pub fn add(&mut self, path: &str, bytes: Vec<u8>) {
        self.added.insert(path, bytes);
    }

    /// If the new files cannot be opened, this says why, and the old ones stay open.
    pub fn open(&mut self, shipped: Option<String>, version: f64) -> Option<String> {
        let files = FileSystem::new(std::mem::take(&mut self.added));
        self.show(files, shipped, (version as u64).max(self.snapshot.version + 1))
    }

    fn show(&mut self, files: FileSystem, shipped: Option<String>, version: u64) -> Option<String> {
        match dropped::snapshot(&files, shipped.as_deref(), version, &self.snapshot) {
            Ok(snapshot) => (self.snapshot, self.open) = (snapshot, Some((files, shipped))),
            Err(error) => return Some(error.to_string()),
        }
        None
    }

    pub fn ask(&mut self, request: &str) -> Reply {
        let reply = preview::answer(&self.snapshot, request.as_bytes());
        if let Some((files, shipped)) = self.open.clone().filter(|_| !reply.written.is_empty()) {
            self.show(files, shipped, self.snapshot.version + 1);
        }
        Reply(reply)
    }

    /// One of the open files, which a request may have written.
    pub fn read(&self, path: &str) -> Option<Vec<u8>> {
        Some(self.open.as_ref()?.0.read(path.as_ref(), u64::MAX).ok()?.into_owned())
    }
}

#[wasm_bindgen]
impl Reply {
    #[wasm_bindgen(getter)]
    pub fn status(&self) -> u16 {
        self.0.status
    }

    #[wasm_bindgen(getter, js_name = contentType)]
    pub fn content_type(&self) -> String {
        self.0.content_type.to_owned()
    }

    #[wasm_bindgen(getter, js_name = fileName)]
    pub fn file_name(&self) -> Option<String> {
        self.0.file_name.clone()
    }

    #[wasm_bindgen(getter)]
    pub fn written(&self) -> Vec<String> {
        let names = self.0.written.iter().map(|path| path.strip_prefix(".").unwrap_or(path));
        names.map(|path| path.to_string_lossy().into_owned()).collect()
    }

    #[wasm_bindgen(js_name = intoBody)]
    pub fn into_body(self) -> Vec<u8> {
        self.0.body
    }
}
