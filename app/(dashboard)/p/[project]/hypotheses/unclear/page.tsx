export { UnclearPage as default } from "@/components/hypotheses/unclear/unclear-page";
