export { TaskLayout as default } from "@/components/projects/tasks/task-layout";
