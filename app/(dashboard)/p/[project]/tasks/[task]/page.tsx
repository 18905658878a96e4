export { TaskOverview as default } from "@/components/research/answer/task-overview";
