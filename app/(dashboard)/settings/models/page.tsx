export { ModelSettings as default } from "@/components/models/model-settings";
