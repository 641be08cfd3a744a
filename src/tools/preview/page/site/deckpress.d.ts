// What wasm-bindgen makes of site/exports.rs, when the site is built.

export default function init(how: { module_or_path: WebAssembly.Module }): Promise<unknown>;

export class Previewer {
  readonly enoughBytes: number;
  add(path: string, bytes: Uint8Array): void;
  open(shipped: string | undefined, version: number): string | undefined;
  ask(request: string): Reply;
  read(path: string): Uint8Array<ArrayBuffer> | undefined;
}

export class Reply {
  readonly status: number;
  readonly contentType: string;
  readonly fileName: string | undefined;
  readonly written: string[];
  intoBody(): Uint8Array<ArrayBuffer>;
}
