export { UnclearPage as default } from "@/components/research/hypotheses/unclear/unclear-page";
