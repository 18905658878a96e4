"use client";

import { useParam } from "@/components/ui/use-param";
import { isTextFile } from "@/lib/projects/documents/path-rules";
import { FilePage } from "./file-page";
import { FolderPage } from "./folder-page";

export function FilesPage() {
  const path = useParam("path");
  return isTextFile(path) ? <FilePage key={path} path={path} /> : <FolderPage key={path} path={path} />;
}
