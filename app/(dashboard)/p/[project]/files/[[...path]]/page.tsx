export { FilesPage as default } from "@/components/projects/documents/files-page";
