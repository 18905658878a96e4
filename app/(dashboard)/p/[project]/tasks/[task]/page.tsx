export { HypothesesTab as default } from "@/components/research/hypotheses/hypotheses-tab";
