export { RecordsTab as default } from "@/components/research/hypotheses/records-tab";
