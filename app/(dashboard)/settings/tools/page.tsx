export { ToolSettings as default } from "@/components/runs/tools/tool-settings";
