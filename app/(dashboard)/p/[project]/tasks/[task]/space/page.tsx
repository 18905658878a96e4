export { SpacePage as default } from "@/components/research/space/space-page";
