export { IterationsTab as default } from "@/components/projects/tasks/iterations-tab";
