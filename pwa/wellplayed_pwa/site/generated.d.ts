// What build.py writes at the top of sw.js.

interface SiteFile {
  path: string;
  hash: string;
  bytes: number;
  headers: Record<string, string>;
  /** Fetched at its first use, and not with the rest. */
  optional: boolean;
}

declare const BUILD: string;
declare const FILES: SiteFile[];
