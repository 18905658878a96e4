export { TasksPage as default } from "@/components/projects/tasks/list/tasks-page";
