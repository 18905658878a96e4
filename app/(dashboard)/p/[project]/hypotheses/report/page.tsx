export { ReportPage as default } from "@/components/research/hypotheses/report-page";
