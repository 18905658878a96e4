export { ExportSwarm as default } from "@/components/swarms/bundles/export-swarm";
