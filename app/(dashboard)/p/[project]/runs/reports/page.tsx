export { Reports as default } from "@/components/runs/runners/editor/reports";
