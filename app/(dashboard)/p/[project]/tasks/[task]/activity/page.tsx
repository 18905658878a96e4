export { TaskActivity as default } from "@/components/team/task-activity";
