export { HypothesisPage as default } from "@/components/research/hypotheses/hypothesis-page";
