export { ProjectHypotheses as default } from "@/components/research/hypotheses/project-hypotheses";
