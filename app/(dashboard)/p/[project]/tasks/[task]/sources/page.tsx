export { SourcesTab as default } from "@/components/sources/sources-tab";
