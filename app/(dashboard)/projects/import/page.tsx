export { ImportPage as default } from "@/components/transfer/import/import-page";
