export { DocumentsTab as default } from "@/components/projects/tasks/documents-tab";
