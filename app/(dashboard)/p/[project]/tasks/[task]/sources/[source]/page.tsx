export { SourcePage as default } from "@/components/sources/source-page";
